//! Counts of entries, `--min-share`, and the measures of `eval`.

use serde_json::{Value, json};

use crate::{run, sentences, with_a_slip};

#[test]
fn exports_list_the_commonest_type_first() {
    let corpus = "%learn optimal\n(Ann : np) < (likes > (fish : np))\n(Ann : np) < fish\n(Bo : np) < fish\n";
    let listing: Value = serde_json::from_str(&run("export", corpus, &["--to", "json"], "").out).unwrap();
    assert_eq!(listing["lexicon"][2], json!({"word": "fish", "types": ["np\\t", "np"], "counts": [2, 1]}));
    assert!(run("export", corpus, &["--to", "tsv"], "").out.contains("fish\tnp\\t\t\t2\nfish\tnp\t\t1\n"));
}

#[test]
fn typical_words_share_a_type() {
    // `the` is the commoner word, but is seldom a noun.
    let corpus = format!("%learn optimal\n{}(a > (the : n) : np) < sleeps\n", sentences(20));
    let explanation = run("explain", &corpus, &["dog"], "").out;
    assert!(explanation.contains("` and `the`."), "{explanation}");
}

#[test]
fn min_share_drops_only_rare_entries() {
    let corpus = with_a_slip(100);
    assert!(run("learn", &corpus, &[], "").out.contains("n\\np"));
    for share in ["0.05", "5%", "1"] {
        let ran = run("learn", &corpus, &["--min-share", share], "");
        assert!(ran.out.contains("the : np/n\n") && ran.err.contains("dropped 1 of"), "{ran:?}");
        assert!(!run("export", &corpus, &["--to", "tsv", "--min-share", share], "").out.contains("n\\np"));
    }
    assert!(run("learn", &corpus, &["--min-share", "0.1%"], "").out.contains("n\\np"));
    assert!(run("learn", &format!("dog : n, noun\n{corpus}"), &["--min-share", "0.05"], "").out.contains("noun"));
    for share in ["5", "NaN", "101%", "x"] {
        assert_eq!(run("learn", &corpus, &["--min-share", share], "").status, 2);
    }
}

#[test]
fn eval_measures_the_weights() {
    let evaluate = |arguments: &[&str]| -> Value {
        let arguments = [&["a.abg", "--format", "json"], arguments].concat();
        serde_json::from_str(&run("eval", &with_a_slip(60), &arguments, "").out).unwrap()
    };
    let (whole, common) = (evaluate(&[]), evaluate(&["--min-share", "5%", "--plot", "curve.svg"]));
    assert_eq!(whole["usual"]["of"], 61);
    assert!(whole["usual"]["count"].as_u64() >= Some(58) && whole["swaps_preferred"]["count"].as_u64() <= Some(2));
    // Twelve samples have one bracket, and the others three.
    assert_eq!(whole["phrases_found"], json!({"count": 159, "of": 159}));
    assert!(whole["usual_margin"].as_f64() > Some(85.0), "{whole}");
    assert_eq!((&whole["strings"]["count"], &common["strings"]["count"]), (&json!(61), &json!(60)));
    assert_eq!(common["curve"][9]["margin"], common["margin"]);
    assert_eq!(common["curve"][9]["usual_margin"], common["usual_margin"]);
}
