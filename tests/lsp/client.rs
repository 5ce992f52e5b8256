//! A small client. It is strict: a byte outside a frame, or a second reply, fails the test.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub const BINARY: &str = env!("CARGO_BIN_EXE_abgram");
pub const URI: &str = "untitled:corpus";
/// Only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

const METHODS: [&str; 21] = [
    "textDocument/hover",
    "textDocument/codeAction",
    "textDocument/inlayHint",
    "textDocument/semanticTokens/full",
    "textDocument/semanticTokens/range",
    "textDocument/codeLens",
    "textDocument/definition",
    "textDocument/references",
    "textDocument/documentHighlight",
    "textDocument/prepareRename",
    "textDocument/rename",
    "textDocument/documentSymbol",
    "textDocument/selectionRange",
    "textDocument/foldingRange",
    "textDocument/documentLink",
    "textDocument/completion",
    "textDocument/formatting",
    "textDocument/diagnostic",
    "workspace/symbol",
    "abgram/lexicon",
    "abgram/derivation",
];

pub struct Client {
    child: Child,
    input: Option<ChildStdin>,
    incoming: Receiver<Result<Value, String>>,
    last_id: i64,
    replies: HashMap<i64, Value>,
    /// Every notification and request that the server has sent.
    pub heard: Vec<Value>,
    /// Whether the server's requests are answered.
    pub answers: bool,
    /// The result of `initialize`.
    pub offer: Value,
    /// The version and text of each open document, as far as whole texts were sent.
    documents: HashMap<String, (i64, String)>,
}

/// What a rich editor offers, with columns in UTF-16.
pub fn full_capabilities() -> Value {
    let refresh = json!({"refreshSupport": true});
    json!({
        "textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "publishDiagnostics": {"relatedInformation": true},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}, "isPreferredSupport": true},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
            "rename": {"prepareSupport": true},
        },
        "workspace": {
            "applyEdit": true,
            "workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]},
            "inlayHint": refresh, "semanticTokens": refresh, "codeLens": refresh,
            "didChangeWatchedFiles": {"dynamicRegistration": true},
        },
        "window": {"workDoneProgress": true},
        "experimental": {"abgramStatus": true},
    })
}

impl Client {
    pub fn spawn(arguments: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, incoming) = mpsc::channel();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || while read_frame(&mut output).is_some_and(|frame| sender.send(frame).is_ok()) {});
        let input = child.stdin.take();
        let (replies, heard, offer, documents) = Default::default();
        Self { child, input, incoming, last_id: 0, replies, heard, answers: true, offer, documents }
    }

    pub fn with(capabilities: Value) -> Self {
        let mut client = Self::spawn(&["lsp"]);
        client.offer = client.request("initialize", json!({"rootUri": null, "capabilities": capabilities}));
        client.notify("initialized", json!({}));
        client
    }

    pub fn full() -> Self {
        Self::with(full_capabilities())
    }

    /// A rich client with this text open as [`URI`].
    pub fn editing(text: &str) -> Self {
        let mut client = Self::full();
        client.open(URI, text);
        client
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.input.as_mut().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// Sends a request, and gives its id.
    pub fn ask(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    /// The whole reply, be it a result or an error.
    pub fn reply(&mut self, id: i64) -> Value {
        self.until(|client| client.replies.get(&id).cloned())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let reply = self.reply(id);
        reply.get("result").unwrap_or_else(|| panic!("{method} failed: {reply}")).clone()
    }

    /// Reads messages until `found` gives something.
    pub fn until<T>(&mut self, found: impl Fn(&Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(value) = found(self) {
                return value;
            }
            assert!(self.receive(deadline), "the server ended");
        }
    }

    /// Takes in one message, unless the output has ended.
    fn receive(&mut self, deadline: Instant) -> bool {
        let message = match self.incoming.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(frame) => frame.unwrap(),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("the server fell silent after {:?}", self.heard.last()),
        };
        match (message.get("method"), message.get("id")) {
            (None, id) => {
                let earlier = self.replies.insert(id.and_then(Value::as_i64).unwrap(), message);
                assert_eq!(earlier, None, "a request was answered twice");
            }
            (Some(_), id) => {
                if let Some(id) = id.filter(|_| self.answers) {
                    self.send(json!({"id": id, "result": null}));
                }
                self.heard.push(message);
            }
        }
        true
    }

    /// The parameters of each message of this method so far.
    pub fn heard_of<'a>(&'a self, method: &'a str) -> impl DoubleEndedIterator<Item = &'a Value> {
        self.heard.iter().filter(move |message| message["method"] == method).map(|message| &message["params"])
    }

    pub fn published<'a>(&'a self, uri: &'a str) -> impl DoubleEndedIterator<Item = &'a Value> {
        self.heard_of("textDocument/publishDiagnostics").filter(move |params| params["uri"] == uri)
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.documents.insert(uri.into(), (1, text.into()));
        let document = json!({"uri": uri, "languageId": "abgram", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, uri: &str, changes: Value) {
        let version = &mut self.documents.get_mut(uri).unwrap().0;
        *version += 1;
        let document = json!({"uri": uri, "version": *version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    }

    pub fn set_text(&mut self, uri: &str, text: &str) {
        self.documents.get_mut(uri).unwrap().1 = text.into();
        self.change(uri, json!([{"text": text}]));
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    }

    /// The diagnostics of the document's present version, once any search has ended.
    pub fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        self.diagnostics_when(uri, |_| true)
    }

    /// The same, once they are as wanted: a change to another file brings no new version.
    pub fn diagnostics_when(&mut self, uri: &str, wanted: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        let version = self.documents[uri].0;
        self.until(|client| {
            let status = client.heard_of("abgram/status").rfind(|status| status["uri"] == uri);
            if status.is_some_and(|status| status["searching"] == true) {
                return None;
            }
            let last = client.published(uri).next_back().filter(|params| params["version"] == version)?;
            last["diagnostics"].as_array().filter(|list| wanted(list)).cloned()
        })
    }

    /// The code and the line, from 0, of each error, warning and note of a collapse.
    pub fn faults(&mut self, uri: &str) -> Vec<(String, u64)> {
        let all = self.diagnostics(uri);
        let faults = all
            .iter()
            .filter(|diagnostic| diagnostic["severity"].as_u64() <= Some(2) || diagnostic["code"] == "collapse");
        faults.map(|fault| (text(&fault["code"]).into(), fault["range"]["start"]["line"].as_u64().unwrap())).collect()
    }

    pub fn request_at(&mut self, method: &str, uri: &str, line: u64, character: u64) -> Value {
        self.request(method, at(uri, line, character))
    }

    pub fn hover(&mut self, uri: &str, line: u64, character: u64) -> Value {
        self.request_at("textDocument/hover", uri, line, character)
    }

    pub fn hover_text(&mut self, uri: &str, line: u64, character: u64) -> String {
        text(&self.hover(uri, line, character)["contents"]["value"]).into()
    }

    /// A request about a whole document.
    pub fn request_of(&mut self, method: &str, uri: &str) -> Value {
        self.request(method, about(uri, 0, 0))
    }

    /// The reply to every request that can be made of a place in a document.
    pub fn ask_everything(&mut self, uri: &str, line: u64, character: u64) -> Vec<(&'static str, Value)> {
        let ids = METHODS.map(|method| (method, self.ask(method, about(uri, line, character))));
        let outcome = |(method, id)| {
            let mut reply = self.reply(id);
            assert!(reply["error"].is_null() || reply["error"]["code"] == -32803, "{method}: {reply}");
            (method, json!([reply["result"].take(), reply["error"].take()]))
        };
        ids.map(outcome).into()
    }

    pub fn actions(&mut self, uri: &str, cursor: (u64, u64)) -> Vec<Value> {
        let params =
            json!({"textDocument": {"uri": uri}, "range": range(cursor, cursor), "context": {"diagnostics": []}});
        items(&self.request("textDocument/codeAction", params)).cloned().collect()
    }

    /// Applies the first action at the cursor whose title starts so.
    #[track_caller]
    pub fn choose(&mut self, cursor: (u64, u64), title: &str) {
        let actions = self.actions(URI, cursor);
        let titles: Vec<&str> = actions.iter().map(|action| text(&action["title"])).collect();
        let chosen = titles.iter().position(|own| own.starts_with(title));
        let chosen = chosen.unwrap_or_else(|| panic!("no {title:?} among {titles:?} in:\n{}", self.source()));
        self.set_text(URI, &applied(self.source(), &actions[chosen]["edit"]["documentChanges"][0]["edits"]));
    }

    /// The text of [`URI`].
    pub fn source(&self) -> &str {
        &self.documents[URI].1
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Reads all that is left, and waits for the process to end.
    pub fn exit_code(&mut self) -> Option<i32> {
        self.answers = false;
        let deadline = Instant::now() + PATIENCE;
        while self.receive(deadline) {}
        self.child.wait().unwrap().code()
    }

    pub fn shut_down(&mut self) {
        self.request("shutdown", Value::Null);
        self.send(json!({"method": "exit"}));
        assert_eq!(self.exit_code(), Some(0));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read_frame(output: &mut impl BufRead) -> Option<Result<Value, String>> {
    let mut header = String::new();
    for _ in 0..2 {
        output.read_line(&mut header).ok()?;
    }
    let length = header.strip_prefix("Content-Length: ").and_then(|rest| rest.strip_suffix("\r\n\r\n")?.parse().ok());
    let Some(length) = length else { return (!header.is_empty()).then(|| Err(format!("stray output: {header:?}"))) };
    Some(serde_json::from_reader(output.take(length)).map_err(|error| error.to_string()))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

pub fn at(uri: &str, line: u64, character: u64) -> Value {
    json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}})
}

/// Parameters that suit every request about a place, and ask for all lines from there on.
pub fn about(uri: &str, line: u64, character: u64) -> Value {
    let mut params = at(uri, line, character);
    params["positions"] = json!([params["position"]]);
    params["range"] = range((line, character), (1 << 20, 0));
    params["context"] = json!({"diagnostics": [], "includeDeclaration": true, "triggerKind": 1});
    params["options"] = json!({"tabSize": 2, "insertSpaces": true});
    (params["newName"], params["query"]) = ("renamed".into(), "".into());
    params
}

pub fn range(start: (u64, u64), end: (u64, u64)) -> Value {
    json!({"start": {"line": start.0, "character": start.1}, "end": {"line": end.0, "character": end.1}})
}

pub fn edit(start: (u64, u64), end: (u64, u64), text: &str) -> Value {
    json!({"range": range(start, end), "text": text})
}

pub fn uri_of(path: &Path) -> String {
    tower_lsp_server::ls_types::Uri::from_file_path(path).unwrap().as_str().into()
}

/// A temporary folder, and its path without links.
pub fn folder() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap();
    (folder, path)
}

/// The line and column of an offset, counted on a plain string. `width` gives a character's columns.
pub fn position(text: &str, offset: usize, width: fn(char) -> usize) -> (u64, u64) {
    let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    let column: usize = before.rsplit('\n').next().unwrap().chars().map(width).sum();
    (before.matches('\n').count() as u64, column as u64)
}

/// The text after some edits, whose columns are in UTF-16.
pub fn applied(before: &str, edits: &Value) -> String {
    let rope = ropey::Rope::from_str(before);
    let offset = |position: &Value| {
        let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        rope.char_to_byte(rope.line_to_char(line) + rope.get_line(line).map_or(0, |line| line.utf16_cu_to_char(column)))
    };
    let mut edits: Vec<&Value> = edits.as_array().unwrap().iter().collect();
    edits.sort_by_key(|edit| offset(&edit["range"]["start"]));
    let mut after = before.to_owned();
    for edit in edits.into_iter().rev() {
        after.replace_range(offset(&edit["range"]["start"])..offset(&edit["range"]["end"]), text(&edit["newText"]));
    }
    after
}

/// A text without its `$0`, and the position of that.
pub fn unmarked(marked: &str) -> (String, (u64, u64)) {
    (marked.replace("$0", ""), position(marked, marked.find("$0").unwrap(), char::len_utf16))
}

/// The line, and the first and last column, of a range within one line.
pub fn span(range: &Value) -> [u64; 3] {
    [&range["start"]["line"], &range["start"]["character"], &range["end"]["character"]].map(|n| n.as_u64().unwrap())
}

#[track_caller]
pub fn items(value: &Value) -> std::slice::Iter<'_, Value> {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list")).iter()
}
