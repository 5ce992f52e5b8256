//! The command line: it reads arguments, calls the library and prints.

mod analyze;
mod check;
mod compare;
mod completions;
mod eval;
mod explain;
mod export;
mod fmt;
mod generate;
mod import;
mod input;
mod interrupt;
mod learn;
mod man;
mod output;
mod parse;
mod progress;
mod reduce;
mod report;
mod score;
mod suspects;
mod trace;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use clap::{Parser, Subcommand};

/// Learns categorial grammars from examples.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100)]
#[command(
    after_help = "A FILE of `-` is standard input. A corpus may be any file that `import` reads, gzipped or not. The exit status is 0 if all is clean, 1 if there is a warning or \
        error about the input, and 2 if the command could not run. NO_COLOR turns colours off.\n\n\
        Examples:\n  abgram import treebank.conllu -o corpus.abg\n  abgram learn corpus.abg -o grammar.abg\n  \
        abgram parse grammar.abg 'every man walks'\n  abgram help eval"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Learn(learn::Learn),
    Check(check::Check),
    Parse(parse::Parse),
    Score(score::Score),
    Explain(explain::Explain),
    Suspects(suspects::Suspects),
    Fmt(fmt::Fmt),
    Import(import::Import),
    Generate(generate::Generate),
    Analyze(analyze::Analyze),
    Reduce(reduce::Reduce),
    Compare(compare::Compare),
    Trace(trace::Trace),
    Export(export::Export),
    Eval(eval::Eval),
    Completions(completions::Completions),
    Man(man::Manual),
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted because some editors pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// Clean input, or the answer yes.
    Clean = 0,
    /// A warning or error about the input, or the answer no.
    Faulty = 1,
    Failed = 2,
    /// The budget ran out before the answer was known.
    Undecided = 3,
}

/// Runs a command line, which starts with the name of the program, and gives the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = Cli::parse_from(arguments).command;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let status = match command {
        Command::Learn(learn) => learn.run(&mut out),
        Command::Check(check) => check.run(&mut out),
        Command::Parse(parse) => parse.run(&mut out),
        Command::Score(score) => score.run(&mut out),
        Command::Explain(explain) => explain.run(&mut out),
        Command::Suspects(suspects) => suspects.run(&mut out),
        Command::Fmt(fmt) => fmt.run(&mut out),
        Command::Import(import) => import.run(&mut out),
        Command::Generate(generate) => generate.run(&mut out),
        Command::Analyze(analyze) => analyze.run(&mut out),
        Command::Reduce(reduce) => reduce.run(&mut out),
        Command::Compare(compare) => compare.run(&mut out),
        Command::Trace(trace) => trace.run(&mut out),
        Command::Export(export) => export.run(&mut out),
        Command::Eval(eval) => eval.run(&mut out),
        Command::Completions(completions) => completions.run(&mut out),
        Command::Man(manual) => manual.run(&mut out),
        Command::Lsp { .. } => {
            crate::serve().map(|clean| if clean { Status::Clean } else { Status::Faulty }).map_err(Into::into)
        }
    };
    let status = status.and_then(|status| Ok(out.flush().map(|()| status)?)).unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::Clean;
        }
        report::failure(&error)
    });
    status as u8
}
