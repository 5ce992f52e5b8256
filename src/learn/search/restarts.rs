//! How long to try before starting again.

/// Term `index` of 1, 1, 2, 1, 1, 2, 4, …: restarts of these lengths are never far from the best fixed length.
pub fn luby(index: u64) -> u64 {
    let mut position = index + 1;
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}
