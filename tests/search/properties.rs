//! Every class on every kind of sample, against all the grammars that there are.

use abgram::learn::Class;
use fastrand::Rng;
use itertools::Itertools;

use crate::brute::{self, Assigned};
use crate::common::corpora::{random_structure, random_type};
use crate::common::for_seeds;
use crate::common::model::{Lexicon, Tree, lines};
use crate::common::naive::unifiable;
use crate::{Learned, learn};

const CLASSES: [Class; 6] =
    [Class::RIGID, Class::Valued(2), Class::LeastValued, Class::Optimal, Class::Minimal, Class::MinimalLex];

#[derive(Clone, Debug)]
struct Case {
    samples: Vec<Tree>,
    assigned: Assigned,
    stars: Vec<Tree>,
    class: Class,
}

impl Case {
    fn random(rng: &mut Rng, class: Class, has_stars: bool) -> Self {
        let (letters, is_open, is_annotated) = (rng.u8(2..=3), rng.bool(), rng.u8(..3) == 0);
        let (mut samples, mut words) = (Vec::new(), if is_open { 7usize } else { 9 });
        while words > 0 {
            let length = rng.usize(1..=words.min(3));
            let mut sample = random_structure(rng, length, letters);
            sample = if is_annotated { brute::annotated(rng, &sample, &["t", "n"]) } else { sample };
            samples.push(if is_open { brute::loosened(rng, &sample) } else { sample });
            words -= length;
        }
        let mut assigned = Assigned::new();
        if rng.u8(..3) == 0 {
            // Entries that samples could make equal would blur what is counted.
            let types =
                (0..rng.usize(1..=2)).map(|_| random_type(rng, 1, &["t", "n", "x1"])).dedup_by(unifiable).collect();
            assigned.insert("a".into(), (types, rng.usize(..2)));
        }
        let mut star = || {
            let length = rng.usize(2..=4);
            let structure = random_structure(rng, length, letters);
            if rng.bool() { structure.string() } else { structure }
        };
        Self { stars: (0..3 * usize::from(has_stars)).map(|_| star()).collect(), samples, assigned, class }
    }

    /// The samples, the stars, and then the assignment if there is one.
    fn text(&self) -> String {
        let assignment = |(word, (types, room)): (_, &(Vec<_>, usize))| {
            format!("{word} : {}", types.iter().map(ToString::to_string).chain(vec!["_".into(); *room]).join(", "))
        };
        let stars = self.stars.iter().map(|star| format!("* {star}"));
        lines(&self.samples)
            + &lines(stars)
            + &lines(self.assigned.iter().map(assignment))
            + &format!("%learn {}\n", self.class)
    }

    fn with_lines(&self, keeps: impl Fn(usize) -> bool) -> Self {
        let samples =
            (0..self.samples.len()).filter(|&line| keeps(line)).map(|line| self.samples[line].clone()).collect();
        let assigned =
            if keeps(self.samples.len() + self.stars.len()) { self.assigned.clone() } else { Assigned::new() };
        Self { samples, assigned, ..self.clone() }
    }

    fn open_words<'a>(&self, lexicon: &'a Lexicon) -> impl Iterator<Item = Vec<&'a crate::common::model::Ty>> {
        lexicon.0.iter().filter(|(word, _)| !self.assigned.contains_key(*word)).map(|(_, types)| types.iter().collect())
    }

    /// What the class wants least of.
    fn cost(&self, lexicon: &Lexicon) -> Vec<usize> {
        let counts = lexicon.0.values().map(|types| types.len()).collect_vec();
        match self.class {
            Class::LeastValued => vec![self.open_words(lexicon).map(|types| types.len()).max().unwrap_or(1)],
            Class::Minimal => vec![counts.iter().sum()],
            Class::MinimalLex => [vec![counts.iter().sum()], counts].concat(),
            _ => Vec::new(),
        }
    }

    fn admits(&self, lexicon: &Lexicon) -> bool {
        self.open_words(lexicon).all(|types| match self.class {
            Class::Valued(k) => types.len() <= k as usize,
            Class::Optimal => types.iter().array_combinations().all(|[a, b]| !unifiable(a, b)),
            _ => true,
        })
    }

    /// The class's grammars for all the samples.
    fn grammars(&self) -> Vec<Lexicon> {
        let k = if let Class::Valued(k) = self.class { k as usize } else { usize::MAX };
        let all = brute::unified(&self.samples, &self.assigned, k, false);
        all.into_iter().filter(|lexicon| self.admits(lexicon)).min_set_by_key(|lexicon| self.cost(lexicon))
    }

    fn is_coverable(&self) -> bool {
        !self.grammars().is_empty()
    }
}

/// Checks all but the stars, and gives the class's grammars for the kept samples.
fn check(case: &Case) -> (Learned, Vec<Lexicon>) {
    let text = case.text();
    let learned = learn(&text);
    let context = format!("in\n{text}\nlearned\n{}\n{:#?}", learned.lexicon, learned.faults);
    let left_out = learned.faults.iter().filter(|fault| fault.code != "overgenerated").collect_vec();
    let is_kept = |line| left_out.iter().all(|fault| fault.line != line);
    let kept = case.with_lines(is_kept);
    assert!(kept.samples.iter().all(|sample| learned.lexicon.generates(sample)), "{context}");
    assert!(case.admits(&learned.lexicon), "{context}");
    for fault in &left_out {
        assert_eq!(fault.code, "not-learnable", "{context}");
        assert!(fault.related.iter().all(|&line| is_kept(line)), "{context}");
        let cited = |spare| {
            case.with_lines(|line| line == fault.line || (fault.related.contains(&line) && Some(line) != spare))
        };
        assert!(!cited(None).is_coverable(), "the lines cited do not suffice {context}");
        let mut samples = fault.related.iter().filter(|&&line| line < case.samples.len());
        assert!(samples.all(|&line| cited(Some(line)).is_coverable()), "a line is spare {context}");
        assert!(!case.with_lines(|line| is_kept(line) || line == fault.line).is_coverable(), "{context}");
    }
    let grammars = kept.grammars();
    assert_eq!(case.cost(&learned.lexicon), case.cost(&grammars[0]), "{context}");
    (learned, grammars)
}

#[test]
fn verdicts_citations_and_minima_are_those_of_brute_force() {
    for class in CLASSES {
        for_seeds(150, |rng| drop(check(&Case::random(rng, class, false))));
    }
}

#[test]
fn starred_phrases_are_avoided_wherever_the_class_allows() {
    let mut steered = 0;
    for class in CLASSES {
        for_seeds(100, |rng| {
            let case = Case::random(rng, class, true);
            let (learned, grammars) = check(&case);
            let context = format!("in\n{}\nlearned\n{}\n{:#?}", case.text(), learned.lexicon, learned.faults);
            let is_clean = |lexicon: &Lexicon| case.stars.iter().all(|star| !lexicon.generates(star));
            assert_eq!(is_clean(&learned.lexicon), grammars.iter().any(is_clean), "{context}");
            steered += usize::from(is_clean(&learned.lexicon) && !grammars.iter().all(is_clean));
            for (line, star) in (case.samples.len()..).zip(&case.stars) {
                let warning = learned.faults.iter().find(|fault| fault.line == line);
                assert_eq!(warning.is_some(), learned.lexicon.generates(star), "{context}");
                let is_unavoidable = warning.is_some_and(|fault| fault.message.contains("that is unavoidable, as"));
                assert_eq!(
                    is_unavoidable,
                    grammars.iter().all(|lexicon| lexicon.generates(star)),
                    "line {line} {context}"
                );
            }
        });
    }
    assert!(steered > 50, "only {steered} cases had a star to avoid");
}

#[test]
fn a_small_budget_is_never_taken_for_a_proof() {
    let mut undecided = 0;
    for class in CLASSES {
        for_seeds(60, |rng| {
            let case = Case::random(rng, class, false);
            let text = format!("{}%budget {}\n", case.text(), 1 << rng.u32(..16));
            let learned = learn(&text);
            let is_kept = |line| learned.faults.iter().all(|fault| fault.line != line || fault.code == "unproved");
            let kept = case.with_lines(is_kept);
            assert!(
                kept.samples.iter().all(|sample| learned.lexicon.generates(sample)) && case.admits(&learned.lexicon),
                "in\n{text}"
            );
            undecided += learned.faults.iter().filter(|fault| fault.code == "undecided").count();
            for fault in learned.faults.iter().filter(|fault| fault.code == "not-learnable") {
                assert!(
                    !case.with_lines(|line| line == fault.line || fault.related.contains(&line)).is_coverable(),
                    "in\n{text}"
                );
            }
            if learned.faults.iter().all(|fault| fault.code == "not-learnable") {
                assert_eq!(case.cost(&learned.lexicon), case.cost(&kept.grammars()[0]), "in\n{text}");
            }
        });
    }
    assert!(undecided > 20, "the budgets were too large to test anything");
}
