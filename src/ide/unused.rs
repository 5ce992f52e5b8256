//! The hint on a written assignment that no sentence can use, and the words for why a type is of no use.

use itertools::Itertools;

use super::diagnostic::Finding;
use super::prose::code;
use super::{Code, FileId, Project, Prose};
use crate::grammar::{Gap, TypeId, Usage, WordId};
use crate::learn::{Line, LineId};
use crate::syntax::NodeKind;

impl Project {
    /// The first `cap` hints, and how many more there are.
    pub(super) fn unused_assignments(&self, cap: usize) -> (Vec<Finding>, usize) {
        if self.corpus.assignments().is_empty() {
            return (Vec::new(), 0);
        }
        let gaps = Usage::new(self.grammar()).context_gaps();
        let (mut findings, mut more) = (Vec::new(), 0);
        for &id in self.corpus.assignments() {
            let Line::Assignment(entries) = &self.corpus[id] else { continue };
            let unused = (entries.iter().enumerate())
                .filter_map(|(index, &(word, written))| Some((index, self.unused_entry(word, written, &gaps)?)));
            let unused = unused.collect_vec().into_iter().unique_by(|&(_, (ty, _))| ty).collect_vec();
            let shown = unused.len().min(cap - findings.len());
            more += unused.len() - shown;
            if shown > 0 {
                findings.extend(self.hints_on(id, &unused[..shown]));
            }
        }
        (findings, more)
    }

    /// What learning made of a written type, and why no sentence uses that, if none does.
    fn unused_entry(&self, word: WordId, written: TypeId, gaps: &[Option<Gap>]) -> Option<(TypeId, Gap)> {
        let (grammar, corpus) = (self.grammar(), &self.corpus);
        let mut unused = grammar.entries(word).iter().filter_map(|&ty| Some((ty, gaps[ty.index()]?)));
        let entry = unused.find(|&(ty, _)| !corpus.is_room(written) && grammar.fits(ty, corpus.types(), written))?;
        // A sample that is not a sentence may be what the entry is for.
        let is_sentence = |&id: &LineId| corpus.sample(id).is_some_and(|sample| sample.is_sentence());
        corpus.uses(word).iter().all(is_sentence).then_some(entry)
    }

    /// A hint for each of these entries of an assignment, which are given by their index in it.
    fn hints_on(&self, id: LineId, unused: &[(usize, (TypeId, Gap))]) -> Vec<Finding> {
        let statement = self.sound_statement(id);
        // A type's node comes after those of its parts, so from the right it is met first.
        let nodes = statement.tree.nodes.iter().rev().take_while(|node| node.kind != NodeKind::Word);
        let mut types = nodes.map(|node| node.range()).dedup_by(|whole, part| whole.start <= part.start).collect_vec();
        types.reverse();
        let hint = |&(index, (ty, gap)): &(usize, (TypeId, Gap))| {
            let (written, why) = (code(self.printer(statement.file).brief(ty)), self.word_gap(ty, gap, statement.file));
            let message = format!("no sentence can use the type {written}: {}", why.marked());
            Finding::new(Code::Unused, statement.spot(types[index % types.len()].clone()), message)
        };
        unused.iter().map(hint).collect()
    }

    /// Why a type of the grammar has no phrase, or no context.
    pub fn word_gap(&self, ty: TypeId, gap: Gap, file: FileId) -> Prose {
        let printer = self.printer(file);
        let shown = |ty| code(printer.brief(ty));
        Prose::from(match gap {
            Gap::NeverGiven => "no word has it, or gives it once it has its arguments".into(),
            Gap::GiverStarves { functor, argument } => {
                format!(
                    "it would come of {}, and no phrase has the type {} that this takes",
                    shown(functor),
                    shown(argument)
                )
            }
            Gap::Starves { argument } => format!("it takes {}, and no phrase has that type", shown(argument)),
            Gap::DeadEnd { head, taker } => {
                let subject = if head == ty { "it".into() } else { format!("it gives {}, which", shown(head)) };
                let rest = match taker {
                    None => "is no type's argument".into(),
                    Some(taker) => {
                        format!("is the argument only of types that no sentence applies, such as {}", shown(taker))
                    }
                };
                format!("{subject} is not the goal {} and {rest}", shown(self.grammar().goal()))
            }
        })
    }
}
