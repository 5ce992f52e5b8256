//! The constants that change answers. Those that change only speed stand beside their code, marked "Speed only".
//!
//! A search counts steps. So its answer also rests on what each piece of work is charged, and on how a policy divides
//! its budget. Those figures are written where the steps are spent.

// Who is blamed

/// A demand is weighed against only this many of its word's commonest, since a comma can have hundreds.
pub const RIVAL_DEMANDS: usize = 64;
/// Two demands that are not told apart within this many steps count as compatible, since types can be huge.
pub const DEMAND_COMPARISON_STEPS: usize = 200;
/// How many of the best attested left-out samples are asked whom they cite. A real culprit is cited by many.
pub const PLAINTIFFS: usize = 64;
/// How many cited lines are tried as the culprit, since each takes a pass over the corpus, or a search.
pub const SUSPECTS: usize = 8;
pub const SUSPECTS_IN_A_LARGE_SEARCH: usize = 3;
/// How many neighbours are read to see if the plaintiffs would displace others: so many, and more for each plaintiff.
pub const DISPLACED_READS: usize = 200;
pub const DISPLACED_READS_EACH: usize = 10;

// Which lines a conflict cites

/// How many conflicts, from the top of the text, are explained at once, as an editor shows no more.
pub const EXPLAINED_AT_ONCE: usize = 2_000;
/// How many neighbours a word are tried one by one, since one line is the clearest cause.
pub const DIRECT_TRIES: usize = 3;
/// How many neighbours are read before a distant line is looked for, and how often finding one may double that.
pub const NEAR: usize = 512;
pub const DOUBLINGS: usize = 20;
/// The quota up to which a line's own words offer neighbours before those of its neighbours do.
pub const HEAD_START_FOR_CITING: usize = 2;
pub const HEAD_START_FOR_PROVING: usize = 1;

// Which collapses are noted

/// A kind of phrase is well attested with this many words, which other samples use this many times.
pub const KIND_WORDS: usize = 2;
pub const KIND_USES: usize = 5;
/// It is rarely meant that words are whole sentences, so against the goal this many uses or enough words suffice.
pub const USES_AGAINST_GOAL: usize = 3;
/// How many parts of the types of a sample's words are watched, since types can be huge.
pub const WATCHED_PARTS: usize = 256;
/// No more are looked for than this, since each lists whole kinds and every line of a chain can be one.
pub const MOST_COLLAPSES: usize = 200;

// How a search divides its effort

/// Under `rigid`, the steps for fitting strings into the grammar of the structures. They pass within a keystroke.
pub const FITTING_STEPS: u64 = 100_000;
/// Up to this many samples, the exact solver is the likelier to settle the question.
pub const SMALL: usize = 60;
/// What one sample may cost to fit into a grammar that is otherwise fixed.
pub const MENDING_STEPS: u64 = 200_000;
/// The steps of the shortest tries at a proof, and of finding out whether one line of a proof is spare.
pub const PROOF_STEPS: u64 = 100_000;
pub const SHRINKING_STEPS: u64 = 2_000_000;
/// This many uncovered samples, and one more in so many, could be slips.
pub const SLIPS: usize = 3;
pub const SAMPLES_PER_SLIP: usize = 500;
/// A slip is hard to prove one. So once only slips are left, a large search ends after one part in so many of its
/// budget, or sooner if the same ones have stayed uncovered for some runs.
pub const PATIENT_SHARE: u64 = 5;
pub const STUBBORN_SHARE: u64 = 100;
pub const STUBBORN_RUNS: usize = 3;
/// The steps that go into finding other solutions to choose from, and the most that are compared.
pub const POLISHING_STEPS: u64 = 150_000;
pub const RIVAL_SOLUTIONS: usize = 16;
/// Only this many of a word's distinct demands are compared, as that takes quadratic time.
pub const COMPARED_DEMANDS: usize = 300;

// The exact solver

/// More variables than this would take too much memory.
pub const MOST_VARIABLES: u64 = 2_000_000;
/// Learned clauses are thinned out once they hold this many literals more than after the last time.
pub const LEARNED_LITERALS: usize = 400_000;
/// The length of the shortest restart, and how much more each conflict counts than the last in ordering samples.
pub const CONFLICTS_PER_RESTART: u64 = 40;
pub const ACTIVITY_GROWTH: f64 = 1.02;
/// What opening a slot costs in branching, where binding a variable costs one. So known entries are tried first.
pub const NEW_ENTRY: u32 = 1_000;

// The sampler: drawing a sample

/// A new type is an atom with this probability, and otherwise has either slash. Above a half, types stay finite.
pub const ATOM: f64 = 0.6;
pub const SLASH: f64 = (1.0 - ATOM) / 2.0;
/// How many uses a word's taking on a new type is worth.
pub const NOVELTY: f64 = 0.3;
/// How many words a type's being new to the whole grammar is worth.
pub const INVENTION: f64 = 100.0;
/// How many of the commonest types a word is offered by name, and the most that a span within a string lists.
pub const MENU: usize = 64;
pub const BEAM: usize = 24;
/// Nearly all of the weight is on the types that the words have, so this often only those are tried first.
pub const OWN_TYPES_FIRST: f64 = 0.9;
/// Drawing a string takes cubic time, and past this many words too long to go without looking at the budget.
pub const LONGEST_STRING: usize = 200;

// The sampler: a run

/// The samples of the first stage, and how many times as many each stage has as the last.
pub const FIRST_STAGE: usize = 40;
pub const STAGE_GROWTH: usize = 3;
/// Where no limit can be broken, sampling only improves the structures, and gets at most these steps.
pub const UNLIMITED_STEPS: u64 = 60_000_000;
/// What a round multiplies a word's tolerance by, if it has too many types and if it has not.
pub const PRESSING: f64 = 0.25;
pub const RELAXING: f64 = 1.2;
/// How many of an overfull word's other samples are redrawn with those that overfill it.
pub const BYSTANDERS: usize = 20;
/// The block moves of a round, the size past which a block is ever less often tried, and how often a block takes in
/// the samples of an entry that it leans on.
pub const BLOCKS: usize = 30;
pub const BLOCK_SIZE: usize = 30;
pub const LEANED_ON: f64 = 0.7;

// The sampler: splitting and joining categories

/// Fewer uses than this say too little for categories to be told apart.
pub const USES_TO_SPLIT: usize = 500;
/// Types of more atoms than this are not taken apart, and one pass adds at most so many atoms.
pub const LONGEST_SPLIT: usize = 64;
pub const NEW_ATOMS: usize = 100;
/// How many links' worth of doubt there is that a port keeps to one group, and the most rounds of weighing that.
pub const MIXING: f32 = 0.1;
pub const BELIEF_ROUNDS: usize = 24;
/// A split must explain the links better by this many nats, and by this share of its own entropy.
pub const LEAST_GAIN: f64 = 10.0;
pub const LEAST_SHARE: f64 = 0.15;
/// The overlap above which two categories are evidently one. Later runs vary it.
pub const EVIDENT: f64 = 0.55;
/// In joining, only this many of a word's commonest types are compared, and this many parts of each.
pub const JOINED_ENTRIES: usize = 12;
pub const JOINED_PARTS: usize = 40;
/// A place counts in full once it has been filled this often.
pub const WELL_ATTESTED: u32 = 3;
/// The unshared places that a category is assumed to have, where it is supplied and where it is wanted. Few words want
/// any one category, so there a coincidence is likelier.
pub const DOUBT: [f64; 2] = [1.0, 4.0];

// Whole sets and traces. Keeping something is charged too, so that the budget also bounds memory.

/// The steps to set up a table of types, and to write one type or entry into it.
pub const TABLE_STEPS: u64 = 60;
pub const TYPE_STEPS: u64 = 5;
/// The steps to remember a grammar and to print it, besides those that grow with it.
pub const LISTING_STEPS: u64 = 100;
/// The steps for φ_RG to record an entry and each of its subtypes. Types that double can make that cubic.
pub const RECORDED_ENTRY_STEPS: u64 = 100;
pub const RECORDED_SUBTYPE_STEPS: u64 = 12;
/// The steps for χ to keep a language, for each type and word, and to keep a comparison.
pub const LANGUAGE_STEPS: u64 = 150;
pub const COMPARISON_STEPS: u64 = 150;
/// μ_FL's first attempt to choose may take one part in this many of the budget, and the first to count one in that many.
pub const CHOOSING_SHARE: u64 = 8;
pub const COUNTING_SHARE: u64 = 32;
