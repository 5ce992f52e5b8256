//! Demands that no one type can meet.

use super::tuning::DEMAND_COMPARISON_STEPS;
pub use crate::corpus::DemandTable;
use crate::grammar::{Match, Type, TypeId, matches};

impl DemandTable {
    /// Whether no type meets both demands. Features are left to the unifier.
    pub fn exclude(&self, a: TypeId, b: TypeId) -> bool {
        let types = &self.types;
        let mut steps = 0;
        !matches((types, a), (types, b), |a, b| {
            steps += 1;
            let is_open = types[a] == Type::Wildcard || types[b] == Type::Wildcard;
            let is_alike = types.outline(a) == types.outline(b);
            if is_alike || is_open || steps > DEMAND_COMPARISON_STEPS { Match::Yes } else { Match::ByParts }
        })
    }
}
