//! Renamings and fixes in folders of several files, of which some are open.

mod moves;
mod names;
mod property;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::client::{Client, about, applied, folder, full_capabilities, items, text, unmarked, uri_of};

/// The text of each file, by its path in the folder.
type Texts = BTreeMap<String, String>;

struct Workspace {
    client: Client,
    path: PathBuf,
    texts: Texts,
    /// The file, line and column of the `$0`.
    cursor: (String, u64, u64),
    _folder: tempfile::TempDir,
}

impl Workspace {
    /// All the files are saved, and those whose names follow a `+` are opened.
    fn new(files: &[(&str, &str)]) -> Self {
        let (_folder, path) = folder();
        let mut client = Client::spawn(&["lsp"]);
        client.offer =
            client.request("initialize", json!({"rootUri": uri_of(&path), "capabilities": full_capabilities()}));
        client.notify("initialized", json!({}));
        let mut workspace = Self { client, path, texts: Texts::new(), cursor: Default::default(), _folder };
        workspace.fill(files);
        workspace
    }

    fn fill(&mut self, files: &[(&str, &str)]) {
        for (name, marked) in files {
            let name = name.trim_start_matches('+');
            if marked.contains("$0") {
                let (_, (line, column)) = unmarked(marked);
                self.cursor = (name.into(), line, column);
            }
            let path = self.path.join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, marked.replace("$0", "")).unwrap();
            self.texts.insert(name.into(), marked.replace("$0", ""));
        }
        for name in files.iter().filter_map(|(name, _)| name.strip_prefix('+')) {
            self.client.open(&self.uri(name), &self.texts[name]);
        }
    }

    fn uri(&self, name: &str) -> String {
        uri_of(&self.path.join(name))
    }

    /// The texts that an edit would leave.
    fn after(&self, edit: &Value) -> Texts {
        let mut texts = self.texts.clone();
        for change in edit.get("documentChanges").into_iter().flat_map(items) {
            let (_, own) = texts.iter_mut().find(|(name, _)| change["textDocument"]["uri"] == self.uri(name)).unwrap();
            *own = applied(own, &change["edits"]);
        }
        texts
    }

    /// The result of a request, or the message that refuses it.
    fn attempt(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let id = self.client.ask(method, params);
        let reply = self.client.reply(id);
        assert!(reply["error"].is_null() || reply["error"]["code"] == -32803, "{reply} in {:#?}", self.texts);
        reply.get("result").cloned().ok_or_else(|| text(&reply["error"]["message"]).into())
    }

    fn rename(&mut self, name: &str) -> Result<Texts, String> {
        let (file, line, column) = &self.cursor;
        let mut params = about(&self.uri(file), *line, *column);
        params["newName"] = name.into();
        self.attempt("textDocument/rename", params).map(|edit| self.after(&edit))
    }

    fn actions(&mut self) -> Vec<Value> {
        let (file, line, column) = &self.cursor;
        self.client.actions(&self.uri(file), (*line, *column))
    }
}

#[test]
fn no_action_is_offered_that_harms_a_file_that_uses_this_one() {
    let large = "(John) : e\n".repeat(6_000);
    let cases = [
        ("John < $0walks\n", &*large, "Call “x1” “np”"),
        ("John < $0walks\n", "(John) : e\n", "Call “x1” “np”"),
        ("John : np\nwalks : np\\s\n$0? John walks\n", "runs : np\\t\n? John runs\n", "Write “%goal s”"),
        ("John < walks\n$0? Mary < walks\n", "* Mary walks\n", "Learn from it"),
        ("$0%type a = b.\n%type b = a\n", "", "Remove it"),
    ];
    for (used, user, title) in cases {
        let user = format!("%use \"l.abg\"\n{user}");
        let offers = |files: &[(&str, &str)]| {
            Workspace::new(files).actions().iter().any(|action| text(&action["title"]).starts_with(title))
        };
        assert!(!offers(&[("+l.abg", used), ("+a.abg", &user)]), "{title}");
        assert_eq!(offers(&[("+l.abg", used)]), title != "Remove it", "{title}");
    }
}

#[test]
fn a_partial_grammar_is_not_written() {
    let cases = [
        ("%use \"gone.abg\"\nJohn < walks\n", "line 1 of `a.abg`: cannot read `gone.abg`"),
        ("John < walks\nMary < (runs\n", "line 2 of `a.abg`"),
        ("%use \"l.abg\"\nJohn < walks\n", "line 1 of `l.abg`"),
    ];
    for (source, cause) in cases {
        let mut workspace = Workspace::new(&[("+a.abg", source), ("l.abg", "John => np\n")]);
        let command = json!({"command": "abgram.writeGrammar", "arguments": [workspace.uri("a.abg")]});
        let refusal = workspace.attempt("workspace/executeCommand", command).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(workspace.path.read_dir().unwrap().count(), 2);
    }
}
