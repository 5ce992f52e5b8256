//! Keys of features. They decide which weights collide, so they must be the same on every platform.

pub type Key = u64;

/// 2⁶⁴ over the golden ratio, which spreads small differences over the high bits.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

pub fn join(first: Key, second: Key) -> Key {
    (first.rotate_left(29) ^ second).wrapping_add(1).wrapping_mul(SPREAD)
}

pub fn key(parts: impl IntoIterator<Item = Key>) -> Key {
    parts.into_iter().fold(SPREAD, join)
}

pub fn text_key(text: impl IntoIterator<Item = char>) -> Key {
    key(text.into_iter().map(Key::from))
}

/// A number below `bound` that looks random.
pub fn draw(key: Key, bound: usize) -> usize {
    (((join(key, key) >> 32) * bound as u64) >> 32) as usize
}
