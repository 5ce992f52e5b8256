//! Features in messages, as a linguist would say them.

use crate::corpus::Corpus;
use crate::grammar::print;
use crate::ide::prose::code;
use crate::learn::Side;

/// A kind of feature that most grammars spell alike: its names, and its values with what each abbreviates.
pub struct Convention {
    pub names: &'static [&'static str],
    pub values: &'static [(&'static str, &'static str)],
}

const CONVENTIONS: [Convention; 5] = [
    Convention {
        names: &["num", "number"],
        values: &[("sg", "singular"), ("pl", "plural"), ("du", "dual"), ("sing", "singular"), ("plur", "plural")],
    },
    Convention {
        names: &["case"],
        values: &[
            ("nom", "nominative"),
            ("acc", "accusative"),
            ("dat", "dative"),
            ("gen", "genitive"),
            ("erg", "ergative"),
            ("abs", "absolutive"),
            ("loc", "locative"),
            ("ins", "instrumental"),
            ("abl", "ablative"),
            ("voc", "vocative"),
            ("obl", "oblique"),
        ],
    },
    Convention {
        names: &["gen", "gend", "gender"],
        values: &[
            ("m", "masculine"),
            ("f", "feminine"),
            ("n", "neuter"),
            ("masc", "masculine"),
            ("fem", "feminine"),
            ("neut", "neuter"),
        ],
    },
    Convention {
        names: &["per", "pers", "person"],
        values: &[("1", "first person"), ("2", "second person"), ("3", "third person")],
    },
    Convention { names: &["form", "vform"], values: &[("fin", "finite"), ("inf", "infinitive")] },
];

/// The convention that a feature of this name would follow.
pub fn conventions(feature: &str) -> impl Iterator<Item = &'static Convention> {
    CONVENTIONS.iter().filter(move |convention| convention.names.iter().any(|name| name.eq_ignore_ascii_case(feature)))
}

fn gloss(feature: &str, value: &str) -> Option<&'static str> {
    let mut known = conventions(feature).flat_map(|convention| convention.values);
    known.find(|(short, long)| value.eq_ignore_ascii_case(short) || value.eq_ignore_ascii_case(long)).map(|it| it.1)
}

/// One side of a clash.
pub struct Party<'a> {
    /// Who has or wants the value, ready for a message.
    pub name: String,
    pub value: &'a str,
    pub is_wanted: bool,
}

/// "`dogs` is plural, but `sleeps` wants singular (`num` is `pl`, not `sg`)".
pub fn describe_clash(feature: &str, mut parties: [Party; 2]) -> String {
    parties.sort_by_key(|party| party.is_wanted);
    let [one, other] = &parties;
    match gloss(feature, one.value).zip(gloss(feature, other.value)) {
        Some((first, second)) => {
            let verb = |party: &Party| if party.is_wanted { "wants" } else { "is" };
            let link = if one.is_wanted == other.is_wanted { "against" } else { "not" };
            format!(
                "{} {} {first}, but {} {} {second} ({} is {}, {link} {})",
                one.name,
                verb(one),
                other.name,
                verb(other),
                code(feature),
                code(one.value),
                code(other.value)
            )
        }
        None => {
            let [first, second] = parties.each_ref().map(|Party { name, value, is_wanted }| {
                format!("{name} {} {}", if *is_wanted { "wants" } else { "has" }, code(format!("{feature}={value}")))
            });
            format!("{first}, but {second}")
        }
    }
}

/// The same for a sample that is left out.
pub fn describe_learned_clash(corpus: &Corpus, feature: usize, sides: [Side; 2]) -> String {
    let types = corpus.types();
    let parties = sides.map(|Side { value, word, is_wanted }| {
        let name = word.map_or_else(|| "its place here".into(), |word| code(print::word(corpus.vocabulary(), word)));
        Party { name, value: types.name(value), is_wanted }
    });
    describe_clash(&types.features()[feature].name, parties)
}
