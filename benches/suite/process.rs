//! The time and peak memory of a whole process.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Bench, table};

#[derive(Clone, Debug)]
pub struct Run {
    pub time: Duration,
    pub peak_bytes: u64,
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    /// "120 ms, 40 MB"
    pub fn cost(&self) -> String {
        format!("{}, {}", table::time(self.time), table::megabytes(self.peak_bytes))
    }

    #[track_caller]
    pub fn clean(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }
}

/// A command is run again until this much time has gone on it, but at most `REPEATS` times.
const ENOUGH: Duration = Duration::from_millis(700);
const REPEATS: usize = 9;

impl Bench {
    pub fn abgram(&self, arguments: &[&str]) -> Run {
        self.median(&self.options.binary, arguments, None)
    }

    /// Runs a program once, with `input` as the path of its standard input.
    pub fn once(&self, program: impl AsRef<OsStr>, arguments: &[&str], input: Option<&str>) -> Run {
        // A child inherits the peak memory of its parent, so a small program has to start it.
        let usage = self.folder.join("usage");
        let mut command = Command::new("time");
        command.args(["--quiet", "--format", "%U %S %M", "--output"]).arg(&usage).arg(program).args(arguments);
        let mut run = self.timed(&mut command, input);
        let usage: Vec<f64> = fs::read_to_string(usage).unwrap().split_whitespace().flat_map(str::parse).collect();
        run.peak_bytes = usage[2] as u64 * 1024;
        if self.options.cpu_time {
            run.time = Duration::from_secs_f64(usage[0] + usage[1]);
        }
        run
    }

    /// The same, except that a quick program is then run more, by itself, for its median time.
    pub fn median(&self, program: impl AsRef<OsStr>, arguments: &[&str], input: Option<&str>) -> Run {
        let first = self.once(&program, arguments, input);
        if first.time > ENOUGH || self.options.cpu_time {
            return first;
        }
        let mut times = Vec::new();
        while times.len() < 3 || (times.len() < REPEATS && times.iter().sum::<Duration>() < ENOUGH) {
            times.push(self.timed(Command::new(&program).args(arguments), input).time);
        }
        Run { time: table::percentile(&times, 50), ..first }
    }

    fn timed(&self, command: &mut Command, input: Option<&str>) -> Run {
        let outputs = ["out", "err"].map(|name| self.folder.join(name));
        let [out, err] = outputs.each_ref().map(|path| File::create(path).unwrap());
        command.stdin(input.map_or(Stdio::null(), |path| File::open(path).unwrap().into())).stdout(out).stderr(err);
        let start = Instant::now();
        let status = command.status().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")).code();
        let time = start.elapsed();
        let [out, err] = outputs.map(|path| fs::read_to_string(path).unwrap());
        Run { time, peak_bytes: 0, status, out, err }
    }
}

/// The value of the line `key: value` in a file of `/proc`.
pub fn proc_field(path: &str, key: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    Some(text.lines().find(|line| line.starts_with(key))?.split_once(':')?.1.trim().into())
}

pub fn machine() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{cores} cores of {}", proc_field("/proc/cpuinfo", "model name").unwrap_or(std::env::consts::ARCH.into()))
}
