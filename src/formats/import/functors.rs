//! Which daughter of each phrase is the functor, and what type the other has.
//!
//! Application cannot change a phrase's category, so where a place asks for another one, some word must do it. These
//! rules spread that work so that each word needs few types.

use super::Annotate;
use super::basic::{Basic, BasicTypes};
use super::headed::{Headed, Join, PhraseId, Role, Shape};
use super::tree::Part;
use super::writer::{Origin, Writer};
use crate::grammar::{Slash, TypeId, Types};

/// A type of more atoms is not made a part of a modifier's type, or types could double at each step.
const MOST_MODIFIED_ATOMS: usize = 12;
/// Those of `(np\s)\(np\s)`. A longer type is left to the head, so that `very` and `two` need few.
const ADVERBIAL_ATOMS: usize = 4;

/// What its place asks of a phrase.
#[derive(Clone, Copy, Debug)]
struct Place {
    ty: TypeId,
    atoms: usize,
    /// Whether the phrase has yet to take a complement of its own.
    lacks_complement: bool,
}

/// How a head and its dependent are joined.
#[derive(Clone, Copy, Debug)]
enum Application {
    HeadTakes(Basic),
    DependentTakes(Place),
}

struct Rules<'a> {
    sentence: &'a Headed,
    types: &'a mut Types,
    basic: BasicTypes,
}

/// Writes the sentence, which has no root if all its words were left out.
pub fn write(sentence: &Headed, root: Option<PhraseId>, origin: Origin, writer: &mut Writer) {
    let Some(root) = root else {
        writer.structure(origin, None);
        return;
    };
    let basic = writer.basic_types();
    let mut rules = Rules { sentence, types: &mut writer.types, basic };
    let whole = rules.place_of(sentence[root].category.uttered());
    let mut places = vec![whole; root.0 + 1];
    let mut is_head_functor = vec![false; root.0 + 1];
    for (index, phrase) in sentence.phrases[..=root.0].iter().enumerate().rev() {
        if let Shape::Join(join) = phrase.shape {
            let application = rules.application(join, places[index]);
            is_head_functor[index] = matches!(application, Application::HeadTakes(_));
            (places[join.head.0], places[join.dependent.0]) = rules.daughters(join.side, application, places[index]);
        }
    }

    let mut parts: Vec<Part> = Vec::with_capacity(places.len());
    for (index, phrase) in sentence.phrases[..=root.0].iter().enumerate() {
        parts.push(match phrase.shape {
            Shape::Word(word) => writer.tree.word(word),
            Shape::Join(Join { head, side, dependent, .. }) if is_head_functor[index] => {
                writer.apply(parts[head.0], side, parts[dependent.0], Annotate::Arguments, places[dependent.0].ty)
            }
            Shape::Join(Join { head, side, dependent, .. }) => {
                writer.apply(parts[dependent.0], side.flipped(), parts[head.0], Annotate::All, places[head.0].ty)
            }
        });
    }
    let is_typed = writer.annotates(Annotate::All);
    let is_fragment = is_typed && whole.ty != basic[Basic::S];
    if is_fragment {
        writer.tree.annotate(parts[root.0], whole.ty);
    }
    if !is_typed {
        writer.structure(origin, Some(parts[root.0]));
    } else if writer.typed_structure(origin, Some(parts[root.0])) {
        if is_fragment {
            writer.add_fragment(whole.ty);
        }
        count_uses(sentence, &places, writer);
    }
}

fn count_uses(sentence: &Headed, places: &[Place], writer: &mut Writer) {
    for (phrase, place) in sentence.phrases.iter().zip(places) {
        match phrase.shape {
            Shape::Word(word) => writer.uses.add(word, place.ty),
            Shape::Join(Join { head, dependent, role, .. }) => {
                // A conjunction whose conjunct has become a complement joins nothing.
                let joins = role == Role::Conjunction && places[head.0].ty != place.ty;
                if let Shape::Word(word) = sentence[dependent].shape
                    && (joins || matches!(role, Role::Particle | Role::Punctuation))
                {
                    writer.uses.add_as_link(word, places[dependent.0].ty);
                }
            }
        }
    }
}

impl Rules<'_> {
    fn place_of(&self, category: Basic) -> Place {
        Place { ty: self.basic[category], atoms: if category == Basic::Vp { 2 } else { 1 }, lacks_complement: false }
    }

    /// The places of the head and of the dependent.
    fn daughters(&mut self, side: Slash, application: Application, whole: Place) -> (Place, Place) {
        let (slash, argument, is_head_functor) = match application {
            Application::HeadTakes(category) => (side, self.place_of(category), true),
            Application::DependentTakes(head) => (side.flipped(), head, false),
        };
        let ty = self.types.functor(slash, whole.ty, argument.ty);
        let functor = Place { ty, atoms: whole.atoms + argument.atoms, lacks_complement: is_head_functor };
        if is_head_functor { (functor, argument) } else { (argument, functor) }
    }

    fn application(&self, join: Join, place: Place) -> Application {
        let head = self.sentence[join.head].category;
        let takes = |category: Basic| Application::DependentTakes(self.place_of(category));
        match join.role {
            Role::Complement(category) => Application::HeadTakes(category),
            Role::Marker(category) => takes(category),
            Role::Subject if self.subject_makes_change(join, place) => takes(Basic::Vp),
            Role::Subject => Application::HeadTakes(Basic::Np),
            Role::Conjunction => {
                let conjunct = Slash::BOTH.into_iter().find_map(|side| self.modified(place, side));
                conjunct.map_or_else(|| takes(head.finished()), Application::DependentTakes)
            }
            // Between two phrases of one category, as in an apposition, punctuation is a conjunction.
            Role::Punctuation => match self.modified(place, join.side) {
                Some(modified) if modified.ty == self.basic[head.finished()] => takes(head.finished()),
                _ => Application::DependentTakes(place),
            },
            Role::Particle => Application::DependentTakes(place),
            Role::Attribute | Role::Modifier => self.modification(join, place),
        }
    }

    /// A clause may stand where no `s` is asked for. Then a pronoun turns it into what is, as `who` does. So does any plain
    /// subject of an auxiliary, which has many types already.
    fn subject_makes_change(&self, join: Join, place: Place) -> bool {
        let last_role = |phrase: PhraseId| match self.sentence[phrase].shape {
            Shape::Word(_) => None,
            Shape::Join(join) => Some(join.role),
        };
        let is_plain = match last_role(join.dependent) {
            None => true,
            Some(Role::Marker(_) | Role::Attribute) => matches!(last_role(join.head), Some(Role::Marker(_))),
            Some(_) => false,
        };
        is_plain && !place.lacks_complement && place.ty != self.basic[Basic::S]
    }

    /// If the place is that of a modifier of something on this side, the place of that.
    fn modified(&self, place: Place, side: Slash) -> Option<Place> {
        let (result, argument) = self.types.parts(place.ty, side)?;
        let modified = Place { ty: result, atoms: place.atoms / 2, lacks_complement: false };
        (result == argument && !place.lacks_complement).then_some(modified)
    }

    /// A phrase modifies only the basic categories, and elsewhere is taken as a complement. An adverb also modifies
    /// modifiers. The outermost attribute of a noun, or modifier of a clause, makes any change of category.
    fn modification(&self, join: Join, place: Place) -> Application {
        let (head, modifier) = (self.sentence[join.head].category, self.sentence[join.dependent]);
        let as_complement = Application::HeadTakes(modifier.category.finished());
        if place.atoms > MOST_MODIFIED_ATOMS {
            return as_complement;
        }
        if modifier.is_conjunct {
            return Application::DependentTakes(place);
        }
        let is_nominal = modifier.category.finished() == Basic::Np && !self.sentence.is_word(join.dependent);
        let is_adverb = modifier.category.is_light() && !is_nominal;
        let is_short = place.atoms <= ADVERBIAL_ATOMS;
        let is_modified = match self.basic.category_of(place.ty) {
            // These take their phrases, as in `afraid of dogs` and `a year ago`.
            Some(Basic::Ap | Basic::Adv | Basic::Intj | Basic::Prt) => is_adverb,
            Some(_) => true,
            None if place.lacks_complement => is_adverb && head == Basic::Vp && self.is_transitive(place.ty),
            None => is_adverb && is_short,
        };
        let is_noun = head == Basic::N && join.role == Role::Attribute && is_short;
        if !place.lacks_complement && (is_noun || head == Basic::S) {
            Application::DependentTakes(self.place_of(head))
        } else if is_modified {
            Application::DependentTakes(place)
        } else {
            as_complement
        }
    }

    /// Whether the type is that of a sentence or predicate that lacks one noun phrase.
    fn is_transitive(&self, ty: TypeId) -> bool {
        Slash::BOTH.into_iter().filter_map(|slash| self.types.parts(ty, slash)).any(|(result, argument)| {
            argument == self.basic[Basic::Np] && [self.basic[Basic::S], self.basic[Basic::Vp]].contains(&result)
        })
    }
}
