use abgram::grammar::print;
use abgram::ide::{NoFiles, Overrides, Project, Source};

/// Learns from a text, with a budget that keeps any search short.
pub fn learn(text: &str) -> Project {
    let overrides = Overrides { budget: Some(5_000), ..Overrides::default() };
    let mut project = Project::read(&[Source::named("text", text)], &NoFiles, overrides);
    project.relearn();
    project
}

pub fn printed(project: &Project) -> String {
    print::grammar(project.grammar(), project.notation(project.main_file()))
}
