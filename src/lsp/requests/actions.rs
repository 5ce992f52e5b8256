//! Code actions, which are tried off the worker thread, and the command that writes the grammar.

use std::io;
use std::path::{Path, PathBuf};

use ropey::Rope;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::replies::{document_edit, failure, workspace_edit};
use crate::budget::Monitor;
use crate::disk;
use crate::grammar::print;
use crate::ide;
use crate::ide::{Action, ActionKind, Proposals};
use crate::lsp::abilities::Abilities;
use crate::lsp::session::Session;
use crate::lsp::view::View;

pub const KINDS: [CodeActionKind; 3] =
    [CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE, CodeActionKind::SOURCE];
pub const WRITE_GRAMMAR: &str = "abgram.writeGrammar";

/// Actions that have yet to be tried, and the version of the document that they are for.
pub struct Offer {
    proposals: Proposals,
    recipient: Recipient,
    writes_grammar: bool,
}

struct Recipient {
    document: OptionalVersionedTextDocumentIdentifier,
    text: Rope,
    abilities: Abilities,
    diagnostics: Vec<Diagnostic>,
}

/// Stops the trials when their request is dropped.
struct Cancelling(Monitor);

impl Drop for Cancelling {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Offer {
    pub fn new(view: View, params: CodeActionParams) -> Self {
        let CodeActionContext { diagnostics, only, .. } = params.context;
        let [fixes, refactorings, source] = KINDS.map(|kind| {
            only.as_ref().is_none_or(|only| only.iter().any(|wanted| kind.as_str().starts_with(wanted.as_str())))
        });
        let abilities = view.session.abilities;
        let [fixes, refactorings] = [fixes, refactorings].map(|is_wanted| is_wanted && abilities.action_literals);
        let (document, text) = (view.versioned(view.uri.clone()), view.snapshot.text(view.file()).clone());
        let users = super::navigation::users(view).skip(1).map(|(user, _)| user.snapshot);
        Self {
            proposals: ide::propose(view.snapshot, view.offsets(params.range), fixes, refactorings).with_users(users),
            recipient: Recipient { document, text, abilities, diagnostics },
            writes_grammar: source && view.snapshot.path(view.file()).has_root() && !view.snapshot.is_searching(),
        }
    }

    pub async fn try_out(self) -> Result<CodeActionResponse> {
        let Self { proposals, recipient, writes_grammar } = self;
        let cancelling = Cancelling(Monitor::default());
        let monitor = cancelling.0.clone();
        let actions = tokio::task::spawn_blocking(move || proposals.try_out(&monitor));
        let actions = actions.await.map_err(|_| Error::internal_error())?;
        let mut actions: Vec<CodeAction> = actions.into_iter().map(|action| recipient.convert(action)).collect();
        if let Some(first) = actions.first_mut().filter(|first| first.kind == Some(CodeActionKind::QUICKFIX)) {
            first.is_preferred = recipient.abilities.preferred_actions.then_some(true);
        }
        let title = String::from("Write the learned grammar to a new file");
        let arguments = vec![recipient.document.uri.as_str().into()];
        let command = Command::new(title.clone(), WRITE_GRAMMAR.into(), Some(arguments));
        let writing = writes_grammar.then(|| match recipient.abilities.action_literals {
            true => {
                CodeAction { title, kind: Some(CodeActionKind::SOURCE), command: Some(command), ..Default::default() }
                    .into()
            }
            false => command.into(),
        });
        Ok(actions.into_iter().map(Into::into).chain(writing).collect())
    }
}

impl Recipient {
    fn convert(&self, action: Action) -> CodeAction {
        let edit = document_edit(self.abilities.encoding, self.document.clone(), &self.text, action.edits);
        let edit = workspace_edit([edit], self.abilities.versioned_edits);
        let (kind, diagnostics) = match action.kind {
            ActionKind::Refactor => (CodeActionKind::REFACTOR_REWRITE, None),
            ActionKind::Fix(code, start) => {
                let (code, line) = (NumberOrString::String(code.name().into()), self.text.byte_to_line(start) as u32);
                let is_fixed =
                    |other: &&Diagnostic| other.code.as_ref() == Some(&code) && other.range.start.line == line;
                (CodeActionKind::QUICKFIX, Some(self.diagnostics.iter().filter(is_fixed).cloned().collect()))
            }
        };
        CodeAction { title: action.title, kind: Some(kind), diagnostics, edit: Some(edit), ..Default::default() }
    }
}

/// Writes the grammar of the document that is the command's argument, and gives the URI of the new file.
pub fn execute(session: &Session, params: ExecuteCommandParams) -> Result<LSPAny> {
    let uri = params.arguments.first().and_then(|uri| uri.as_str()?.parse::<Uri>().ok());
    let view = uri.filter(|_| params.command == WRITE_GRAMMAR).and_then(|uri| session.view(&uri));
    let view = view.ok_or_else(|| {
        Error::invalid_params(format!("the command is `{WRITE_GRAMMAR}`, with the URI of an open document"))
    })?;
    let (snapshot, corpus) = (view.snapshot, view.snapshot.path(view.file()));
    if !corpus.has_root() || snapshot.is_searching() {
        return Err(failure("the grammar can be written once the document is saved and no search is running"));
    }
    if let Some(error) = ide::first_error(snapshot) {
        return Err(failure(format!("the grammar was not written, as it would be partial. There is an {error}")));
    }
    let path = write_beside(corpus, &print::grammar(snapshot.grammar(), snapshot.notation(view.file())))
        .map_err(|error| failure(format!("cannot write the grammar beside {}: {error}", corpus.display())))?;
    let uri = Uri::from_file_path(&path).ok_or_else(Error::internal_error)?;
    if session.abilities.shows_documents {
        let params = ShowDocumentParams { uri: uri.clone(), external: None, take_focus: Some(true), selection: None };
        session.outbox.request::<request::ShowDocument>(params);
    } else {
        let message = format!("The grammar is in {}", path.display());
        session.outbox.notify::<notification::ShowMessage>(ShowMessageParams { typ: MessageType::INFO, message });
    }
    Ok(uri.as_str().into())
}

/// `corpus.grammar.abg`, or `corpus.grammar-2.abg` and so on: no file is overwritten.
fn write_beside(corpus: &Path, grammar: &str) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path =
            corpus.with_extension(if number == 1 { "grammar.abg".into() } else { format!("grammar-{number}.abg") });
        match disk::create_file(&path, grammar) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            written => return written.map(|()| path),
        }
    }
}
