use abgram::grammar::print;
use abgram::ide::{Host, NoFiles, Overrides, Snapshot, Source};

/// Learns from a text, with a budget that keeps any search short.
pub fn learn(text: &str) -> Host {
    let overrides = Overrides { budget: Some(5_000), ..Overrides::default() };
    let mut project = Host::read(&[Source::named("text", text)], &NoFiles, overrides);
    project.relearn();
    project
}

pub fn printed(project: &Snapshot) -> String {
    print::grammar(project.grammar(), project.notation(project.main_file()))
}
