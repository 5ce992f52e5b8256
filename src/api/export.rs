//! The grammar, or its derivations, for other programs.

use super::{Document, Error, Grammar, Note};
use crate::formats::cfg::{self, Form};
use crate::formats::export::{self, Exported};
use crate::formats::handout::Handout;
use crate::grammar;
use crate::ide;
use crate::parse::Senses;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A lexicon for NLTK's CCG parser.
    Nltk,
    /// A context-free grammar with the same strings in Chomsky normal form, as NLTK reads them.
    Cfg,
    /// The same with fewer and longer rules.
    SmallCfg,
    Json,
    Tsv,
    /// The lexicon as a document.
    Latex,
    /// The same as a web page.
    Html,
    /// The whole file as a document, each check with its derivations.
    WholeLatex,
    /// The same as a web page.
    WholeHtml,
    /// A derivation of each sample or, if there are none, of each check.
    Auto,
}

impl ExportFormat {
    /// The format as `--small` and `--whole` change it.
    pub fn variant(self, small: bool, whole: bool) -> Result<Self, Error> {
        match (self, small, whole) {
            (format, false, false) => Ok(format),
            (Self::Cfg, true, false) => Ok(Self::SmallCfg),
            (Self::Latex, false, true) => Ok(Self::WholeLatex),
            (Self::Html, false, true) => Ok(Self::WholeHtml),
            (Self::Cfg, ..) | (_, false, true) => {
                Err(Error::Invalid("`--whole` goes with `--to latex` and `--to html` only".into()))
            }
            _ => Err(Error::Invalid("`--small` goes with `--to cfg` only".into())),
        }
    }
}

impl Grammar {
    /// The notes name what the format cannot hold.
    pub fn export(&self, format: ExportFormat) -> Result<Document, Error> {
        self.export_part(self.learned(), format)
    }

    /// `grammar` has some or all of the learned entries.
    pub(super) fn export_part(&self, grammar: &grammar::Grammar, format: ExportFormat) -> Result<Document, Error> {
        let notation = self.corpus.notation();
        let whole = |text| Exported { text, omissions: Vec::new() };
        let lexicon = || Handout { title: "Lexicon".into(), blocks: export::lexicon(grammar, notation).into() };
        let context_free = |form| {
            self.refuse_rules("a context-free grammar")?;
            let rules = cfg::write(self.plain()?, form, notation)
                .map_err(|why| Error::Invalid(format!("cannot write the context-free grammar: {why}")))?;
            let heading =
                self.describe_expansion().map(|it| format!("# Here {}.\n", it.replace(char::is_control, " ")));
            Ok::<_, Error>(heading.unwrap_or_default() + &rules)
        };
        let Exported { text, omissions } = match format {
            ExportFormat::Nltk => export::nltk(grammar),
            ExportFormat::Cfg => whole(context_free(Form::Chomsky)?),
            ExportFormat::SmallCfg => whole(context_free(Form::Small)?),
            ExportFormat::Json => whole(export::json(grammar, notation, &self.snapshot().get())),
            ExportFormat::Tsv => whole(export::tsv(grammar, notation, &self.snapshot().get())),
            ExportFormat::Latex => whole(lexicon().latex()),
            ExportFormat::Html => whole(lexicon().html()),
            ExportFormat::WholeLatex => whole(ide::document(self.snapshot()).latex()),
            ExportFormat::WholeHtml => whole(ide::document(self.snapshot()).html()),
            ExportFormat::Auto => self.derivations(grammar),
        };
        let notes = omissions.iter().map(|omission| Note::warning(format!("warning: left out {omission}"))).collect();
        Ok(Document { text, notes })
    }

    fn derivations(&self, grammar: &grammar::Grammar) -> Exported {
        let (snapshot, corpus) = (self.snapshot(), self.snapshot().corpus());
        let (lines, senses) = match corpus.sample_count() {
            0 => (corpus.checks().to_vec(), Senses::Any),
            _ => (corpus.samples().map(|(id, _)| id).collect(), Senses::Exact),
        };
        let phrases = lines.into_iter().filter_map(|id| {
            let (file, line) = snapshot.line_number(id);
            Some((format!("{}:{line}", snapshot.path(file).display()), corpus[id].phrase()?))
        });
        export::auto(grammar, phrases, senses, corpus.types())
    }
}
