//! A type in words.

use itertools::Itertools;

use super::lower::Lowering;
use super::prose::code;
use super::statement::Statement;
use super::{Block, Project, Prose};
use crate::grammar::print::TypePrinter;
use crate::grammar::{Type, TypeId, Types};
use crate::syntax::{NodeKind, Role, SyntaxNode, TextRange};

/// How many of a functor's arguments are read out.
const ARGUMENTS: usize = 5;

impl Project {
    /// "takes `np` on its right, then `np` on its left, and gives `t`".
    pub(super) fn word_reading(&self, types: &Types, printer: &TypePrinter, ty: TypeId) -> Prose {
        let (mut rest, mut arguments) = (ty, Vec::new());
        while let Type::Functor { slash, result, argument } = types[rest]
            && arguments.len() < ARGUMENTS
        {
            arguments.push(format!("{} on its {}", code(printer.brief(argument)), slash.side()));
            rest = result;
        }
        let is_goal =
            self.grammar().fits(self.grammar().goal(), types, rest) && matches!(types[rest], Type::Constant(_));
        let result = format!("{}{}", if is_goal { "a sentence, " } else { "" }, code(printer.brief(rest)));
        Prose::from(match types[ty] {
            Type::Functor { .. } => {
                format!(
                    "takes {}{} and gives {result}",
                    arguments.join(", then "),
                    if arguments.len() > 1 { "," } else { "" }
                )
            }
            Type::Constant(_) if is_goal => format!("{} is the goal: the type of a sentence", code(printer.brief(ty))),
            Type::Constant(_) => format!("{result} is a primitive type, which takes no argument"),
            Type::Variable(_) => format!("{result} is a variable: a kind of phrase that no line has named"),
            Type::Wildcard => format!("{result} stands for any type"),
        })
    }

    /// What gives the project's types their meaning, in a copy that can be added to.
    pub(super) fn scratch_lowering(&self) -> (Lowering, Types) {
        let mut lowering = Lowering::default();
        (lowering.scopes, lowering.main) = (self.lowering.scopes.clone(), self.lowering.main);
        (lowering, self.corpus.types().clone())
    }

    /// The name at this offset of the file, or the type whose slash or bracket is there, with its range in the statement.
    pub(super) fn show_type_at(&self, statement: &Statement, offset: usize) -> Option<(TextRange, Vec<Block>)> {
        let (nodes, at) = (&statement.tree.nodes, offset.checked_sub(statement.start)?);
        let is_atom = |node: &SyntaxNode| matches!(node.kind, NodeKind::Name | NodeKind::Underscore);
        let is_type = |index: usize| {
            let inner = nodes[..=index].iter().rfind(|node| node.kind != NodeKind::Group);
            inner.is_some_and(|node| is_atom(node) || matches!(node.kind, NodeKind::Chain(_)))
        };
        let covering =
            |at: usize| (0..nodes.len()).filter(move |&index| nodes[index].range().contains(&at) && is_type(index));
        let is_at_end = at == statement.tree.range.end && at > 0;
        let defined = statement.abbreviation().filter(|name| name.contains(&at));
        let (inner, outer) = match &defined {
            Some(_) => (nodes.len() - 1, nodes.len() - 1),
            None => covering(at - usize::from(is_at_end)).minmax().into_option()?,
        };

        let (mut lowering, mut types) = self.scratch_lowering();
        let mut lower = |root: usize| {
            let parts = nodes[..=root].iter().rev().take_while(|node| node.range().start >= nodes[root].range().start);
            let parts = &nodes[root + 1 - parts.count()..=root];
            lowering.types(&mut types, statement.file, &statement.text, parts, Role::Check).ok()?.pop()
        };
        let (part, whole) = (lower(inner)?, lower(outer)?);
        let (printer, grammar) = (TypePrinter::new(&types, self.notation(statement.file)), self.grammar());
        let written = &statement.text[nodes[inner].range()];
        let mut blocks = vec![Block::sentence(match types[part] {
            Type::Wildcard
                if self.corpus[statement.id].phrase().is_none() || self.corpus.sample(statement.id).is_some() =>
            {
                format!("{} is a type for learning to find", code(written))
            }
            Type::Variable(_) => match grammar.types().ids().find(|&ty| grammar.fits(ty, &types, part)) {
                Some(ty) if self.printer(statement.file).brief(ty) != written => {
                    format!(
                        "{} is a variable, which learning made {}",
                        code(written),
                        self.word_types(&[ty], statement.file)
                    )
                }
                _ => self.word_reading(&types, &printer, part).marked().into(),
            },
            Type::Functor { .. } if is_atom(&nodes[inner]) => {
                format!(
                    "{} stands for {}, which {}",
                    code(written),
                    code(printer.brief(part)),
                    self.word_reading(&types, &printer, part).marked()
                )
            }
            Type::Functor { .. } => format!("{} {}", code(written), self.word_reading(&types, &printer, part).marked()),
            _ => self.word_reading(&types, &printer, part).marked().into(),
        })];
        if whole != part {
            let reading = self.word_reading(&types, &printer, whole);
            blocks.push(Block::sentence(format!(
                "{} {}",
                code(&statement.text[nodes[outer].range()]),
                reading.marked()
            )));
        }
        if types[part] == Type::Wildcard {
            blocks.extend(self.answers(statement).map(|answers| {
                Block::sentence(format!("here the phrase is {}", self.word_types(&answers, statement.file)))
            }));
        } else {
            let holders = self.word_holders(|_, ty| grammar.fits(ty, &types, part));
            blocks.extend(holders.map(|words| Block::sentence(format!("{} is the type of {words}", code(written)))));
        }
        Some((defined.unwrap_or(nodes[inner].range()), blocks))
    }

    /// The types with which the statement's phrase is generated, if it is.
    pub(super) fn answers(&self, statement: &Statement) -> Option<Vec<TypeId>> {
        Some(self.parsed(statement.id)?.1.answers().to_vec()).filter(|answers| !answers.is_empty())
    }
}
