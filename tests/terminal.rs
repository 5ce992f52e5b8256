//! `abgram fmt`, `abgram explain`, and derivations as pictures.

mod common;

use abgram::grammar::{Notation, print::TypePrinter};
use abgram::ide::{self, Block};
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
        ("5", 1, &["not-learnable", "the wrong way round", "- Flip the mark: “John < walks”"]),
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
    let project = ide::learn_text(&lines.join("\n"));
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
        let project = ide::learn_text(&lines.join("\n"));
        let blocks = ide::explain(&project, "w0", project.main_file()).unwrap();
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
        let project = ide::learn_text(text);
        let shown = ide::plain_text(
            &project,
            &ide::hover(&project, project.main_file(), 1).unwrap().blocks,
            project.main_file(),
        );
        assert!(shown.contains(wanted), "{shown}");
        assert!(!shown.contains(&ide::diagnostics(&project)[0].message.to_string()), "{shown}");
    }
}

#[test]
fn no_command_passes_a_control_character() {
    // In a word, a type, a comment, a line that cannot be read, a used path, and an argument.
    let text = "\"\\u001b[2J\" : \"n\\u009b\"\n\"\\u001b[2J\" < b # \u{1b}]0;x\u{7}\n\u{9d}c < b\n\
                \u{9d}c > b # \u{1b}[2J\u{9b}\nd \u{1b}\u{7f} e\n%use \"\\u001b[2J\"\n? \u{9b}z\n%\u{9b}\n";
    let folder = folder(&[("a", text), ("b", "a < b\n")]);
    let commands = "learn a|learn --all a|check a|check a --format short|check a --format json|check \u{9b}|\
        parse a \u{9d}c<b|parse a \u{9d}c<b --format svg|parse a \u{9d}c<b --format latex|parse a \"\u{9b}\"|parse a -|\
        explain a b|explain a 2|explain a 4|explain a 5|explain a \u{1b}[2J|generate a|analyze a|reduce a|compare a b|\
        trace a|trace a --format json|trace a --format svg|eval a|fmt --check a|export a --to nltk|export a --to cfg|\
        export a --to json|export a --to tsv|export a --to latex|export a --to auto";
    for line in commands.split('|') {
        // Colours keep standard error from being stripped, as in a terminal.
        let mut command = std::process::Command::new(common::command::BINARY);
        command.args(line.split(' ')).current_dir(folder.path()).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let ran = common::command::run(&mut command, "\u{9b}z\n");
        let shown = ran.out + &ran.err;
        let is_colour = |part: &str| part.trim_start_matches(|c: char| c == '[' || c.is_ascii_digit()).starts_with('m');
        assert!(!shown.is_empty() && shown.split('\u{1b}').skip(1).all(is_colour), "{line:?}: {shown:?}");
        assert!(!shown.contains(|c: char| c.is_control() && !"\n\t\u{1b}".contains(c)), "{line:?}: {shown:?}");
    }
}

#[test]
fn an_svg_holds_only_characters_that_xml_allows() {
    let phrase = "\"a\\uffff\" < \"\\u0001\\ufffe\"";
    let picture = abgram(&["parse", "-", "--format", "svg", phrase], format!("%goal \"s\\uffff\"\n{phrase}")).out;
    assert!(picture.contains(">\"a\\uffff\"<"), "{picture}");
    let plot = abgram::formats::plot::Plot { title: "\u{ffff}\u{fffe}\0".into(), ..Default::default() }.svg();
    let is_allowed = |c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{d7ff}' | '\u{e000}'..='\u{fffd}' | '\u{10000}'..);
    assert!(picture.chars().chain(plot.chars()).all(is_allowed), "{picture}{plot}");
}

/// The line from left to right, as Unicode's bidirectional algorithm orders it.
fn on_screen(line: &str) -> String {
    let bidi = unicode_bidi::BidiInfo::new(line, None);
    bidi.reorder_line(&bidi.paragraphs[0], 0..line.len()).replace(['\u{2068}', '\u{2069}'], "")
}

#[test]
fn each_word_is_over_its_type_in_any_script() {
    let cases = [
        (["كتب", "ولد", "درس"], ["بتك", "دلو", "سرد"], true),
        (["דן", "ראה", "ג'"], ["ןד", "האר", "'ג"], true),
        (["דן", "12", "ראה"], ["ןד", "12", "האר"], true),
        (["Dan", "ראה", "דן"], ["Dan", "האר", "ןד"], true),
        (["דן", "sees", "Dan"], ["ןד", "sees", "Dan"], false),
        (["١٢", "٣٤", "a"], ["١٢", "٣٤", "a"], false),
        (["\u{202e}a", "b", "\u{2069}"], ["\"\\u202ea\"", "b", "\"\\u2069\""], false),
    ];
    for ([a, b, c], shown, is_right_to_left) in cases {
        let grammar = format!("{a} : שם\n{b} : (שם\\t)/עצם\n{c} : עצם\n");
        let draw = |format| abgram(&["parse", "-", "--format", format, &format!("{a} {b} {c}")], &grammar).out;
        let types = ["םש", "(םש\\t)/םצע", "םצע"];
        let rows: Vec<String> = draw("text").lines().skip(2).take(2).map(on_screen).collect();
        for (row, mut expected) in rows.iter().zip([shown, types]) {
            if is_right_to_left {
                expected.reverse();
            }
            assert_eq!(Vec::from_iter(row.split_whitespace()), expected);
        }
        let twice_middle =
            |row: &str, item: &str| 2 * row[..row.find(item).unwrap()].chars().count() + item.chars().count();
        assert!(twice_middle(&rows[0], shown[1]).abs_diff(twice_middle(&rows[1], types[1])) <= 1, "{rows:?}");

        let svg = draw("svg");
        let texts = svg.lines().filter_map(|line| Some(on_screen(line.strip_suffix("</text>")?.split_once('>')?.1)));
        assert!(texts.take(6).eq(itertools::interleave(shown, types)), "{svg}");
    }
}

#[test]
fn an_answer_is_not_buried_under_the_warnings_of_its_file() {
    let text = format!("John < walks\nMary < walks\nJohn > walks\n{}", "? walks John\n".repeat(30));
    let folder = folder(&[("a", text.clone()), ("b", text + &"a >> b\n".repeat(30)), ("c", "a < b\n".into())]);
    let run = |line: &str| abgram_in(folder.path(), &Vec::from_iter(line.split(' ')), "");
    let note = "note: a has warnings, which `abgram check` lists, and its grammar leaves out 1 sample\n";
    for line in ["parse a John<walks", "explain a walks", "analyze a", "generate a", "compare a c"] {
        assert_eq!(run(line).err, note, "{line}");
    }
    let ran = run("parse b John<walks");
    assert!(ran.status == 0 && ran.out.starts_with("yes"), "{ran:?}");
    let lines: Vec<&str> = ran.err.lines().collect();
    assert!(lines.len() == 4 && lines[0].starts_with("b:34:") && lines[0].contains("error[syntax]"), "{ran:?}");
    assert!(lines[3].starts_with("note: b has more errors or warnings"), "{ran:?}");
}
