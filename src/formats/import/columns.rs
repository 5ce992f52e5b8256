//! Where the fields of a word stand in CoNLL-U and the layouts before it.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::given;

/// How many fields a line may have, and their names. A sentence has the first layout in which its first word has
/// a head and a relation, or else the one that names most of its fields.
const LAYOUTS: [(RangeInclusive<usize>, &str); 6] = [
    // CoNLL-U and CoNLL-X.
    (8..=11, "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"),
    // CoNLL-2008.
    (10..=usize::MAX, "ID FORM LEMMA UPOS XPOS _ _ _ HEAD DEPREL"),
    // CoNLL-2009, by its gold columns and by a parser's.
    (12..=usize::MAX, "ID FORM LEMMA PLEMMA UPOS XPOS FEAT PFEAT HEAD PHEAD DEPREL PDEPREL"),
    (12..=usize::MAX, "ID FORM LEMMA PLEMMA UPOS XPOS FEAT PFEAT _ HEAD _ DEPREL"),
    // CoNLL-U with more columns.
    (12..=usize::MAX, "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"),
    // CoreNLP.
    (7..=7, "ID FORM LEMMA UPOS NER HEAD DEPREL"),
];

static COLUMNS: LazyLock<[Columns; LAYOUTS.len()]> = LazyLock::new(|| LAYOUTS.map(|(_, names)| Columns::named(names)));

/// What a line says of its word. A field that the layout lacks is empty.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a> {
    pub id: &'a str,
    /// Empty if the word is white space.
    pub form: &'a str,
    pub lemma: Option<&'a str>,
    /// The universal or coarse tag, and the other.
    pub tags: [Option<&'a str>; 2],
    pub head: Option<&'a str>,
    pub relation: Option<&'a str>,
}

#[derive(Clone, Copy, Debug)]
pub struct Columns {
    /// Where each of `READ` stands, if it does.
    places: [Option<usize>; Self::READ.len()],
    /// Fields after the last that is read may be missing.
    needed: usize,
    count: usize,
}

impl Columns {
    const READ: [&str; 8] = ["ID", "FORM", "LEMMA", "PLEMMA", "UPOS", "XPOS", "HEAD", "DEPREL"];

    pub fn named(names: &str) -> Self {
        let places = Self::READ.map(|wanted| names.split_whitespace().position(|name| name == wanted));
        let needed = places.into_iter().flatten().max().map_or(0, |last| last + 1);
        Self { places, needed, count: names.split_whitespace().count() }
    }

    /// The layout of a sentence that starts with this line.
    pub fn of_line(line: &str) -> Self {
        let count = 1 + line.bytes().filter(|&byte| byte == b'\t').count();
        let roomy = || LAYOUTS.iter().zip(&*COLUMNS).filter(|((counts, _), _)| counts.contains(&count));
        let is_number = |field: &str| field.parse::<usize>().is_ok();
        let has_arc = |fields: Fields| fields.head.is_some_and(is_number) && !fields.relation.is_none_or(is_number);
        let found = roomy().find(|(_, columns)| columns.pick(line).is_ok_and(has_arc));
        let found = found.or_else(|| roomy().min_by_key(|(_, columns)| Reverse(columns.count)));
        found.map_or(COLUMNS[0], |(_, &columns)| columns)
    }

    pub fn pick(self, line: &str) -> Result<Fields<'_>, String> {
        let fields: SmallVec<[&str; 12]> = line.split('\t').take(self.needed).collect();
        let count = self.count;
        match fields.len() {
            found if found == self.needed => {}
            1 => return Err(format!("this line has no tabs, and a word has {count} fields with tabs between them")),
            found => return Err(format!("this line has {found} fields, and a word has {count}")),
        }
        let [id, form, others @ ..] = self.places.map(|place| place.map(|place| fields[place]));
        let (id, form) = id.zip(form).ok_or("`global.columns` must name ID and FORM")?;
        if form.is_empty() {
            return Err("this word has no FORM".into());
        }
        let [lemma, predicted, coarse, fine, head, relation] = others.map(|field| given(trimmed(field?)));
        Ok(Fields {
            id: id.trim(),
            form: trimmed(form),
            lemma: lemma.or(predicted),
            tags: [coarse, fine],
            head,
            relation,
        })
    }
}

/// A token can be a space outside ASCII, such as the ideographic one.
fn trimmed(field: &str) -> &str {
    Some(field.trim()).filter(|field| !field.is_empty()).unwrap_or(field.trim_ascii())
}
