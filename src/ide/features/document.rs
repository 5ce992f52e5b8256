//! The whole of some files as a handout: their comments as prose, and each check with its derivations.

use super::drawing::{label, picture};
use crate::corpus::{Line, LineId};
use crate::formats::export;
use crate::formats::handout::{Block, Handout, Span};
use crate::ide::diagnostic::{Diagnostic, Severity};
use crate::ide::diagnostics::report::diagnostics;
use crate::ide::features::summary::summary;
use crate::ide::location::FileId;
use crate::ide::prose::Prose;
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::{self, Patience};
use crate::ide::wording::verdict::{Verdict, examine};
use crate::syntax;

/// How many readings of a check are drawn.
const DRAWN: usize = 10;

/// Each file in the order of its text, and then the lexicon if any of it was learned.
pub fn document(snapshot: &Snapshot) -> Handout {
    let name = |file| snapshot.path(file).file_name().unwrap_or_default().display().to_string();
    let mut writer = Writer { snapshot, handout: Handout::default(), is_continued: false };
    writer.handout.title = name(snapshot.main_file());
    let mut faults = diagnostics(snapshot);
    writer.handout.say(summary_of(snapshot));
    faults.retain(|diagnostic| diagnostic.code.severity().is_fault());
    for file in snapshot.files() {
        if snapshot.files().nth(1).is_some() {
            writer.handout.heading(name(file));
        }
        writer.file(file, faults.iter().filter(|fault| fault.place.file == file));
    }
    if snapshot.corpus.sample_count() > 0 {
        writer.handout.heading("The learned lexicon");
        writer.handout.blocks.extend(export::lexicon(snapshot.grammar(), snapshot.notation(snapshot.main_file())));
    }
    writer.handout
}

fn summary_of(snapshot: &Snapshot) -> Vec<Span> {
    spans(&Prose::from(summary(snapshot)).sentence())
}

fn spans(prose: &Prose) -> Vec<Span> {
    prose.parts().map(|(text, is_code)| if is_code { Span::Code(text.into()) } else { Span::text(text) }).collect()
}

struct Writer<'a> {
    snapshot: &'a Snapshot,
    handout: Handout,
    /// Whether the next line may join the last block.
    is_continued: bool,
}

impl Writer<'_> {
    fn file<'f>(&mut self, file: FileId, faults: impl Iterator<Item = &'f Diagnostic>) {
        let (snapshot, text, mut faults) = (self.snapshot, self.snapshot.text(file).to_string(), faults.peekable());
        let mut end = 0;
        for id in snapshot.lines_in(file, 0..text.len()) {
            let (start, source) = snapshot.source(id);
            self.comments(&text[end..start], end > 0);
            end = start + source.len();
            self.source(&source);
            let mut is_sound = true;
            while let Some(fault) = faults.next_if(|fault| fault.place.range.start <= end) {
                let kind = if fault.code.severity() == Severity::Error { "Error" } else { "Warning" };
                self.handout.say(spans(&Prose::from(format!("{kind}: {}", fault.message.marked())).sentence()));
                is_sound = false;
            }
            if matches!(snapshot.corpus[id], Line::Check(_) | Line::Star(_)) {
                self.check(id, file, is_sound);
            }
        }
        self.comments(&text[end..], end > 0);
    }

    /// The lines between two statements. The first is the end of the line before, if there is one.
    fn comments(&mut self, text: &str, follows_statement: bool) {
        let mut is_in_paragraph = false;
        for range in syntax::lines(text).skip(usize::from(follows_statement)) {
            let comment = text[range].trim_start_matches('\u{feff}').trim().trim_start_matches('#').trim();
            match self.handout.blocks.last_mut() {
                _ if comment.is_empty() => {}
                Some(Block::Paragraph(spans)) if is_in_paragraph => spans.push(Span::Text(format!(" {comment}"))),
                _ => self.handout.say([Span::text(comment)]),
            }
            (is_in_paragraph, self.is_continued) = (!comment.is_empty(), false);
        }
    }

    fn source(&mut self, source: &str) {
        let lines = syntax::lines(source).map(|range| source[range].trim_start_matches('\u{feff}').replace('\t', "  "));
        match self.handout.blocks.last_mut() {
            Some(Block::Source(earlier)) if self.is_continued => earlier.extend(lines),
            _ => self.handout.blocks.push(Block::Source(lines.collect())),
        }
        self.is_continued = true;
    }

    fn check(&mut self, id: LineId, file: FileId, is_sound: bool) {
        let Some(((_, chart), question)) = self.snapshot.parsed(id).zip(self.snapshot.question_on(id)) else { return };
        let readings = weighing::readings(self.snapshot, &chart, question, DRAWN, Patience::Wait);
        if is_sound && let Err(Verdict::Rejected(reason)) = examine(self.snapshot, &chart, question) {
            self.handout
                .say(spans(&Prose::from(format!("not generated, as it should be: {}", reason.marked())).sentence()));
        }
        for (index, derivation) in readings.listed.iter().enumerate() {
            let caption = label(&readings, index).map(Span::Text).into_iter().collect();
            self.handout.blocks.push(Block::Figure(caption, picture(self.snapshot, derivation, file)));
        }
    }
}
