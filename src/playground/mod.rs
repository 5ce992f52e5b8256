//! The playground's engine: one text, and answers about it in JSON. It is to `editors/web` what `lsp` is to an editor,
//! and `editors/web/src/engine/protocol.ts` has the same messages in TypeScript. None of it is stable.
//!
//! It has no thread of its own. Only [`Request::Learn`] and [`Request::Review`] do the slow work of learning, so a page
//! keeps one session for those and another for questions.

mod answers;
mod files;
mod positions;
mod session;

pub use files::read_file;
pub use session::{Request, Session};
