//! `abgram learn --steps`, documents, and how derivations are drawn.

mod common;

use common::command::abgram;

const KANAZAWA: &str = "John < walks\n(every > man) > walks\n";

/// The output with single spaces.
fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = flat(text);
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in\n{text}")).1.to_owned();
    }
}

#[test]
fn the_steps_are_those_of_the_paper() {
    let ran = abgram(&["learn", "-", "--steps"], KANAZAWA);
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let parts = [
        r"John walks x1 x1\t",
        "every man walks (t/x3)/x2 x2 x3",
        r"John ↦ x1 walks ↦ x1\t, x3 every ↦ (t/x3)/x2 man ↦ x2",
        r"walks x1\t = x3 gives x3 ↦ x1\t",
        r"σ(x3) = x1\t",
        r"John ↦ x1 walks ↦ x1\t every ↦ (t/(x1\t))/x2 man ↦ x2",
    ];
    assert_in_order(&ran.out, &parts);
}

#[test]
fn the_steps_end_where_unification_fails() {
    for (corpus, parts) in [
        ("a > a", &["a ↦ t/x1, x1", "a type would be a part of itself"][..]),
        ("a < b\nb > a", &[r"x1\t = t/x2", r"is now x1\t = t/x1", "cannot be one type"]),
        ("a : n\n(a : np) < b", &["a ↦ n, np", "fails, as n and np cannot"]),
    ] {
        let ran = abgram(&["learn", "-", "--steps"], corpus);
        assert_in_order(&ran.out, parts);
        assert!(ran.status == 1 && flat(&ran.out).contains("RG fails") && !ran.out.contains("4."), "{ran:?}");
    }
    for (corpus, message) in [
        ("a < b\na b", ":2: RG learns from full"),
        ("a : n, m\na < b", ":2: RG gives a word one"),
        ("a : n", "no sample"),
    ] {
        let ran = abgram(&["learn", "-", "--steps"], corpus);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(message), "{ran:?}");
    }
}

#[test]
fn the_steps_end_in_the_grammar_that_is_learned() {
    let mut solved = 0;
    common::for_seeds(300, |rng| {
        let mut sample = || {
            let ([a, b, c], [m, n]) = ([0; 3].map(|_| rng.u8(..9)), [0; 2].map(|_| if rng.bool() { '<' } else { '>' }));
            if rng.bool() { format!("w{a} {m} (w{b} {n} w{c})\n") } else { format!("w{a} {m} w{b}\n") }
        };
        let text: String = (0..3).map(|_| sample()).collect();
        let grammar = abgram::learn(&text);
        let steps = grammar.corpus().steps(abgram::HandoutFormat::Text).unwrap();
        let is_learnable = grammar.diagnostics().iter().all(|it| it.code != "not-learnable");
        assert_eq!(steps.notes.is_empty(), is_learnable, "{text}");
        if let Some((_, lexicon)) = steps.text.split_once("σ[GF(D)].") {
            // Lines in the order of the text number their variables as the samples did.
            let mut numbers = indexmap::IndexSet::new();
            let renumber = |part: &str| {
                let name = part.trim_end_matches(|c: char| !c.is_alphanumeric());
                let number = name.starts_with('x').then(|| numbers.insert_full(name.to_owned()).0 + 1);
                number.map_or(part.into(), |number| format!("x{number}{}", &part[name.len()..]))
            };
            let lexicon: String = lexicon.split_inclusive(|c: char| !c.is_alphanumeric()).map(renumber).collect();
            let mut lines: Vec<String> = lexicon.trim().lines().map(|line| flat(line).replace('↦', ":")).collect();
            lines.sort();
            assert_eq!(lines.join("\n") + "\n", grammar.to_string(), "{text}");
            solved += 1;
        }
    });
    assert!(solved > 30);
}

const FRAGMENT: &str = r#"# Owls <b>&</b>
# and barns.
%type vp = np\t
Ada, "<i>" : np {ada}
sees : vp/np {\y x.see(x,y)}
near : (np\np)/np, (vp\vp)/np

? Ada sees Ada near "<i>"
* sees Ada
? Ada Ada
"#;

#[test]
fn a_whole_file_has_its_comments_lines_readings_and_warnings() {
    let page = abgram(&["export", "-", "--to", "html", "--whole"], FRAGMENT).out;
    let parts = [
        "Owls &lt;b&gt;&amp;&lt;/b&gt; and barns.</p>",
        r"<pre>%type vp = np\t",
        "? Ada sees Ada near",
        "Reading 1 of 2",
        ">vp/np<",
        "Reading 2 of 2",
        "* sees Ada",
        "Not generated, as it should be",
        "? Ada Ada",
        "Warning: not generated",
    ];
    assert_in_order(&page, &parts);
    assert!(page.contains(">see(ada,near(ada,ada))<") && !page.contains("<i>") && !page.contains("<b>&"), "{page}");
    assert_eq!(abgram(&["export", "-", "--to", "tsv", "--whole"], FRAGMENT).status, 2);
}

#[test]
fn a_picture_has_names_labels_and_meanings() {
    let grammar = "%rules composition, raising\n%type vp = np\\t\nAda : np {ada}\nsees : vp/np {\\y x.see(x,y)}\n";
    let picture = abgram(&["parse", "-", "Ada sees : t/np"], grammar).out;
    assert_in_order(
        &picture,
        &["np vp/np", r"ada \y x.see(x,y)", ">T t/vp", r"\P.P(ada)", ">B t/np", r"\y.see(ada,y)"],
    );
    let latex = abgram(&["parse", "-", "--format", "latex", "Ada sees : t/np"], grammar).out;
    assert!(latex.contains(r"{>}\mathbf{B}") && latex.contains(r"$\lambda$y.see(ada,"), "{latex}");
}

#[test]
fn a_long_derivation_is_cut_into_pieces_that_keep_every_word() {
    let words: Vec<String> = (0..40).map(|n| format!("w{n}x")).collect();
    let grammar = format!("{} : t/t\nend : t\n", words.join(", "));
    let latex = abgram(&["parse", "-", "--format", "latex", &(words.join(" ") + " end")], grammar).out;
    let pieces = latex.matches(r"\begin{tabular}").count();
    assert!(pieces > 3 && words.iter().all(|word| latex.contains(&format!("{{{word}}}"))), "{latex}");
    for number in 1..pieces {
        assert_eq!(latex.matches(&format!("({number})")).count(), 2, "{latex}");
    }
}
