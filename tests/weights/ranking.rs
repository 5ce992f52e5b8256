//! The likeliest derivation, wherever one is shown.

use abgram::ide::{self, Host, NoFiles, Snapshot};
use abgram::weights::Model;
use abgram::{Monitor, learn};

const ON_THE_NOUN: &str = "Ann < (sees > (Bo < (with > Cy)))";
const ON_THE_VERB: &str = "Ann < ((sees > Bo) < (with > Cy))";

/// A check with two derivations, of which the samples mostly have the first that is given.
fn corpus(common: &str, rare: &str, times: usize) -> String {
    let lexicon = "Ann : np\nBo : np\nCy : np\nsees : (np\\t)/np\nwith : (np\\np)/np, ((np\\t)\\(np\\t))/np\n";
    format!("? Bo sees Cy with Ann\n%learn optimal\n{lexicon}{rare}\n{}", format!("{common}\n").repeat(times))
}

fn of_the_check(sample: &str) -> String {
    sample.replace("Cy", "_").replace("Bo", "Cy").replace("Ann", "Bo").replace('_', "Ann")
}

fn hover(snapshot: &Snapshot, offset: usize) -> String {
    let file = snapshot.main_file();
    ide::plain_text(snapshot, &ide::hover(snapshot, file, offset).unwrap().blocks, file)
}

#[test]
fn the_commoner_attachment_wins_everywhere() {
    for (common, rare, ty) in
        [(ON_THE_NOUN, ON_THE_VERB, r"(np\np)/np"), (ON_THE_VERB, ON_THE_NOUN, r"((np\t)\(np\t))/np")]
    {
        let (text, expected) = (corpus(common, rare, 5), of_the_check(common));
        let grammar = learn(&text);
        assert_eq!(grammar.score("Bo sees Cy with Ann").unwrap().structure, expected);
        let readings = grammar.parse_all("Bo sees Cy with Ann").unwrap().readings;
        assert_eq!([&readings[0].structure, &readings[1].structure], [&expected, &of_the_check(rare)]);

        let snapshot = ide::learn_text(&text);
        assert!(hover(&snapshot, 0).contains(&expected));
        assert_eq!(ide::hints(&snapshot, snapshot.main_file(), 0..21)[3].label, format!("⌊{ty}⌋"));
        let actions = ide::propose(&snapshot, 0..0, false, true).try_out(&Monitor::default());
        assert!(actions.iter().any(|action| action.title.contains(&expected)));
    }
}

#[test]
fn a_large_corpus_answers_by_its_last_weights() {
    for (common, rare) in [(ON_THE_NOUN, ON_THE_VERB), (ON_THE_VERB, ON_THE_NOUN)] {
        let text = corpus(common, rare, 250);
        let mut host = Host::read_text(&text);
        host.relearn();
        hover(host.snapshot(), 0);
        assert!(!host.snapshot().has::<Model>());
        ide::learn_weights(host.snapshot());
        assert!(hover(host.snapshot(), 13).contains("Used so in 250 samples"));

        // The new line gives the types other ids.
        let edited = text.replace("Ann : np\n", "Abe : a/(b/c)\nAnn : np\n");
        host.set_text(host.snapshot().main_file(), edited.into(), &NoFiles);
        host.relearn();
        let shown = hover(host.snapshot(), 13);
        assert!(shown.contains(&of_the_check(common)) && shown.contains("Used so in 250 samples"), "{shown}");
        assert!(!host.snapshot().has::<Model>());
    }
}

#[test]
fn what_needs_no_choice_learns_no_weights() {
    let snapshot = ide::learn_text("Ann < sings\nBo < sings\n? Bo sings\n");
    ide::diagnostics(&snapshot);
    ide::hints(&snapshot, snapshot.main_file(), 0..30);
    hover(&snapshot, 0);
    assert!(!snapshot.has::<Model>());
}
