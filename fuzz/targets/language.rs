//! Any text gets diagnostics that lie within it, and a grammar that reads back as itself.

#![no_main]

mod common;

use abgram::ide;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let project = &common::learn(text).into_snapshot();
    for diagnostic in ide::diagnostics(project) {
        let mut places = diagnostic.related.iter().map(|related| &related.place).chain([&diagnostic.place]);
        assert!(places.all(|place| text.get(place.range.clone()).is_some()), "{diagnostic:?}");
    }
    let grammar = common::printed(project);
    assert_eq!(common::printed(common::learn(&grammar).snapshot()), grammar);
});
