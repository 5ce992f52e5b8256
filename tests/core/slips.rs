//! What the warning on a left-out sample says went wrong.

use abgram::ide;

const KEPT: &str = "Mary : np\ndog : n\nJohn < walks\nMary < walks\n(the > dog) < walks\n(the > cat) < sleeps\n\
                    (the > dog) < sleeps\nJohn < (sees > (the > cat))\nMary < (sees > John)\nJohn < (likes > Mary)\n\
                    (the > walk) < sleeps\n(the > walk) < ends\n";

fn warnings(text: &str) -> Vec<String> {
    let diagnostics = ide::diagnostics(&ide::learn_text(text)).into_iter();
    diagnostics.filter(|it| it.code == ide::Code::NotLearnable).map(|it| it.message.to_string()).collect()
}

#[test]
fn the_likely_slip_comes_first() {
    for (sample, lead) in [
        ("(the < cat) < walks", "the mark seems to be the wrong way round: `the > cat` would fit. "),
        ("(the < cat) < purrs", "the mark seems to be the wrong way round: `the > cat` would fit. "),
        ("(the > cat) > walks", "the mark seems to be the wrong way round: `(the cat) < walks` would fit. "),
        ("the > (cat < walks)", "the brackets seem to be misplaced: `(the cat) < walks` would fit. "),
        ("(Mary < sees) > John", "the brackets seem to be misplaced: `Mary < (sees John)` would fit. "),
        ("walks < John", "two parts seem to be in the wrong order: `John < walks` would fit. "),
        ("(the > cat) < walk", "`walk` may be a misspelling: `walks` would fit. "),
        ("the > cat", "this seems to be a phrase, but not a whole sentence. "),
        ("(Mary : n) < walks", "the annotation `n` seems to be wrong"),
        // A flip would fit, but only by making up a type for the new word.
        ("Mary < (walks > Fido)", "`walks` seems to be used in two ways: "),
        ("echo > echo", "`echo` seems to be used in two ways within this sample: "),
    ] {
        let found = warnings(&format!("{KEPT}{sample}\n"));
        assert!(found.len() == 1 && found[0].starts_with(lead), "{sample}: {found:?}");
    }
}

#[test]
fn each_side_has_its_count_and_the_grammars_own_names() {
    let found = warnings(&format!("{KEPT}Mary < (walks > (the > dog))\nJohn < (walks > Mary)\nJohn < cat\n"));
    let two_ways = "`walks` seems to be used in two ways: it is `np\\t` in 3 other lines, but would have to be \
                    `(np\\t)/np` in this one and 1 more";
    let third =
        "`cat` seems to be used in two ways: it is `n` in 2 other lines, but would have to be `np\\t` in this one";
    assert_eq!(found, [two_ways, two_ways, third]);
    let found = warnings(&format!("{KEPT}(the < cat) < walks\n(the < dog) < ends\n"));
    assert!(found[0].ends_with("`the` is `np/n` in 6 other lines, but not in this one and 1 more"), "{found:?}");
    let found = warnings("dog : n\nbarks : np\\t\ndog < barks\n");
    assert!(found[0].contains("it is assigned `"), "{found:?}");
}
