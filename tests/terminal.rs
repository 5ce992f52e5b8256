//! `abgram fmt`, `abgram explain`, and derivations as pictures.

mod common;

use abgram::grammar::{Notation, print::TypePrinter};
use abgram::ide::{Block, Project};
use abgram::syntax::{Parser, Token, format, statements, tokenize};
use common::command::{abgram, abgram_in, folder};

fn formatted(text: &str) -> String {
    let mut new = text.to_owned();
    format(text).into_iter().rev().for_each(|edit| new.replace_range(edit.range, &edit.text));
    new
}

#[test]
fn formatting_gives_the_usual_layout() {
    let cases = [
        ("\n\n  John<( loves>Mary:np )  \n\n\n\n?a   b\n*a\tb", "John < (loves > Mary : np)\n\n? a b\n* a b\n"),
        ("\"a\",  b@1,   c:( np \\ t ) / np ,n\n", "\"a\", b@1, c : (np\\t)/np, n\n"),
        ("%type  vp=np \\ t\n%use\"a b.abg\"\n", "%type vp = np\\t\n%use \"a b.abg\"\n"),
        ("a  <  b   # one \n(c<d) # two\n  # three  \n", "a < b     # one\n(c < d) # two\n  # three\n"),
        (" (a < ( # why\r\n\r\n       b > c\r\n  ))\r\n", "(a < ( # why\r\n    b > c\r\n    ))\r\n"),
        ("\u{feff}a<b\r  ( c >\r      d\rx  >>  y  \r", "\u{feff}a < b\r  ( c >\r      d\rx  >>  y  \r"),
        ("\n \n", ""),
    ];
    cases.into_iter().for_each(|(before, after)| assert_eq!(formatted(before), after));
}

/// Each statement's kinds of node or its error, each token, and each comment, without the blanks.
fn meaning(text: &str) -> Vec<String> {
    let describe = |statement: &str| {
        let mut tokens = Vec::new();
        tokenize(statement, &mut tokens);
        let tokens = tokens.iter().map(|lexeme| match lexeme.token {
            Token::Comment => statement[lexeme.range.clone()].trim_end(),
            _ => &statement[lexeme.range.clone()],
        });
        let tree = Parser::default().statement(statement).map_err(|error| error.message);
        let shape = tree.map(|tree| {
            let kinds: Vec<_> = tree.nodes.iter().map(|node| std::mem::discriminant(&node.kind)).collect();
            (std::mem::discriminant(&tree.kind), kinds)
        });
        format!("{:?} {shape:?}", tokens.collect::<Vec<_>>())
    };
    let visible = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}').collect();
    statements(text).map(|extent| describe(&text[extent.range])).chain([visible]).collect()
}

#[test]
fn formatting_keeps_the_meaning_and_is_idempotent() {
    let lines = [
        "( a < b ) > ( c : n / np )",
        "a, \"b c\", d@1 : ( a \\ b ) / _ , S[a, b]",
        "? a - ( 猫 , ) # note",
        "* \"a\" , ( b > = )",
        "%type v = a \\ b # note",
        "%learn 2-valued",
        "# note",
        "( a <",
    ];
    let blanks = ["", "", " ", " ", " ", " ", "   ", "\t", "\n  ", "\r\n\r\n    ", " # why\n   ", "\u{feff}"];
    common::for_seeds(3_000, |rng| {
        let mut text = String::new();
        for _ in 0..rng.usize(..5) {
            for token in rng.choice(lines).unwrap().split(' ') {
                text.extend([rng.choice(blanks).unwrap(), token]);
            }
            text.push_str(rng.choice(["\n", " \n", "\n\n\n", "\r", "\r\n"]).unwrap());
        }
        let once = formatted(&text);
        assert_eq!(meaning(&once), meaning(&text), "{text:?} became {once:?}");
        assert_eq!(formatted(&once), once, "from {text:?}");
    });
}

#[test]
fn fmt_checks_rewrites_and_filters() {
    let folder = folder(&[("a.abg", "a<b\n"), ("b.abg", "a < b\n"), ("c.abg", "a<b\nc>>d\n")]);
    let fmt = |arguments: &[&str]| abgram_in(folder.path(), &[&["fmt"], arguments].concat(), "x>y");
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let checked = fmt(&["--check", "a.abg", "b.abg"]);
    assert_eq!((checked.status, &*checked.out, &*read("a.abg")), (1, "a.abg\n", "a<b\n"));
    assert_eq!((fmt(&["missing.abg", "a.abg"]).status, &*read("a.abg")), (2, "a < b\n"));
    assert_eq!(fmt(&["--check", "a.abg", "b.abg"]).status, 0);
    let broken = fmt(&["c.abg"]);
    assert_eq!((broken.status, &*read("c.abg")), (1, "a < b\nc>>d\n"));
    assert!(broken.err.starts_with("c.abg:2: left as it is"), "{broken:?}");
    assert_eq!(fmt(&["-"]).out, "x > y\n");
}

const CORPUS: &str = "John : np\nJohn < walks\n12 < walks\n\nJohn > walks\n? 12 walks\n";

#[test]
fn explain_tells_of_a_word_or_a_line() {
    let cases = [
        ("walks", 1, &["walks : np\\t", "- line 1: `John : np`", "1 left-out sample", "- line 5: `John > walks`"][..]),
        ("\"12\"", 1, &["12 : np", "Shared with `John`"]),
        ("2", 0, &["John < walks", "───<"]),
        ("4", 0, &["no statement"]),
        ("5", 1, &["not-learnable", "would need two types", "- Flip the mark: `John < walks`"]),
        ("6", 0, &["The structure found is `12 < walks`", "Generated as `t`"]),
        ("wakls", 1, &["did you mean `walks`?"]),
        ("7", 2, &["has no line 7"]),
    ];
    for (subject, status, parts) in cases {
        let ran = abgram(&["explain", "-", subject], CORPUS);
        assert_eq!(ran.status, status, "{ran:?}");
        parts
            .iter()
            .for_each(|part| assert!(ran.out.contains(part) || ran.err.contains(part), "no {part:?} in {ran:?}"));
    }
}

/// The type that these lines alone give to `w0`, with its variables numbered from the left.
fn type_by(lines: &[&str]) -> Option<String> {
    let project = Project::from_text(&lines.join("\n"));
    let &ty = project.grammar().entries(project.corpus().vocabulary().get("w0", None)?).first()?;
    let written = TypePrinter::new(project.grammar().types(), Notation::Lambek).whole(ty);
    let mut variables = indexmap::IndexSet::new();
    let renumber = |part: &str| {
        let name = part.trim_end_matches(['/', '\\', ')']);
        let number = name.starts_with('x').then(|| variables.insert_full(name.to_owned()).0);
        number.map_or(part.into(), |number| format!("x{number}{}", &part[name.len()..]))
    };
    Some(written.split_inclusive(['/', '\\', '(', ')']).map(renumber).collect())
}

#[test]
fn the_lines_that_force_a_type_suffice_and_none_is_spare() {
    let mut longest = 0;
    common::for_seeds(300, |rng| {
        let mut sample = || {
            let ([a, b, c], [m, n]) = ([0; 3].map(|_| rng.u8(..9)), [0; 2].map(|_| if rng.bool() { '<' } else { '>' }));
            if rng.bool() { format!("w{a} {m} (w{b} {n} w{c})") } else { format!("w{a} {m} w{b}") }
        };
        let lines: Vec<String> = (0..8).map(|_| sample()).collect();
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        let Some(learned) = type_by(&lines).filter(|ty| ty != "x0") else { return };
        let project = Project::from_text(&lines.join("\n"));
        let blocks = project.explain("w0", project.main_file()).unwrap();
        let Block::Links(links) = &blocks[3] else { panic!("{blocks:?}") };
        let text = project.text(project.main_file());
        let cited: Vec<&str> = links.iter().map(|(at, _)| lines[text.byte_to_line(at.range.start)]).collect();
        assert_eq!(type_by(&cited), Some(learned.clone()), "{lines:?}");
        for spare in 0..cited.len() {
            assert_ne!(type_by(&[&cited[..spare], &cited[spare + 1..]].concat()), Some(learned.clone()), "{lines:?}");
        }
        longest = longest.max(cited.len());
    });
    assert!(longest >= 3, "the corpora are too simple");
}

#[test]
fn pictures_keep_words_as_text() {
    let draw = |format| abgram(&["parse", "-", "--format", format, "\"<b>\" $ a_b% &"], "(\"<b>\" > $) < (a_b% > &)");
    let svg = draw("svg").out;
    assert!([">&lt;b&gt;<", ">$<", ">&amp;<"].iter().all(|word| svg.contains(word)) && !svg.contains("<b>"), "{svg}");
    let latex = draw("latex").out;
    assert!(["{\\$}", "{a\\_b\\%}", "{\\&}", "\\textbackslash{}"].iter().all(|word| latex.contains(word)), "{latex}");
    let rejected = abgram(&["parse", "-", "--format", "svg", "b a"], "a < b");
    assert_eq!((rejected.status, &*rejected.out), (1, ""));
    assert_eq!(abgram(&["parse", "-", "--format", "svg", "a", "b"], "a < b").status, 2);
}

#[test]
fn a_phrase_without_quotes_gets_a_note() {
    let note = |phrases: &[&str]| abgram(&[&["parse", "-"], phrases].concat(), "John < walks\n").err;
    assert!(note(&["John", "walks"]).contains("put quotes around"));
    assert_eq!(note(&["walks John", "John"]), "");
}

#[test]
fn a_hover_shows_the_types_and_lines_of_a_conflict_and_not_its_warning_again() {
    let cases = [
        (
            "walks > John\nJohn < walks\nMary < walks",
            "This sample is left out, as these types have different slashes:\n\n\
             walks : X\\t  # by the lines below\nwalks : t/Y  # here\n\n\
             It conflicts with:\n\n- line 2: `John < walks`",
        ),
        ("a > a", "would put one inside itself:\n\na : "),
        ("(a) : np\na : n", "different constants:\n\na : n  # by the lines below\na : np  # here"),
        ("(a > b) > c\na > d\na > e\nf < a\ng < a\n%learn 2-valued", "no two of these types unify:\n\na : (t/_)/_\n"),
        ("a a", "unification fails for every choice"),
    ];
    for (text, wanted) in cases {
        let project = Project::from_text(text);
        let shown = project.plain_text(&project.hover(project.main_file(), 1).unwrap().blocks, project.main_file());
        assert!(shown.contains(wanted), "{shown}");
        assert!(!shown.contains(&project.diagnostics()[0].message.to_string()), "{shown}");
    }
}
