//! Hovers, which `abgram explain` prints too. `statement` finds what is under the cursor.

mod doubt;
pub mod left_out;
pub mod original;
pub mod statement;
pub mod word;
pub mod written_type;
