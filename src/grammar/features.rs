//! The features that a problem declares, and how they are spelt in the name of a constant.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_normalization::char::is_combining_mark;

/// A set of features is one machine word.
pub const MOST_FEATURES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feature {
    pub name: String,
    pub values: Vec<String>,
}

/// In the order of declaration. A feature is known by its index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features(Vec<Feature>);

/// Why an item of a feature list is only part of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stray {
    Undeclared,
    /// The feature is declared, but without this value.
    UnknownValue(usize),
    /// It stands alone, and could be of several features.
    Ambiguous,
}

/// A constant's name taken apart.
#[derive(Debug)]
pub(super) struct Parts<'a> {
    /// The name without its declared features, and with its other items sorted.
    pub stem: String,
    /// Each declared feature with its value or its `?variable`, in order.
    pub values: Vec<(usize, &'a str)>,
}

impl Features {
    pub const NONE: &Self = &Self(Vec::new());

    pub fn new(features: Vec<Feature>) -> Self {
        assert!(features.len() <= MOST_FEATURES);
        Self(features)
    }

    /// The feature that an item such as `sg`, `num=sg` or `num=?n` sets, and the value or variable.
    pub fn read_item<'a>(&self, item: &'a str) -> Result<(usize, &'a str), Stray> {
        let takes = |feature: &Feature, value: &str| {
            is_generic_name(value) || feature.values.iter().any(|known| known == value)
        };
        let Some((name, value)) = item.split_once('=') else {
            return match self.iter().positions(|feature| takes(feature, item)).at_most_one() {
                Ok(feature) => Ok((feature.ok_or(Stray::Undeclared)?, item)),
                Err(_) => Err(Stray::Ambiguous),
            };
        };
        let feature = self.iter().position(|feature| feature.name == name).ok_or(Stray::Undeclared)?;
        if takes(&self[feature], value) { Ok((feature, value)) } else { Err(Stray::UnknownValue(feature)) }
    }

    /// The shortest item that gives the feature this value or variable.
    pub fn spell_item(&self, feature: usize, value: &str) -> String {
        if !is_generic_name(value) && self.read_item(value).is_ok() {
            value.to_owned()
        } else {
            format!("{}={value}", self[feature].name)
        }
    }

    /// `None` for a name without feature lists.
    pub(super) fn take_apart<'a>(&self, name: &'a str) -> Option<Parts<'a>> {
        let (head, lists) = feature_lists(name)?;
        let mut parts = Parts { stem: head.to_owned(), values: Vec::new() };
        for list in lists {
            let mut others = Vec::new();
            for item in list.split(',') {
                match self.read_item(item) {
                    Ok(value) => parts.values.push(value),
                    Err(_) => others.push(item),
                }
            }
            if !others.is_empty() {
                parts.stem += &format!("[{}]", others.into_iter().sorted().join(","));
            }
        }
        parts.values.sort_unstable();
        parts.values.dedup();
        let is_contradictory = parts.values.windows(2).any(|pair| pair[0].0 == pair[1].0);
        if is_contradictory { Self::NONE.take_apart(name) } else { Some(parts) }
    }

    /// The one spelling of a constant that may be written so.
    pub fn respell<'a>(&self, name: &'a str) -> Cow<'a, str> {
        self.take_apart(name).map_or(name.into(), |parts| self.spell(&parts).into())
    }

    pub(super) fn spell(&self, Parts { stem, values }: &Parts) -> String {
        let items = values.iter().map(|&(feature, value)| self.spell_item(feature, value)).join(",");
        match stem.split_once('[') {
            _ if values.is_empty() => stem.clone(),
            Some((head, others)) => format!("{head}[{items},{others}"),
            None => format!("{stem}[{items}]"),
        }
    }
}

impl std::ops::Deref for Features {
    type Target = [Feature];

    fn deref(&self) -> &[Feature] {
        &self.0
    }
}

/// What comes before a name's feature lists, and the text inside each.
pub fn feature_lists(name: &str) -> Option<(&str, Vec<&str>)> {
    let (head, lists) = name.strip_suffix(']')?.split_once('[')?;
    let lists = lists.split("][").collect_vec();
    lists.iter().all(|list| !list.contains(['[', ']'])).then_some((head, lists))
}

/// Whether the text is `?` and a name, as in `?X` or `?n`.
pub fn is_generic_name(text: &str) -> bool {
    text.strip_prefix('?').is_some_and(|name| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || "_'".contains(c))
    })
}

/// Whether the text can name a feature or a value.
pub fn is_feature_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || "_-+".contains(c))
}
