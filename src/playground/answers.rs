//! The features of `ide` in the page's terms.

use ropey::Rope;
use serde::Serialize;

use super::positions::{self, Change, Range, Span};
use crate::Monitor;
use crate::ide::{self, ActionKind, FileId, Location, Prose, Snapshot, TokenKind};
use crate::syntax::{self, Edit, TextRange};

/// The most diagnostics that the page shows.
const CAP: usize = 500;

/// A snapshot of the one text.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    snapshot: &'a Snapshot,
    file: FileId,
    text: &'a Rope,
}

/// Our own words and the user's by turns, so that neither is ever read as markup.
type Parts = Vec<String>;

fn parts(prose: &Prose) -> Parts {
    prose.parts().map(|(text, _)| text.into()).collect()
}

#[derive(Serialize)]
pub struct Report {
    summary: String,
    score: Option<Score>,
    searching: bool,
    pending: bool,
    diagnostics: Vec<Diagnostic>,
    omitted: usize,
    marks: Marks,
}

#[derive(Serialize)]
struct Score {
    text: String,
    failing: Option<usize>,
}

#[derive(Serialize)]
struct Diagnostic {
    #[serde(flatten)]
    remark: Remark,
    severity: &'static str,
    code: &'static str,
    related: Vec<Remark>,
}

#[derive(Serialize)]
pub struct Remark {
    #[serde(flatten)]
    span: Span,
    message: Parts,
}

#[derive(Serialize)]
pub struct Marks {
    tokens: Vec<(Span, &'static str)>,
    hints: Vec<(usize, String)>,
}

#[derive(Serialize)]
pub struct Hover {
    #[serde(flatten)]
    span: Span,
    blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Block {
    Code(String),
    Picture(String),
    Paragraph(Parts),
    Links(Vec<Remark>),
}

#[derive(Serialize)]
pub struct Completions {
    #[serde(flatten)]
    span: Span,
    options: Vec<Completion>,
}

#[derive(Serialize)]
struct Completion {
    label: String,
    detail: String,
}

#[derive(Serialize)]
pub struct Action {
    title: String,
    /// The code of the diagnostic that it removes.
    fixes: Option<&'static str>,
    changes: Vec<Change>,
}

#[derive(Serialize)]
pub struct Place {
    range: Range,
}

impl<'a> Page<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let file = snapshot.main_file();
        Self { snapshot, file, text: snapshot.text(file) }
    }

    pub fn report(self, visible: Span) -> Report {
        let screen = Location { file: self.file, range: visible.bytes(self.text) };
        let focus = ide::Focus { edits: Vec::new(), screens: vec![screen] };
        let (diagnostics, omitted) = ide::editor_diagnostics(self.snapshot, CAP, &focus);
        let convert = |diagnostic: &ide::Diagnostic| Diagnostic {
            remark: self.remark(&diagnostic.place, &diagnostic.message),
            severity: diagnostic.code.severity().name(),
            code: diagnostic.code.name(),
            related: diagnostic.related.iter().map(|related| self.remark(&related.place, &related.message)).collect(),
        };
        let score = |tally: ide::Tally| Score {
            text: tally.to_string(),
            failing: tally.holding.map(|holding| tally.checks - holding),
        };
        Report {
            summary: ide::summary_of_learning(self.snapshot),
            score: ide::tally(self.snapshot).map(score),
            searching: self.snapshot.is_searching(),
            pending: ide::needs_review(self.snapshot),
            diagnostics: diagnostics.iter().map(convert).collect(),
            omitted: omitted.graver,
            marks: self.marks(visible),
        }
    }

    pub fn marks(self, visible: Span) -> Marks {
        let tokens = ide::tokens(self.snapshot, self.file, visible.bytes(self.text));
        let hints = ide::hints(self.snapshot, self.file, visible.bytes(self.text));
        Marks {
            tokens: tokens.iter().map(|(range, kind)| (self.span(range), token_name(*kind))).collect(),
            hints: hints.into_iter().map(|hint| (positions::offset(self.text, hint.offset), hint.label)).collect(),
        }
    }

    pub fn hover(self, at: usize) -> Option<Hover> {
        let hover = ide::hover(self.snapshot, self.file, self.byte(at))?;
        let convert = |block| match block {
            ide::Block::Code(text) => Block::Code(text),
            ide::Block::Picture(text) => Block::Picture(text),
            ide::Block::Paragraph(prose) => Block::Paragraph(parts(&prose)),
            ide::Block::Links(links) => Block::Links(links.iter().map(|(to, prose)| self.remark(to, prose)).collect()),
        };
        Some(Hover { span: self.span(&hover.range), blocks: hover.blocks.into_iter().map(convert).collect() })
    }

    pub fn completions(self, at: usize) -> Option<Completions> {
        let (range, completions) = ide::completions(self.snapshot, self.file, self.byte(at))?;
        let options = completions.into_iter().map(|it| Completion { label: it.text, detail: it.detail });
        Some(Completions { span: self.span(&range), options: options.collect() })
    }

    pub fn actions(self, span: Span, wants_refactorings: bool, monitor: &Monitor) -> Vec<Action> {
        let convert = |action: ide::Action| Action {
            title: action.title,
            fixes: match action.kind {
                ActionKind::Fix(code, _) => Some(code.name()),
                ActionKind::Refactor => None,
            },
            changes: self.changes(action.edits),
        };
        let proposals = ide::propose(self.snapshot, span.bytes(self.text), true, wants_refactorings);
        proposals.try_out(monitor).into_iter().map(convert).collect()
    }

    pub fn renamed(self, at: usize) -> Option<Span> {
        ide::renamed_range(self.snapshot, self.file, self.byte(at)).map(|range| self.span(&range))
    }

    pub fn rename(self, at: usize, name: &str) -> Result<Vec<Change>, String> {
        let files = ide::rename(self.snapshot, self.file, self.byte(at), name, &[]).map_err(|why| why.label())?;
        Ok(self.changes(files.into_iter().flat_map(|file| file.edits)))
    }

    pub fn format(self) -> Vec<Change> {
        self.changes(syntax::format(&String::from(self.text)))
    }

    pub fn lexicon(self, selection: &ide::Selection) -> ide::LexiconView<Place> {
        let place = |location: &Location| Place { range: Range::new(self.text, &location.range) };
        ide::lexicon_view(self.snapshot, self.file, selection, place)
    }

    pub fn derivation(self, at: usize, reading: usize) -> Option<ide::DerivationView<Range>> {
        ide::derivation_view(self.snapshot, self.file, self.byte(at), reading, |bytes| Range::new(self.text, &bytes))
    }

    fn changes(self, edits: impl IntoIterator<Item = Edit>) -> Vec<Change> {
        edits.into_iter().map(|edit| Change { span: self.span(&edit.range), insert: edit.text }).collect()
    }

    fn remark(self, location: &Location, message: &Prose) -> Remark {
        Remark { span: self.span(&location.range), message: parts(message) }
    }

    fn span(self, bytes: &TextRange) -> Span {
        Span::new(self.text, bytes)
    }

    fn byte(self, offset: usize) -> usize {
        positions::byte(self.text, offset)
    }
}

fn token_name(kind: TokenKind) -> &'static str {
    match kind {
        TokenKind::Functor => "functor",
        TokenKind::Word => "word",
        TokenKind::Sense => "sense",
        TokenKind::Constant => "constant",
        TokenKind::Variable => "variable",
        TokenKind::Abbreviation => "abbreviation",
        TokenKind::Operator => "operator",
        TokenKind::Keyword => "keyword",
        TokenKind::Value => "value",
        TokenKind::Comment => "comment",
    }
}
