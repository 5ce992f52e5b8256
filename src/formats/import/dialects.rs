//! What differs between bracketed treebanks, as tables. A pattern that ends in `…` stands for all that start so.

use super::basic::Basic;
use super::brackets::Token;

pub type Patterns = &'static [&'static str];

pub fn fits(patterns: Patterns, text: &str) -> bool {
    // This runs several times for each node, and most patterns fail at their first byte.
    let initial = text.as_bytes().first();
    let mut likely = patterns.iter().filter(|&&pattern| pattern.as_bytes().first() == initial || pattern == "…");
    likely.any(|pattern| pattern.strip_suffix('…').map_or(*pattern == text, |start| text.starts_with(start)))
}

/// Words under tags.
#[derive(Debug)]
pub struct Leaves {
    pub tags: Patterns,
    pub words: Patterns,
}

/// Which of several daughters that fit is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    First,
    Last,
}

/// How some phrases are built.
#[derive(Debug)]
pub struct Rule {
    pub phrases: Patterns,
    pub end: End,
    /// In order of preference.
    pub heads: &'static [Patterns],
    pub complements: Patterns,
}

#[derive(Debug)]
pub struct Dialect {
    /// Labels of nodes that hold no part of the sentence.
    pub remarks: Patterns,
    pub empty_elements: &'static [Leaves],
    /// What only looks like an empty element.
    pub literals: &'static [Leaves],
    /// Empty elements that are pronouns or traces. If there are such, any other gives its function to the PP before it.
    pub empty_arguments: Option<Patterns>,
    /// What stands for a character in a word.
    pub escapes: &'static [(&'static str, &'static str)],
    /// Marks at the ends of a word that show where it was split or emended.
    pub editorial_marks: &'static [char],
    /// Whether the words under one tag are one token.
    pub has_spaces_in_words: bool,
    /// Whether a file may write all its leaves as `form-lemma`.
    pub may_join_lemmas: bool,
    /// Labels that the tables know, each with others that mean the same.
    pub synonyms: &'static [(&'static str, Patterns)],
    pub rules: &'static [Rule],
    /// Where the head is if no rule finds it.
    pub usual_end: End,
    /// Function tags that make a phrase a complement.
    pub argument_tags: Patterns,
    /// Function tags that keep a phrase from being one.
    pub adjunct_tags: Patterns,
    pub conjunctions: Patterns,
    pub determiners: Patterns,
}

/// Labels of nodes that give the lemma of the word before them.
pub const LEMMAS: Patterns = &["lemma", "LEMMA"];
/// What parsers write where they have no tag.
pub const NO_TAGS: Patterns = &["", "_", "XX", "UNK"];
/// The tags of punctuation, besides those that are punctuation themselves.
pub const PUNCTUATION: Patterns =
    &["-LRB-", "-RRB-", "HYPH", "NFP", "PU", "PUL", "PUR", "PUQ", "PUNC", "PUNCT", "QUOT", "grm", "$.", "$,"];
/// Labels around a whole tree.
pub const ROOTS: Patterns = &["", "ROOT", "TOP", "S1", "NODE", "0"];

/// The tag of the possessive ending, which takes the rest of its noun phrase.
pub const POSSESSIVE: &str = "POS";

/// The categories of phrases, in every dialect. Any other phrase has that of its head.
const CATEGORIES: [(Patterns, Basic); 9] = [
    (&["NP", "WHNP", "WNP", "QP", "WQP", "NUMP", "NUMCLP", "NAC"], Basic::Np),
    (&["S", "SQ", "SINV", "SBARQ", "IP", "S0"], Basic::S),
    (&["VP", "RRC"], Basic::Vp),
    (&["PP", "WHPP", "WPP"], Basic::Pp),
    (&["SBAR", "CP"], Basic::Sbar),
    (&["ADJP", "WHADJP", "WADJP", "ADJX"], Basic::Ap),
    (&["ADVP", "WHADVP", "WADVP"], Basic::Adv),
    (&["PRT"], Basic::Prt),
    (&["INTJ", "INTJP"], Basic::Intj),
];

pub fn category(label: &str) -> Option<Basic> {
    CATEGORIES.iter().find(|(labels, _)| labels.contains(&label)).map(|&(_, category)| category)
}

/// Whether the label is that of a noun phrase, or of one without its determiner.
pub fn is_nominal(label: &str) -> bool {
    label.ends_with("NP") || matches!(label, "NML" | "NX")
}

/// Pronouns and names, which need no determiner.
pub const NAMES: Patterns = &["PRP", "WP", "EX", "NNP…", "PRO", "WPRO", "NPR…", "person…", "sérnafn…", "pfn…"];

const ANY: Patterns = &["…"];
const NONE: Patterns = &[];

const fn rule(phrases: Patterns, end: End, heads: &'static [Patterns], complements: Patterns) -> Rule {
    Rule { phrases, end, heads, complements }
}

/// The Penn Treebank, Switchboard, OntoNotes, and parsers that were trained on them.
const PENN: Dialect = Dialect {
    remarks: &["-NONE-", "-DFL-", "ID", "CODE"],
    empty_elements: &[
        Leaves { tags: ANY, words: &["*T*…", "*ICH*…", "*CL*…", "*con*…", "*pro*…", "*exp*…", "*arb*…"] },
        Leaves { tags: &["C", "P", "W…"], words: &["0"] },
        Leaves { tags: &["NP…", "TO"], words: &["*", "*-…"] },
    ],
    literals: &[],
    empty_arguments: None,
    escapes: &[("\\(", "("), ("\\)", ")")],
    editorial_marks: &[],
    has_spaces_in_words: false,
    may_join_lemmas: false,
    // Those of textbooks, and the Chinese treebank's clauses.
    synonyms: &[
        ("DT", &["Det", "DET", "D", "Art"]),
        ("NN", &["N", "Noun"]),
        ("NNP", &["PropN", "PN", "Name"]),
        ("PRP", &["Pro", "Pron"]),
        ("VB", &["V", "Verb"]),
        ("MD", &["Aux", "Modal"]),
        ("IN", &["P", "Prep", "C", "Comp"]),
        ("JJ", &["Adj"]),
        ("RB", &["Adv"]),
        ("CC", &["Conj"]),
        ("NML", &["Nom"]),
        ("ADJP", &["AP", "AdjP"]),
        ("ADVP", &["AdvP"]),
        ("S", &["IP"]),
        ("SBAR", &["CP"]),
    ],
    rules: &[
        rule(&["NP", "WHNP", "NML", "NX"], End::Last, &[&["NN…", "NML…", "NX…"]], NONE),
        rule(
            &["VP", "SQ", "SINV"],
            End::First,
            &[&["V…", "MD…", "TO…", "AUX…"]],
            &["NP", "S", "SBAR", "VP", "ADJP", "PRT"],
        ),
        rule(&["S"], End::First, &[&["VP…"], &["S…"], &["ADJP…"]], &["NP"]),
        rule(&["PP", "WHPP"], End::First, &[&["IN…", "TO…", "VB…"], &["PP…"]], ANY),
        rule(&["SBAR", "SBARQ"], End::First, &[&["IN…", "WH…", "DT…"], &["S…"]], ANY),
        rule(&["ADJP"], End::Last, &[&["JJ…", "VBN…"], &["ADJP…"]], NONE),
        rule(&["ADVP", "QP"], End::Last, &[&["RB…", "CD…"]], NONE),
        rule(&["CONJP", "FRAG", "INTJ", "LST", "NAC", "PRN", "PRT", "RRC", "UCP", "X"], End::First, &[], NONE),
        rule(&["WHADJP", "WHADVP", "EDITED", "TYPO", "META"], End::First, &[], NONE),
    ],
    usual_end: End::First,
    argument_tags: NONE,
    adjunct_tags: &["ADV", "VOC", "BNF", "DIR", "EXT", "LOC", "MNR", "PRP", "TMP"],
    conjunctions: &["CC"],
    determiners: &["DT", "PRP$", "PDT", "WDT", "WP$"],
};

/// The tags of words in the Penn Treebank. No rule names most of them, and yet they are not unknown.
pub const PENN_TAGS: Patterns = &[
    "ADD", "AFX", "CC", "CD", "DT", "EX", "FW", "GW", "IN", "JJ…", "LS", "MD", "NN…", "PDT", "POS", "PRP…", "RB…",
    "RP", "SYM", "TO", "UH", "VB…", "WDT", "WP…", "WRB", "$", "#",
];

const FINITE_VERBS: Patterns = &[
    "MD", "MDP…", "MDD…", "VBP…", "VBD…", "VBI", "BEP…", "BED…", "BEI", "HVP…", "HVD…", "HVI", "DOP…", "DOD…", "DOI",
    "RDP…", "RDD…", "RDI",
];
const OTHER_VERBS: Patterns = &["VB…", "VA…", "BE…", "BA…", "HV…", "HA…", "DO…", "DA…", "RD…", "RA…", "MD…", "VP"];
const NOUNS: Patterns = &["N", "NS", "NPR", "NPRS", "NX", "N$", "NS$", "NPR$"];
const NOUN_STAND_INS: Patterns = &["Q", "QR", "QS", "ONE…", "OTHER…", "SUCH", "NUM", "ADJ", "ADJR", "ADJS", "D", "WD"];

/// The Penn parsed corpora of historical English, IcePaHC, and others that CorpusSearch reads.
const HISTORICAL: Dialect = Dialect {
    remarks: &["-NONE-", "ID", "ID-…", "CODE", "CODING…", "METADATA", "URL", "COMMENT", "LB"],
    empty_elements: &[Leaves { tags: ANY, words: &["*…", "0"] }],
    literals: &[Leaves { tags: &["NUM", "NUM-…"], words: &["0"] }, Leaves { tags: &["SYM", "PU…"], words: &["*"] }],
    escapes: &[("\\(", "("), ("\\)", ")"), ("<dash/>", "-")],
    editorial_marks: &['$', '@'],
    may_join_lemmas: true,
    synonyms: &[],
    rules: &[
        rule(&["IP", "RRC", "VP"], End::First, &[FINITE_VERBS, &["TO"], OTHER_VERBS], &["IP", "CP", "VP", "ADJP"]),
        rule(&["NP", "WNP", "NX"], End::Last, &[NOUNS, &["PRO", "WPRO", "MAN"], NOUN_STAND_INS], NONE),
        rule(&["PP", "WPP"], End::First, &[&["P"]], &["NP", "WNP", "CP", "IP", "ADJP", "ADVP"]),
        rule(&["CP"], End::First, &[&["C"], &["W…"], &["IP"]], &["IP"]),
        rule(&["CONJP"], End::First, &[&["CONJ"]], ANY),
        rule(&["ADJP", "WADJP", "ADJX"], End::Last, &[&["ADJ", "ADJR", "ADJS", "VAN", "VAG"]], NONE),
        rule(&["ADVP", "WADVP"], End::Last, &[&["ADV", "ADVR", "ADVS", "WADV"]], NONE),
        rule(&["QP", "WQP", "NUMP"], End::Last, &[&["Q", "QR", "QS", "NUM"]], NONE),
        rule(&["FRAG", "INTJP", "QTP", "LATIN", "FOREIGN", "META", "REF", "REP", "X"], End::First, &[], NONE),
    ],
    argument_tags: &["SBJ…", "OB1", "OB2", "OB3", "PRD"],
    adjunct_tags: &["ADV", "ADT", "ABS", "DIR", "LFD", "LOC", "MSR", "PPL", "PRN", "PRP", "REL", "SPR", "TMP", "VOC"],
    conjunctions: &["CONJ"],
    determiners: &["D", "PRO$"],
    ..PENN
};

/// The Keyaki treebank of Japanese, and those that grew from it.
const KEYAKI: Dialect = Dialect {
    empty_elements: &[Leaves { tags: ANY, words: &["*…"] }],
    empty_arguments: Some(&["*T*…", "*ICH*…", "*pro*", "*exp*", "*arb*", "*speaker…", "*hearer…"]),
    editorial_marks: &[],
    may_join_lemmas: false,
    rules: &[
        rule(&["IP"], End::First, &[&["VB", "ADJI", "ADJN"], &["AX…", "VB…"]], NONE),
        rule(&["NP", "NML", "PNLP"], End::Last, &[&["N", "NPR", "PRO", "WPRO", "Q", "QN", "NML", "NUMCLP"]], NONE),
        rule(&["PP", "CONJP"], End::First, &[&["P", "CONJ"]], &["NP", "IP", "CP", "PP", "ADVP", "NUMCLP"]),
        rule(&["CP"], End::First, &[&["P"], &["IP"]], &["IP", "CP"]),
        rule(&["ADVP", "ADJP"], End::Last, &[&["ADV", "WADV", "ADJI", "ADJN"]], NONE),
        rule(&["NUMCLP", "FRAG", "INTJP", "PRN", "LST", "FS", "multi"], End::Last, &[], NONE),
    ],
    usual_end: End::Last,
    argument_tags: &["SBJ…", "OB1", "OB2", "PRD", "LGS", "SMC", "CZZ"],
    conjunctions: NONE,
    determiners: NONE,
    ..HISTORICAL
};

const GREYNIR_NOUNS: Patterns =
    &["no", "no_…", "person…", "sérnafn…", "entity…", "fyrirtæki…", "gata…", "pfn…", "abfn…"];
const GREYNIR_NUMBERS: Patterns = &["tala…", "to", "to_…", "töl…", "ártal…", "dags…", "tím…", "prósenta…", "amount…"];

/// GreynirCorpus, of Icelandic.
const GREYNIR: Dialect = Dialect {
    remarks: &["META", "exp_…"],
    empty_elements: &[],
    escapes: &[("\\(", "("), ("\\)", ")"), ("&#40;", "("), ("&#41;", ")")],
    has_spaces_in_words: true,
    synonyms: &[],
    rules: &[
        rule(&["S0", "S"], End::First, &[&["S", "IP"], &["VP"], &["NP"]], NONE),
        rule(&["IP"], End::First, &[&["TO"], &["VP"]], &["VP"]),
        rule(&["VP"], End::First, &[&["so", "so_…", "VP"]], &["VP", "IP"]),
        rule(&["NP"], End::First, &[GREYNIR_NOUNS, &["fn…"], GREYNIR_NUMBERS, &["lo…"]], NONE),
        rule(&["PP"], End::First, &[&["P", "fs…"]], &["NP", "IP", "CP"]),
        rule(&["CP"], End::First, &[&["C"], &["IP"]], &["IP", "S"]),
        rule(&["ADJP", "ADVP"], End::Last, &[&["P"], &["lo…", "ao…"], &["eo…"], GREYNIR_NUMBERS], NONE),
        rule(&["C", "P", "TO", "FOREIGN", "URL"], End::First, &[], NONE),
    ],
    argument_tags: &["SUBJ", "OBJ", "IOBJ", "PRD", "ES"],
    conjunctions: &["C"],
    determiners: &["gr", "gr_…"],
    ..PENN
};

/// The first row that some node fits decides. A row with no words asks for the label alone.
const SIGNS: [(Leaves, &Dialect); 8] = [
    (Leaves { tags: &["S0", "S0-X", "S-MAIN", "S-HEADING"], words: NONE }, &GREYNIR),
    (
        Leaves {
            tags: &["P", "P-…"], words: &["を", "が", "は", "の", "に", "と", "て", "で", "も", "か"]
        },
        &KEYAKI,
    ),
    (Leaves { tags: &["NP-…"], words: &["*speaker*", "*hearer*"] }, &KEYAKI),
    (Leaves { tags: &["VB0", "VB2", "AX", "AXD", "ADJI", "NUMCLP"], words: NONE }, &KEYAKI),
    (Leaves { tags: &["IP-MAT…", "IP-SUB…", "IP-INF…"], words: NONE }, &HISTORICAL),
    (Leaves { tags: &["S", "VP"], words: NONE }, &PENN),
    (Leaves { tags: &["ID"], words: NONE }, &HISTORICAL),
    (Leaves { tags: &["ID-CORPUS", "ID-LOCAL", "lemma"], words: NONE }, &GREYNIR),
];

impl Leaves {
    fn has(&self, tag: &str, word: &str) -> bool {
        fits(self.words, word) && fits(self.tags, tag)
    }
}

impl Dialect {
    /// The dialect of a file with these labels and these tags and words.
    pub fn of(labels: &[&str], leaves: &[(&str, &str)]) -> &'static Self {
        let is_shown = |sign: &Leaves| match sign.words {
            [] => labels.iter().any(|label| fits(sign.tags, label)),
            _ => {
                labels.iter().any(|label| fits(sign.tags, label))
                    && leaves.iter().any(|(tag, word)| sign.has(tag, word))
            }
        };
        SIGNS.iter().find(|(sign, _)| is_shown(sign)).map_or(&PENN, |&(_, dialect)| dialect)
    }

    /// The label as the tables have it.
    pub fn usual_name<'a>(&self, label: &'a str) -> &'a str {
        self.synonyms.iter().find(|(_, others)| fits(others, label)).map_or(label, |&(usual, _)| usual)
    }

    pub fn is_remark(&self, label: &str) -> bool {
        fits(self.remarks, label) || fits(LEMMAS, label)
    }

    pub fn is_empty_element(&self, tag: &str, word: &str) -> bool {
        let holds = |leaves: &Leaves| leaves.has(tag, word);
        word.starts_with(['*', '0']) && self.empty_elements.iter().any(holds) && !self.literals.iter().any(holds)
    }

    pub fn rule(&self, label: &str) -> Option<&'static Rule> {
        self.rules.iter().find(|rule| fits(rule.phrases, label))
    }
}

/// Each tag with the first word under it.
pub fn leaves<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = (&'a str, &'a str)> {
    tokens.windows(2).filter_map(|pair| match *pair {
        [Token::Open(tag, _), Token::Word(word)] => Some((tag, word)),
        _ => None,
    })
}
