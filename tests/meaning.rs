//! Lambda terms on their own. The printed forms are those of NLTK's `str`.

use abgram::meaning::{Limit, Meaning, read};

fn term(text: &str) -> Meaning {
    read(text).unwrap_or_else(|error| panic!("{text}: {error:?}")).meaning
}

fn same(left: &Meaning, right: &Meaning) -> bool {
    left.denotation().unwrap() == right.denotation().unwrap()
}

#[test]
fn terms_are_reduced_and_printed_so_that_they_read_back() {
    for (text, printed) in [
        (r"\P.\Q.forall x.(P(x) implies Q(x))", r"\P Q.all x.(P(x) -> Q(x))"),
        ("λPλQ.∃x(P(x) ∧ ¬Q(x) ∨ a → b)", r"\P Q.exists x.(((P(x) & -Q(x)) | a) -> b)"),
        ("a & (b & c) & d", "(a & b & c & d)"),
        ("a -> b -> c <-> x != y", "(((a -> b) -> c) <-> -(x = y))"),
        ("all x.P(x) & Q(y)", "(all x.P(x) & Q(y))"),
        ("all x.x = y", "all x.(x = y)"),
        ("(all x.x) = y", "((all x.x) = y)"),
        (r"\x.see(x)(john)", "see(john)"),
        (r"(\x y.see(x,y))(y)", r"\x.see(y,x)"),
        (r"\x.x(john)", r"\P.P(john)"),
        (r"\P.all x.P(x)(\y.exists x.see(y,x))", r"\P.all x.P(x,\y.exists z.see(y,z))"),
        ("(walk & -talk)(john)", "(walk(john) & -talk(john))"),
        (r"\x.walk(x) | \y.talk(y)", r"\x.(walk(x) | talk(x))"),
        ("(iota P.nice(P))(a)", r"((\F.F(a))(iota P.nice(P)))"),
        ("λx.λόγος(x, καλά)", r"\x.λόγος(x,καλά)"),
        ("a(dog)", "a_(dog)"),
    ] {
        assert_eq!(term(text).to_string(), printed);
        assert!(same(&term(printed), &term(text)), "{text}");
    }
}

#[test]
fn equality_ignores_bound_names_and_denotations_ignore_eta_too() {
    assert_eq!(term(r"\x y.see(x,y)"), term(r"\y x.see(y,x)"));
    assert_ne!(term(r"\x y.see(x,y)"), term("see"));
    assert!(same(&term(r"\x y.see(x,y)"), &term("see")));
    assert!(same(&term(r"\x.(like(x,x) & -talk(x))"), &term(r"\x.like(x,x) & -talk")));
    assert!(!same(&term(r"\x y.see(y,x)"), &term("see")));
    assert!(!same(&term(r"\x.see(x,x)"), &term("see(x)")));
    assert!(!same(&term("a -> (b -> c)"), &term("a -> b -> c")));
}

#[test]
fn combinators_do_what_their_rules_say() {
    let (f, g) = (term("ff"), term("gg"));
    assert_eq!(f.compose(&g, 1).unwrap().to_string(), r"\x.ff(gg(x))");
    assert_eq!(f.compose(&g, 2).unwrap().to_string(), r"\x y.ff(gg(x,y))");
    assert_eq!(f.substitute(&g).unwrap().to_string(), r"\x.ff(x,gg(x))");
    let john_sees = term("john").raise().unwrap().compose(&term(r"\y x.see(x,y)"), 1).unwrap();
    assert_eq!(john_sees.to_string(), r"\y.see(john,y)");
}

#[test]
fn every_word_has_a_constant_that_reads_back() {
    let words = [
        "dog",
        "all",
        "x",
        "I",
        "not",
        "well-known",
        ",",
        "--",
        "U.S.",
        "{",
        "λ",
        "λx",
        "aλ",
        "λέω",
        "犬",
        "a\tb",
        "∀",
        "x_",
    ];
    for word in words {
        let constant = Meaning::of_word(word);
        let applied = constant.apply(&constant).unwrap();
        assert_eq!(term(&applied.to_string()), applied, "{word}");
    }
    let spelt = ["all", "well-known", ",", "λέω"].map(|word| Meaning::of_word(word).to_string());
    assert_eq!(spelt, ["all_", "well_known", "_comma_", "λέω"]);
    assert_eq!(term(r"\y x.see(x,y)").apply(&Meaning::of_word("x")).unwrap().to_string(), r"\y.see(y,x)");
}

#[test]
fn errors_are_located() {
    for (text, at, message) in [
        ("see(x", "(", "never closed"),
        ("see(x))", ")", "closes nothing"),
        (r"\xy.see(x,y)", "xy", "cannot be bound"),
        ("all y P(y)", "y", "a dot is missing"),
        ("walk john", "john", "needs a connective"),
        ("a &", "&", "missing after"),
        ("and(a,b)", "and", "`and_`"),
        ("see(,b)", ",", "missing before"),
        ("a < b", "<", "no sign"),
        (" ", " ", "empty"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.message.contains(message) && !error.is_limit, "{text}: {error:?}");
        assert_eq!(&text[error.range], at);
    }
    assert_eq!(read(r"\x.P(x) & Q(x)").unwrap().strays.pop(), Some(12..13));
}

#[test]
fn terms_that_never_reduce_or_grow_too_large_meet_a_limit() {
    for text in [
        r"(\F.F(F))(\F.F(F))".to_owned(),
        r"(\F.F(F,F))(\F.F(F,F))".to_owned(),
        r"(\F.-go(F(F) & a))(\F.-go(F(F) & a))".to_owned(),
        r"(\F.F(F,F,F,F))(\F x.F(F(x)))".to_owned(),
        "-".repeat(5_000) + "a",
        "(".repeat(5_000) + "a" + &")".repeat(5_000),
        "a & ".repeat(5_000) + "a",
    ] {
        assert!(read(&text).unwrap_err().is_limit, "{text}");
    }
    assert_eq!(term(&("go(".repeat(200) + "a" + &")".repeat(200))).size(), 401);
    let grow = |function: &str| (0..10_000).try_fold(term("a"), |inner, _| term(function).apply(&inner));
    assert_eq!(grow(r"\x.pair(x,x)"), Err(Limit));
    assert_eq!(grow("very"), Err(Limit));
}

#[test]
fn the_deepest_term_fits_the_stack() {
    let very = term("very");
    let deep = (0..590).try_fold(term(r"\x.x"), |inner, _| very.compose(&inner, 1)).unwrap();
    assert_eq!(deep.apply(&term("a")).unwrap().to_string().matches("very").count(), 590);
    assert!(same(&deep, &deep));
}
