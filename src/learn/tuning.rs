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
pub const CULPRITS: usize = 8;
pub const CULPRITS_IN_A_LARGE_SEARCH: usize = 3;
/// How many neighbours are read to see if the plaintiffs would displace others: so many, and more for each plaintiff.
pub const DISPLACED_READS: usize = 200;
pub const DISPLACED_READS_EACH: usize = 10;

// Which lines a conflict cites

/// Up to this many conflicts are all explained at once. An editor could not show more, so those wait to be asked for.
pub const FEW_CONFLICTS: usize = 500;
/// How many neighbours a word are tried one by one, since one line is the clearest cause.
pub const DIRECT_TRIES: usize = 3;
/// How many neighbours are read before a distant line is looked for, and how often finding one may double that.
pub const NEAR: usize = 512;
pub const DOUBLINGS: usize = 20;
/// The same where the conflicts are many, since one pass over the corpus then serves them all.
pub const NEAR_AMONG_MANY: usize = 48;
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

/// A sentence that is typed into a treebank may give its words any of this many types, those that the most words have.
pub const OFFERED_TYPES: usize = 24;
/// What it costs to give a word such a type, as a logarithm. So a sentence that the treebank covers seldom adds any.
pub const NEW_ENTRY_COST: f32 = 12.0;
/// The steps for fitting strings into the grammar of the structures. They pass within a keystroke.
pub const FITTING_STEPS: u64 = 100_000;
/// This many strings are fitted so even if they outnumber the structures.
pub const ALWAYS_FITTED: usize = 3;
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
/// Only this many of a word's distinct demands are compared, as that takes quadratic time.
pub const COMPARED_DEMANDS: usize = 300;

// Choosing among grammars

/// The steps for finding out whether a rigid grammar will do, beyond reading the samples.
pub const RIGID_STEPS: u64 = 150_000;
/// The most steps for looking for better grammars. A small corpus is being typed, and should not have to wait.
pub const DRAFTING_STEPS: u64 = 3_500_000;
/// The same where a word may have several entries, which leaves far more to choose from.
pub const AMBIGUOUS_DRAFTING_STEPS: u64 = 15_000_000;
/// A grammar whose description is longer than the best by less than this, in nats, fits about as well.
pub const AS_WELL: f64 = 6.0;
/// With schemata or features, the largest corpus that is given simpler types, and the steps in all and for one sample.
pub const SIMPLIFIED_NODES: u64 = 15_000;
pub const SIMPLIFYING_STEPS: u64 = 2_400_000;
pub const SIMPLIFYING_STEPS_EACH: u64 = 150_000;

// Description length, in nats

/// What each distinct atom and functor type costs, and what more if it is the type of a word.
pub const ATOM_COST: f64 = 1.0;
pub const FUNCTOR_COST: f64 = 2.0;
pub const LEXICAL_COST: f64 = 3.0;
/// What a word's every entry but the first costs.
pub const FURTHER_ENTRY_COST: f64 = 6.0;
/// What an entry costs for each atom of its size.
pub const SIZE_COST: f64 = 0.5;
/// The size of an argument that repeats the result, as in `n/n`. Any other that is a functor or the goal counts
/// for more than it is long.
pub const MODIFIER_SIZE: f64 = 0.75;
pub const UNUSUAL_ARGUMENT: f64 = 1.5;
/// Only breaks a tie, in which the first of two words is taken for the functor.
pub const BACKWARD_COST: f64 = 1e-6;
/// What it costs to bind a named variable of an assignment, which may stand for a category that other lines attest.
pub const BINDING_COST: f64 = 10.0;
/// Outweighs all that a small corpus can gain by generating a starred phrase.
pub const STAR_COST: f64 = 1_000.0;

// The drafter: rounds

/// The drafter takes part if more than one sample in so many has open structure.
pub const OPEN_SHARE: usize = 4;
/// The steps that the sampler gets on a small corpus before the drafter joins in.
pub const STEPS_BEFORE_DRAFTING: i64 = 300_000;
/// The most steps that the first few rounds can be given, for each word and bracket of the samples.
pub const DRAFTING_STEPS_A_NODE: u64 = 40_000;
/// Up to this many samples, with this many words, are worth drafting with each word on its own.
pub const FEW_SAMPLES: usize = 300;
pub const FEW_WORDS: usize = 80;
/// How many of the best drafts of a small corpus are handed on.
pub const FINALISTS: usize = 24;
/// How many drafts are extended at each lesson, until rounds fail. Over words there are twice as many.
pub const BEAM_WIDTH: usize = 30;
/// A word is put in at most this many classes.
pub const MOST_SENSES: usize = 3;
/// The rounds that are compared once one covers all, and the most that are tried before.
pub const COMPARED_ROUNDS: usize = 3;
pub const MOST_ROUNDS: usize = 5;
/// Two rounds whose descriptions are this near in length have found the same grammar, or as good as.
pub const AGREEMENT: f64 = 10.0;
/// How many uncovered samples the next round pays special attention to.
pub const MOST_MISSED: usize = 12;
/// The sweeps in which a word can lose a type that only its class gave it.
pub const COMPLETING_SWEEPS: usize = 2;
/// The rounds without progress that end a settling.
pub const COMPLETING_PATIENCE: u64 = 3;
/// How often it is tried to do without a rare type.
pub const DROPPING_TRIES: usize = 4;

// The drafter: lessons

/// The starred phrases that drafts are checked against.
pub const MOST_STARS: usize = 50;
/// How many lessons a class is learned from. One with fewer uses than `LEAST_USES` is likely to be noise.
pub const LESSON_QUOTA: usize = 30;
pub const LEAST_USES: usize = 8;
/// What a lesson that is not generated costs beyond its symbols, in nats: if it may come of a word in a wrong
/// class, and if it surely is a sample.
pub const DOUBTFUL_COST: f64 = 10.0;
pub const CERTAIN_COST: f64 = 40.0;
/// That cost grows as this power of the number of samples, since common lessons are seldom wrong.
pub const TRUST: f64 = 0.4;
/// Parsing recurses on the nodes of a lesson, so a sample with more is left to the other methods.
pub const LONGEST_LESSON: usize = 150;
/// A lesson's difficulty is measured in words. Each new one adds this many, and chance up to this many.
pub const NEW_WORD: f64 = 3.0;
pub const JITTER: f64 = 2.0;

// The drafter: the beam

/// How many times as many drafts are kept as are extended. Many that look good are soon ruled out, and it is
/// cheap to see which.
pub const DRAFT_RESERVE: usize = 8;
/// A draft that costs this much more than the best, in nats, is dropped.
pub const DRAFT_GAP: f64 = 150.0;
/// The most changes that one lesson may make to a draft.
pub const MOST_CHANGES: u32 = 4;
/// The most steps for one draft and one lesson.
pub const LESSON_STEPS: u64 = 20_000;
/// How many changes it counts as to give a known word another entry.
pub const CHANGES_OF_AN_ENTRY: u32 = 2;
/// How many of the best drafts are remembered.
pub const KEPT_DRAFTS: usize = 32;
/// The width of the first reading, which is made so that few steps still give an answer.
pub const HASTY_WIDTH: usize = 4;
/// How many revisions in a row may fail to improve the best draft.
pub const FRUITLESS_REVISIONS: usize = 15;
/// The most symbols that are picked at random to be forgotten, and from a lesson that is not generated.
pub const FORGOTTEN: usize = 3;

// The drafter: classes of words

/// Classes are easier to merge than to split, so the first sweeps pay these bonuses, in nats, for a new class.
pub const BONUSES: [f64; 6] = [30.0, 30.0, 10.0, 0.0, 0.0, 0.0];
/// The sweeps that move single words only.
pub const PLAIN_SWEEPS: usize = 2;
/// Two classes of one category do less harm than one class of two. So a word on its own gets one of these
/// bonuses throughout, by the round, and a class gets `STAYING` more for not being merged.
pub const LASTING_BONUSES: [f64; 3] = [8.0, 0.0, 4.0];
pub const STAYING: f64 = 20.0;
/// With fewer samples than this those bonuses shrink, as they would outweigh the evidence.
pub const AMPLE: f64 = 2_000.0;
/// A word's classes are estimated from this many of its uses, in this many passes.
pub const MIXTURE_USES: usize = 100;
pub const MIXTURE_PASSES: usize = 6;
/// How many uses each trigram is taken to have before any is seen.
pub const TRIGRAM_PRIOR: f64 = 0.05;
/// What it costs for a word to be in a class.
pub const SENSE_COST: f64 = 6.0;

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
