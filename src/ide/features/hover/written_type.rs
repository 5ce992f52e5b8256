//! A type in words.

use itertools::Itertools;

use super::word::list_holders;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Type, TypeId, Types};
use crate::ide::features::actions::declarations::{repeated_variable, unused_generic};
use crate::ide::features::blocks::Block;
use crate::ide::project::statement::Statement;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::Patience;
use crate::ide::wording::types::{describe_type, quote_types, quote_types_in};
use crate::syntax::{NodeKind, Role, SyntaxNode, TextRange};

/// The name at this offset of the file, or the type whose slash or bracket is there, with its range in the statement.
pub fn show_type_at(snapshot: &Snapshot, statement: &Statement, offset: usize) -> Option<(TextRange, Vec<Block>)> {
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

    let (mut lowering, mut types) = (snapshot.lowering.clone(), snapshot.corpus.types().clone());
    let mut lower = |root: usize| {
        let parts = nodes[..=root].iter().rev().take_while(|node| node.range().start >= nodes[root].range().start);
        let parts = &nodes[root + 1 - parts.count()..=root];
        lowering.types(&mut types, statement.file, &statement.text, parts, Role::Check).ok()?.pop()
    };
    let (part, whole) = (lower(inner)?, lower(outer)?);
    let (printer, grammar) = (TypePrinter::new(&types, snapshot.notation(statement.file)), snapshot.grammar());
    let written = &statement.text[nodes[inner].range()];
    let mut blocks = vec![Block::sentence(match types[part] {
        Type::Wildcard
            if snapshot.corpus[statement.id].phrase().is_none() || snapshot.corpus.sample(statement.id).is_some() =>
        {
            format!("{} is a type for learning to find", code(written))
        }
        Type::Variable(_) => match grammar.types().ids().find(|&ty| grammar.fits(ty, &types, part)) {
            Some(ty) if snapshot.printer(statement.file).brief(ty) != written => {
                format!(
                    "{} is a variable, which learning made {}",
                    code(written),
                    quote_types(snapshot, &[ty], statement.file)
                )
            }
            _ => describe_type(snapshot, &types, &printer, part).marked().into(),
        },
        Type::Functor { .. } if is_atom(&nodes[inner]) => {
            format!(
                "{} stands for {}, which {}",
                code(written),
                code(printer.brief(part)),
                describe_type(snapshot, &types, &printer, part).marked()
            )
        }
        Type::Functor { .. } => {
            format!("{} {}", code(written), describe_type(snapshot, &types, &printer, part).marked())
        }
        _ => describe_type(snapshot, &types, &printer, part).marked().into(),
    })];
    if repeated_variable(statement, offset).is_some() {
        blocks.push(Block::sentence(format!(
            "it is one type, the same in every use of the word; for any type, afresh at each use, write {}",
            code(unused_generic(statement))
        )));
    }
    if whole != part {
        let reading = describe_type(snapshot, &types, &printer, whole);
        blocks.push(Block::sentence(format!("{} {}", code(&statement.text[nodes[outer].range()]), reading.marked())));
    }
    if types[part] == Type::Wildcard {
        blocks.extend(answers(snapshot, statement).map(|(answers, table)| {
            Block::sentence(format!(
                "here the phrase is {}",
                quote_types_in(snapshot, &table, &answers, statement.file)
            ))
        }));
    } else {
        let holders = list_holders(snapshot, Patience::Hurry, |_, ty| grammar.fits(ty, &types, part));
        blocks.extend(holders.map(|words| Block::sentence(format!("{} is the type of {words}", code(written)))));
    }
    Some((defined.unwrap_or(nodes[inner].range()), blocks))
}

/// The types with which the statement's phrase is generated, if it is, and their table.
pub fn answers(snapshot: &Snapshot, statement: &Statement) -> Option<(Vec<TypeId>, Types)> {
    let (_, chart) = snapshot.parsed(statement.id)?;
    (!chart.answers().is_empty()).then(|| (chart.answers().to_vec(), chart.table().clone()))
}
