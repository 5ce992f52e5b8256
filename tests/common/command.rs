//! Running the binary as a user does.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_abgram");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The records of `check --format json`.
    pub fn json(&self) -> Vec<Value> {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs the command to its end with this standard input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]> + Send) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command need not read its input.
        scope.spawn(move || stdin.write_all(input.as_ref()));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap_or_else(|| panic!("{command:?} was killed: {err}")), out, err }
}

/// Runs `abgram` in the root of the repository.
pub fn abgram(arguments: &[&str], input: impl AsRef<[u8]> + Send) -> Ran {
    abgram_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}

pub fn abgram_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]> + Send) -> Ran {
    run(Command::new(BINARY).args(arguments).current_dir(folder), input)
}

/// A temporary folder with these files.
pub fn folder<T: AsRef<[u8]>>(files: &[(&str, T)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}
