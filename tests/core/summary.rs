//! The one line that sums a file up says only what is so.

use abgram::ide::{self, Host, NoFiles};
fn summary(text: &str) -> String {
    ide::summary(&ide::learn_text(text))
}

#[test]
fn checks_are_counted() {
    assert_eq!(summary("John < walks"), "rigid, 1 of 1 sample, 2 words");
    assert_eq!(summary("John < walks\n? John walks"), "rigid, 1 of 1 sample, 2 words, 1 of 1 check holds");
    let text = "John < walks\n? John walks\n? walks John\n* John walks\n* John John";
    assert_eq!(summary(text), "rigid, 1 of 1 sample, 2 words, 2 of 4 checks hold");
}

#[test]
fn a_written_grammar_has_no_class() {
    assert_eq!(summary("John : np\nwalks : np\\t, n\n? John walks\n? John"), "2 words, 3 entries, 1 of 2 checks hold");
    assert_eq!(summary("John : np"), "1 word, 1 entry");
}

#[test]
fn there_are_no_figures_until_the_text_is_learned() {
    let samples = "John < walks\nwalks > John\n";
    let mut project = Host::read_text(samples);
    assert_eq!(ide::summary(project.snapshot()), "rigid, learning from 2 samples");
    project.relearn();
    assert_eq!(ide::summary(project.snapshot()), "rigid, 1 of 2 samples, 2 words");
    project.set_text(project.snapshot().main_file(), format!("%learn 2-valued\n{samples}").into(), &NoFiles);
    assert_eq!(ide::summary(project.snapshot()), "2-valued, learning from 2 samples");
    project.relearn();
    assert_eq!(ide::summary(project.snapshot()), "2-valued, 2 of 2 samples, 2 words");
}
