//! A stopwatch on the language server. It stops when the last byte of an answer is read, before that is parsed.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Bench;
use crate::process::proc_field;

pub const URI: &str = "untitled:corpus";

/// A server with one open document.
pub struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
    /// Set unless processor time is counted.
    started: Option<Instant>,
    version: u64,
    pub diagnostics: Vec<Value>,
    /// When they came.
    diagnosed: Duration,
    /// From starting the process to its first diagnostics.
    pub startup: Duration,
}

impl Server {
    pub fn open(bench: &Bench, text: &str) -> Self {
        let started = (!bench.options.cpu_time).then(Instant::now);
        let mut command = Command::new(&bench.options.binary);
        let mut child = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self {
            child,
            output,
            started,
            version: 1,
            diagnostics: Vec::new(),
            diagnosed: Duration::ZERO,
            startup: Duration::ZERO,
        };
        let capabilities = json!({"general": {"positionEncodings": ["utf-8"]}, "textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "publishDiagnostics": {"relatedInformation": true},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        }});
        server.request("initialize", json!({"capabilities": capabilities})).expect("the server starts");
        server.send(json!({"method": "initialized", "params": {}}));
        let document = json!({"uri": URI, "languageId": "abgram", "version": 1, "text": text});
        server.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
        server.startup = server.await_diagnostics();
        server
    }

    /// Replaces the text between two positions, and gives the time until that version's diagnostics.
    pub fn edit(&mut self, start: (usize, usize), end: (usize, usize), text: &str) -> Duration {
        let before = self.now();
        self.change(start, end, text);
        self.await_diagnostics().saturating_sub(before)
    }

    /// Types some text, and gives the time until a hover there is answered.
    pub fn key(&mut self, at: (usize, usize), text: &str) -> Duration {
        let before = self.now();
        self.change(at, at, text);
        self.now().saturating_sub(before) + self.hover(at)
    }

    pub fn hover(&mut self, at: (usize, usize)) -> Duration {
        let params = json!({"textDocument": {"uri": URI}, "position": position(at)});
        self.request("textDocument/hover", params).expect("a hover is answered")
    }

    fn change(&mut self, start: (usize, usize), end: (usize, usize), text: &str) {
        self.version += 1;
        let params = json!({
            "textDocument": {"uri": URI, "version": self.version},
            "contentChanges": [{"range": range(start, end), "text": text}],
        });
        self.send(json!({"method": "textDocument/didChange", "params": params}));
    }

    /// How much longer it takes until the diagnostics are as wanted. If they never are, the run hangs.
    pub fn await_diagnostics_that(&mut self, is_wanted: impl Fn(&[Value]) -> bool) -> Duration {
        let (before, mut after) = (self.diagnosed, self.diagnosed);
        while !is_wanted(&self.diagnostics) {
            after = self.await_diagnostics();
        }
        after.saturating_sub(before)
    }

    /// The time until the reply, unless that is an error.
    pub fn request(&mut self, method: &str, params: Value) -> Option<Duration> {
        let before = self.now();
        self.send(json!({"id": 0, "method": method, "params": params}));
        let (reply, after) = self.receive(|message| message.get("method").is_none());
        reply.get("result").map(|_| after.saturating_sub(before))
    }

    /// `VmHWM` is the peak, and `VmRSS` what is held now.
    pub fn memory(&self, kind: &str) -> u64 {
        let field = proc_field(&format!("/proc/{}/status", self.child.id()), kind).expect("this is Linux");
        field.trim_end_matches(" kB").parse::<u64>().unwrap() * 1024
    }

    fn await_diagnostics(&mut self) -> Duration {
        let version = self.version;
        let (mut message, time) = self.receive(|message| {
            message["method"] == "textDocument/publishDiagnostics" && message["params"]["version"] == version
        });
        self.diagnostics = std::mem::take(message["params"]["diagnostics"].as_array_mut().unwrap());
        self.diagnosed = time;
        time
    }

    fn now(&self) -> Duration {
        self.started.map_or_else(|| self.processor_time(), |started| started.elapsed())
    }

    /// Of the threads that are alive.
    fn processor_time(&self) -> Duration {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().flatten();
        let statistics = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")));
        Duration::from_nanos(statistics.filter_map(|line| line.split(' ').next()?.parse::<u64>().ok()).sum())
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.child.stdin.as_ref().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> (Value, Duration) {
        loop {
            let header = self.output.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let length = header.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last();
            let mut body = vec![0; length.expect("the server has ended")];
            self.output.read_exact(&mut body).unwrap();
            let (time, message) = (self.now(), serde_json::from_slice(&body).unwrap());
            if is_wanted(&message) {
                return (message, time);
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn position((line, character): (usize, usize)) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({"start": position(start), "end": position(end)})
}
