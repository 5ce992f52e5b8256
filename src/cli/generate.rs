//! `abgram generate`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::input::Learning;
use super::meter::Meter;
use super::output::Output;
use super::sentences::{sentence, sentence_length};
use super::{Status, report};
use crate::grammar::{
    Generation, Grammar, LONGEST_SENTENCE, LONGEST_WITNESS, Notation, Productions, Sentences, TooLarge, Usage, print,
};
use crate::ide::Snapshot;

const DEFAULT_COUNT: usize = 100;
const DEFAULT_RANDOM_LENGTH: usize = 12;

/// Print sentences of the grammar as a corpus, shortest first or at random
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram generate grammar.abg --max-length 4\n  \
                        abgram generate grammar.abg --strings --seed 1 --count 20\n  \
                        abgram generate grammar.abg --characteristic | abgram learn -")]
pub struct Generate {
    /// A grammar, or a corpus to learn one from
    file: PathBuf,
    /// Print strings in place of structures
    #[arg(long)]
    strings: bool,
    /// Print at most this many [default: 100, or all that `--max-length` lets through in order]
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<usize>,
    /// Print none of more words than this [default at random: 12]
    #[arg(long, value_name = "WORDS", value_parser = sentence_length())]
    max_length: Option<usize>,
    /// Draw them at random, from this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw them at random, from seed 0 unless another is given
    #[arg(long)]
    random: bool,
    /// Print the characteristic sample of a rigid grammar, from which `abgram learn` recovers it
    #[arg(long, conflicts_with_all = ["strings", "count", "max_length", "seed", "random"])]
    characteristic: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Generate {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let project = self.learning.learn(std::slice::from_ref(&self.file))?;
        self.output.print(&project.inputs, out, |out| self.generate(&project, out))
    }

    fn generate(&self, project: &Snapshot, out: &mut dyn Write) -> Result<Status> {
        let (status, mut meter) = (report::in_brief(project), Meter::new("generating", project));
        let (grammar, usage) = (project.grammar(), Usage::new(project.grammar()));
        let Some(shortest) = usage.phrase_words(grammar.goal()) else {
            report::note("note: the grammar generates no sentence; `abgram analyze` says why");
            return Ok(status);
        };
        if self.characteristic {
            return Ok(status.max(characteristic(grammar, &mut meter, out)?));
        }
        if shortest > LONGEST_SENTENCE as u64 {
            bail!("the shortest sentence has {shortest} words, and at most {LONGEST_SENTENCE} are generated [limit]");
        }
        let seed = self.seed.or(self.random.then_some(0));
        let by_default = if seed.is_some() { DEFAULT_RANDOM_LENGTH.max(shortest as usize) } else { LONGEST_SENTENCE };
        let generation = Generation { strings: self.strings, longest: self.max_length.unwrap_or(by_default), seed };
        let is_bounded = self.max_length.is_some() && seed.is_none();
        let most = self.count.unwrap_or(if is_bounded { usize::MAX } else { DEFAULT_COUNT });
        let mut sentences = Sentences::new(grammar, generation);
        let listed = meter.list(out, |before, budget| match before < most {
            true => Ok(sentences.next(budget)?.map(|phrase| sentence(&phrase, grammar) + "\n")),
            false => Ok(None),
        })?;
        if listed.is_cut_short {
            return Ok(meter.warn(format_args!("the list is cut short at {}", listed.count)));
        }
        if listed.count < most && !is_bounded && usage.extent().longest() > generation.longest as u64 {
            report::note(format_args!("note: every other sentence has more than {} words", generation.longest));
        } else if listed.count == 0 && most > 0 {
            report::note(format_args!("note: the shortest sentence has {shortest} words"));
        } else if self.count.is_none() && listed.count == most && seed.is_none() {
            report::note(format_args!("note: these are the first {most}; `--count` sets how many are printed"));
        }
        Ok(status)
    }
}

fn characteristic(grammar: &Grammar, meter: &mut Meter, out: &mut dyn Write) -> Result<Status> {
    let rules = Productions::new(grammar);
    let used = |word| grammar.entries(word).iter().filter(|&&ty| rules.usage.is_used(ty)).count();
    if let Some(word) =
        grammar.words().filter(|&word| used(word) > 1).min_by_key(|&word| grammar.vocabulary().spelling(word))
    {
        let (text, count) = (print::word(grammar.vocabulary(), word), used(word));
        bail!("only a rigid grammar has a characteristic sample, and `{text}` has {count} types");
    }
    if !rules.usage.is_adequate() {
        report::note("note: the grammar is not adequate, so this is the sample of the one that `abgram reduce` prints");
    }
    let sample = match meter.run(|budget| rules.characteristic_sample(budget)) {
        Ok(sample) => sample,
        Err(TooLarge::Budget) => return Ok(meter.warn("no sample was made")),
        Err(TooLarge::Structure) => bail!("the sample needs a structure of more than {LONGEST_WITNESS} words [limit]"),
    };
    // The goal is part of the grammar that is to be recovered.
    out.write_all(print::directives(grammar, Notation::Lambek).as_bytes())?;
    sample.iter().try_for_each(|structure| writeln!(out, "{}", sentence(structure, grammar)))?;
    Ok(Status::Clean)
}
