//! The tags and relations of dependency treebanks and parsers, as those of Universal Dependencies.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each universal tag, then the tags that count as it: older universal ones, the Penn Treebank's, and spaCy's.
const TAGS: [&str; 18] = [
    "NOUN NN NNS",
    "PROPN NNP NNPS",
    "PRON PRP PRP$ WP WP$ EX",
    "VERB VB VBD VBG VBN VBP VBZ",
    "AUX MD",
    "ADJ JJ JJR JJS AFX",
    "ADV RB RBR RBS WRB",
    "ADP IN RP",
    "DET DT PDT WDT",
    "NUM CD",
    "PART PRT TO POS",
    "CCONJ CONJ CC",
    "SCONJ",
    "INTJ UH",
    "PUNCT . , : `` '' ( ) -LRB- -RRB- HYPH NFP",
    "SYM $ #",
    "X FW LS ADD GW XX",
    "SPACE _SP",
];

/// Each relation, then those that count as it: of UD 1, Stanford and spaCy; of CoNLL-2008 and 2009, in capitals;
/// of SUD; and of TIGER, as spaCy writes them for German.
///
/// `prt` is a verb's particle. The last three are not universal: in those schemes a copula, preposition or conjunction heads its complement.
const RELATIONS: [&str; 36] = [
    "nsubj nsubjpass csubjpass SBJ SUB subj sb",
    "csubj",
    "expl ep",
    "obj dobj OBJ comp:obj expl:pv expl:comp expl:pass oa oa2 og",
    "iobj dative da",
    "xcomp oprd OPRD CONJ PUT comp comp:obl obl:arg cj",
    "ccomp",
    "parataxis",
    "aux auxpass",
    "cop",
    "neg ng",
    "advmod",
    "discourse intj",
    "vocative VOC vo",
    "det poss predet",
    "mark complm cp pm",
    "case possessive SUFFIX",
    "flat name mwe NAME TITLE POSTHON pnc",
    "fixed",
    "goeswith HMOD HYPH",
    "compound nn number",
    "prt PRT svp compound:prt",
    "advcl purpcl",
    "appos list APPO app",
    "clf",
    "amod nk",
    "nummod num",
    "nmod NMOD ag mnr pg",
    "obl tmod npadvmod",
    "conj COORD cd",
    "cc preconj ju",
    "punct P",
    "dep root acl dislocated orphan reparandum prep agent relcl rcmod partmod infmod vmod \
     quantmod abbrev meta ROOT DEP ADV AMOD VMOD TMP LOC MNR DIR PRP EXT EXTR LGS DTV BNF PRN GAP mod udep unk \
     mo rc op sbp par re cm",
    "attr acomp PRD VC IM comp:pred comp:aux pd oc",
    "pobj pcomp PMOD",
    "scomp SBAR",
];

/// Relations whose meaning depends on a tag: the name, the word's tag, its head's tag, and the meaning.
const SPECIAL_CASES: [(&str, Option<&str>, Option<&str>, &str); 14] = [
    ("nmod:poss", None, None, "det"),
    ("advmod", Some("PART"), None, "neg"),
    ("dative", Some("ADP"), None, "dep"),
    ("prep", None, Some("AUX"), "attr"),
    ("NMOD", Some("DET"), None, "det"),
    ("NMOD", Some("PRON"), None, "det"),
    ("SUB", Some("VERB"), None, "scomp"),
    ("SUB", Some("AUX"), None, "scomp"),
    ("comp:obj", None, Some("ADP"), "pobj"),
    ("comp:obj", None, Some("SCONJ"), "scomp"),
    ("nk", Some("DET"), None, "det"),
    ("nk", Some("ADJ"), None, "amod"),
    ("nk", None, Some("ADP"), "pobj"),
    ("oc", None, Some("VERB"), "xcomp"),
];

type Meanings = FxHashMap<&'static str, &'static str>;

fn meanings(rows: &[&'static str]) -> Meanings {
    let mut meanings = Meanings::default();
    for row in rows {
        let meaning = row.split_once(' ').map_or(*row, |(first, _)| first);
        meanings.extend(row.split_whitespace().map(|name| (name, meaning)));
    }
    meanings
}

/// The universal tag that this one counts as.
pub fn tag(name: &str) -> Option<&'static str> {
    static MEANINGS: LazyLock<Meanings> = LazyLock::new(|| meanings(&TAGS));
    MEANINGS.get(name).copied()
}

/// The relation that this one counts as, between words with these universal tags. Subtypes and case matter only
/// where the tables have them.
pub fn relation(name: &str, tag: &str, head: &str) -> Option<&'static str> {
    static MEANINGS: LazyLock<Meanings> = LazyLock::new(|| meanings(&RELATIONS));
    for (special, own_tag, head_tag, meaning) in SPECIAL_CASES {
        if special == name && own_tag.is_none_or(|it| it == tag) && head_tag.is_none_or(|it| it == head) {
            return Some(meaning);
        }
    }
    let stem = || name.split([':', '-', '@']).next().unwrap_or(name);
    (MEANINGS.get(name).or_else(|| MEANINGS.get(stem()))).or_else(|| MEANINGS.get(&*stem().to_lowercase())).copied()
}
