//! What only looks like a sign is reported where a sign is meant, and read in silence where a word is.

use abgram::grammar::print;
use abgram::ide::{self, Host};
use itertools::Itertools;

use crate::common::for_seeds;
use crate::{fixes, notes};

#[track_caller]
fn check(slip: &str, code: &str, mended: &str) {
    let found = notes(slip).into_iter().filter(|(own, _)| *own != "not-generated").collect_vec();
    assert!(matches!(&found[..], [(own, message)] if *own == code && message.contains(mended)), "{slip}: {found:?}");
    assert_eq!(fixes(slip, 0).first().map(|(_, text)| text.as_str()), Some(mended), "{slip}");
}

#[test]
fn an_evident_sign_gets_a_warning_and_a_fix() {
    for (slip, mended) in [
        ("(犬 ＜ が) ＜ 走る", "(犬 < が) < 走る"),
        ("（犬　＜　が）　＜　走る", "(犬 < が) < 走る"),
        ("（犬＜が）＜走る", "(犬<が)<走る"),
        ("(犬 ＜ が) < 走る", "(犬 < が) < 走る"),
        ("（犬 が） 走る", "(犬 が) 走る"),
        ("（犬 < 走る）", "(犬 < 走る)"),
        ("大きい ＞ 犬 ： n", "大きい > 犬 : n"),
        ("(犬 ＜ 走る) ＜ 。", "(犬 < 走る) < 。"),
        ("？ 犬 が 走る", "? 犬 が 走る"),
        ("？犬 < 走る", "?犬 < 走る"),
        ("？ これ は （ 犬 です ？", "? これ は （ 犬 です ？"),
        ("＊　走る　犬", "* 走る 犬"),
        ("? 犬 ＜ 走る", "? 犬 < 走る"),
        ("％learn rigid", "%learn rigid"),
        ("％notation　ccg", "%notation ccg"),
        ("％type vp ＝ np＼t", "%type vp = np\\t"),
        ("＃ 犬の文法", "# 犬の文法"),
        ("犬 < 走る ＃ 例（１）", "犬 < 走る # 例（１）"),
        ("走る : np＼t", "走る : np\\t"),
        ("走る : np￥t", "走る : np\\t"),
        ("a : n，np", "a : n,np"),
        ("犬：np", "犬:np"),
        ("犬、猫 ： np，n", "犬, 猫 : np,n"),
        ("犬， 猫 : np", "犬, 猫 : np"),
        ("見る ： （np＼t）／np", "見る : (np\\t)/np"),
        ("大きい > 犬 : n／n", "大きい > 犬 : n/n"),
        ("[John [loves Mary]]", "(John (loves Mary))"),
        ("[ John [ loves Mary ] ]", "( John ( loves Mary ) )"),
        ("[S [NP John] [VP loves Mary]]", "((John) (loves Mary))"),
        ("[S [NP John] [VP walks]]", "((John) (walks))"),
        ("［犬 < 走る］", "(犬 < 走る)"),
        ("John = np", "John : np"),
        ("John, Mary = NP[sg]", "John, Mary : NP[sg]"),
        ("loves = (np\\t)/np", "loves : (np\\t)/np"),
        ("the > man = np", "the > man : np"),
        ("犬 ＝ np", "犬 : np"),
    ] {
        check(slip, "lookalike", mended);
    }
}

#[test]
fn a_sign_that_breaks_the_statement_is_named_as_the_cause() {
    for (slip, mended) in [
        ("（犬 < が） < 走る", "(犬 < が) < 走る"),
        ("(犬 ＜ が） ＜ 走る", "(犬 < が) < 走る"),
        ("(犬 ＜ が ＜ 走る", "(犬 < が) < 走る"),
        ("John < [loves > Mary]", "John < (loves > Mary)"),
        ("見る : （np\\t）/np", "見る : (np\\t)/np"),
        ("%type vp ＝ np＼t", "%type vp = np\\t"),
        ("犬 : np ＃ 名詞", "犬 : np # 名詞"),
    ] {
        check(slip, "syntax", mended);
    }
}

#[test]
fn what_running_text_may_hold_gets_only_a_note() {
    for (slip, mended) in [
        ("John [loves Mary]", "John (loves Mary)"),
        ("犬、猫 : t", "犬, 猫 : t"),
        ("John=np", "John:np"),
        ("犬 ： 名詞", "犬 : 名詞"),
        ("＊ 犬 走る 。", "* 犬 走る 。"),
        ("犬 ＜ が ＜ 走る", "(犬 < が) < 走る"),
        ("橋＠1 < 落ちる", "橋@1 < 落ちる"),
    ] {
        check(slip, "typo", mended);
    }
}

#[test]
fn a_sign_in_a_half_typed_line_is_not_learned_in_silence() {
    for line in ["犬 ＜", "＜ 走る", "走る ： np／", "％lern rigid"] {
        assert!(matches!(&notes(line)[..], [("typo", message)] if message.contains("is not the sign")), "{line}");
    }
}

#[test]
fn bare_words_of_imported_text_are_read_in_silence() {
    for line in [
        "((（ > 犬) < ）) < ？",
        "？ > (＊ > (＃ > (a < ＜)))",
        "(([ > (sic : n)) < ]) < =",
        "(（ (a > b)) ）",
        "(笑う < （笑）) < 10：30",
        "hashiru > inu=ga",
        "これ は （ 大きい 犬 ） です か ？",
        "これ は ＜ 注意 ＞ です 。",
        "彼は（New York）に行った。",
        "%learn optimal\n＊ ＊ ＊",
        "？",
        "[the company] said so.",
        "he said [sic] so",
        "so x = y",
        "x = 1",
        "？ : t\n（ : t\n＊注 : t\n＃タグ : t\n％ : t\n[ : t\n= : t\n1，000 : t\n、 : t\nA＜B : t",
        "場所はわかりづらいけど、いいところでした : t",
        "犬　<　走る",
    ] {
        assert_eq!(notes(line), [], "{line}");
    }
}

#[test]
fn quoting_keeps_the_word() {
    let (title, quoted) = fixes("a ＜ b", 0).pop().unwrap();
    assert_eq!((title.as_str(), quoted.as_str()), ("Quote it as a word", "a \"＜\" b"));
    assert_eq!(crate::learned(&quoted), crate::printed(&ide::learn_text("a ＜ b")));
}

#[test]
fn printed_words_are_never_reported() {
    let pieces = "a np 犬 1 （ ） ＜ ＞ ： ， 、 ／ ＼ ？ ＊ ％ ＃ ＠ ＝ = [ ] ［ ］".split(' ').collect_vec();
    for_seeds(3_000, |rng| {
        let [a, b, c, d] = std::array::from_fn(|_| {
            let word = (0..rng.usize(1..4)).map(|_| pieces[rng.usize(..pieces.len())]).join("");
            print::word_text(&word).into_owned()
        });
        let text = format!("{a} {b} {c}\n({a} > {b}) < ({c} {d})\n{d} : t\n{a}\n");
        let project = Host::read_text(&text);
        assert_eq!(ide::diagnostics(project.snapshot()), [], "{text}");
    });
}
