//! Each importer takes any text, and writes only statements that parse.

#![no_main]

use abgram::formats::import::{Annotate, Format, Importer, Options};
use abgram::syntax::{ErrorKind, Parser, statements};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The options come from the length, so that a real file is a valid input.
    let is_set = |bit: usize| text.len() >> bit & 1 == 1;
    let options = Options {
        no_punctuation: is_set(0),
        lexicon: is_set(1),
        annotate: is_set(2).then_some(Annotate::All),
        ..Options::default()
    };
    for format in [Format::Conllu, Format::Auto, Format::Ptb, Format::Nltk, Format::Text, Format::Terms] {
        let mut importer = Importer::new(options);
        importer.add(format, text);
        let written = importer.finish();
        for extent in statements(&written) {
            let error = Parser::default().statement(&written[extent.range]).err();
            assert!(
                error.as_ref().is_none_or(|error| error.kind == ErrorKind::Limit),
                "{format:?}: {error:?} in\n{written}"
            );
        }
    }
});
