//! Who is left out, why, and which lines are cited.

use std::collections::BTreeSet;

use abgram::ide;
use fastrand::Rng;
use itertools::Itertools;

use crate::common::corpora::{Family, Hidden, random_structure, random_type, typo};
use crate::common::model::{Lexicon, Side, Tree, Ty, lines};
use crate::common::{for_seeds, naive};
use crate::{codes, faults_of, only_fault, printed};

#[test]
fn a_warning_names_the_word_and_both_types() {
    only_fault("a < walks\nb < (walks > c)", "not-learnable", &["`walks`", r"`x1\t`", r"`(_\t)/_`"]);
    only_fault("a : n\nb : np\\t\na < b", "not-learnable", &[r"`np\t`", r"`n\t`"]);
    assert_eq!(only_fault("a > a", "not-learnable", &["`a`", "within this sample"]).related, [0usize; 0]);
}

#[test]
fn the_odd_one_out_is_blamed_and_in_a_tie_the_later() {
    assert_eq!(codes("walks > a\na < walks\nb < walks\nc < walks"), [(1, "not-learnable")]);
    assert_eq!(codes("walks > a\nb < walks"), [(2, "not-learnable")]);
    assert_eq!(codes("b < walks\nwalks > a"), [(2, "not-learnable")]);
}

#[derive(Clone, Debug)]
enum Line {
    Sample(Tree),
    Assignment(String, Ty),
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Sample(structure) => structure.fmt(f),
            Self::Assignment(word, ty) => write!(f, "{word} : {ty}"),
        }
    }
}

/// The most general grammar of the lines, if there is one. Unless it is rigid, only an assignment ties a word's uses.
fn solve<'a>(lines: impl IntoIterator<Item = &'a Line>, is_rigid: bool) -> Option<Lexicon> {
    let (mut assigned, mut samples) = (Lexicon::default(), Vec::new());
    for line in lines {
        match line {
            Line::Sample(structure) => samples.push(structure.clone()),
            Line::Assignment(word, ty) => assigned.assign(word, ty.clone()),
        }
    }
    if is_rigid {
        return naive::rg2(&assigned, &samples);
    }
    let mut substitution = naive::Substitution::default();
    for sample in &samples {
        for (word, ty) in substitution.uses(sample)? {
            assigned.0.get(&word).into_iter().flatten().try_for_each(|entry| substitution.unify(entry, &ty))?;
        }
    }
    Some(substitution.lexicon(assigned.assignments()))
}

/// Holds the warnings on these lines to their promises, and says how many lines each cites.
fn assert_conflicts_are_real(all: &[Line], is_rigid: bool) -> Vec<usize> {
    let text = format!("{}%learn {}", lines(all), if is_rigid { "rigid" } else { "optimal" });
    let project = ide::learn_text(&text);
    let faults = faults_of(&project);
    let left_out: BTreeSet<usize> = faults.iter().map(|fault| fault.line).collect();
    let solve = |numbers: &[usize]| solve(numbers.iter().map(|number| &all[number - 1]), is_rigid);
    let kept = (1..=all.len()).filter(|number| !left_out.contains(number)).collect_vec();
    let expected = solve(&kept).unwrap_or_else(|| panic!("the kept lines conflict in\n{text}"));
    assert!(!is_rigid || expected.is_variant_of(&Lexicon::read(&printed(&project))), "{text}");
    for fault in &faults {
        assert!(fault.code == "not-learnable" && matches!(all[fault.line - 1], Line::Sample(_)), "{fault:?}");
        assert!(
            fault.related.iter().all(|line| !left_out.contains(line)),
            "{fault:?} cites a left-out line in\n{text}"
        );
        let cited = [&[fault.line], &fault.related[..]].concat();
        assert!(solve(&cited).is_none(), "{fault:?} cites too few lines in\n{text}");
        for spare in &fault.related {
            let rest = cited.iter().copied().filter(|line| line != spare).collect_vec();
            assert!(solve(&rest).is_some(), "{fault:?} has a spare line {spare} in\n{text}");
        }
    }
    let hints = ide::diagnostics(&project).into_iter().filter(|diagnostic| diagnostic.code.name() == "in-conflict");
    let hinted = hints.map(|hint| project.text(hint.place.file).byte_to_line(hint.place.range.start) + 1);
    assert!(hinted.eq(faults.iter().flat_map(|fault| fault.related.clone()).sorted().dedup()), "{text}");
    faults.iter().map(|fault| fault.related.len()).collect()
}

fn random_lines(rng: &mut Rng) -> Vec<Line> {
    let (vocabulary, atoms) = (rng.u8(4..20), ["t", "n", "x1", "x2", "x3"]);
    let mut all = Vec::new();
    for _ in 0..rng.usize(2..14) {
        let length = rng.usize(1..5);
        let structure = random_structure(rng, length, vocabulary);
        all.push(Line::Sample(if rng.u8(..4) == 0 {
            structure.annotated(random_type(rng, 1, &atoms))
        } else {
            structure
        }));
    }
    for word in &["a", "b", "c", "d"][..rng.usize(..=4)] {
        all.insert(rng.usize(..=all.len()), Line::Assignment(word.to_string(), random_type(rng, 2, &atoms)));
    }
    all
}

#[test]
fn cited_lines_suffice_and_none_is_spare() {
    for is_rigid in [true, false] {
        let mut sizes = Vec::new();
        for_seeds(1_500, |rng| sizes.extend(assert_conflicts_are_real(&random_lines(rng), is_rigid)));
        assert!((1..=4).all(|size| sizes.contains(&size)), "{:?}", sizes.iter().counts());
    }
}

#[test]
fn cited_lines_suffice_and_none_is_spare_in_a_large_corpus() {
    let mut sizes = Vec::new();
    for_seeds(30, |rng| {
        let (family, k) = (Family::ALL[rng.usize(..3)], rng.usize(1..=2));
        let mut samples = Hidden::new(rng, family, 150, k).structures(rng, 300, 10);
        for index in (0..samples.len()).step_by(25) {
            samples[index] = typo(rng, &samples[index], &samples);
        }
        sizes.extend(assert_conflicts_are_real(&samples.into_iter().map(Line::Sample).collect_vec(), true));
    });
    assert!(sizes.iter().any(|&size| size > 3), "{sizes:?}");
}

#[test]
fn cited_lines_suffice_and_none_is_spare_among_thousands_of_conflicts() {
    for_seeds(1, |rng| {
        let samples = Hidden::new(rng, Family::English, 300, 3).structures(rng, 5_000, 8);
        let project = ide::learn_text(&lines(&samples));
        let sizes = assert_conflicts_are_real(&samples.into_iter().map(Line::Sample).collect_vec(), true);
        assert!(sizes.len() > 2_000, "{}", sizes.len());

        let warnings = ide::diagnostics(&project).into_iter().filter(|it| it.code.severity().is_fault()).collect_vec();
        for cap in [10, 1_500] {
            let (shown, omitted) = ide::capped_diagnostics(&project, cap);
            assert!(shown == warnings[..cap] && omitted.graver >= warnings.len() - cap);
        }
        let last = warnings.last().unwrap();
        let reason = ide::drawing(&project, last.place.file, last.place.range.start, 0).unwrap().picture.err().unwrap();
        assert!(reason.to_string().contains(&last.message.to_string()), "{reason}");
    });
}

/// A corpus of four kinds of word, and the few lines of it that matter: those that make one kind the next,
/// and those that cannot be kept if the first kind is the last.
pub fn distant_conflicts(rng: &mut Rng) -> (Vec<Tree>, Vec<Tree>) {
    let mut word = |role: char, kind: usize| Tree::word(&format!("{role}{kind}_{}", rng.u8(..12)));
    let mut sample = |verb, noun| Tree::apply(Side::Right, word('v', verb), word('n', noun));
    let mut samples = (0..2_400).map(|index| sample(index % 4, index % 4)).collect_vec();
    let mut few = (0..3).map(|kind| sample(kind, kind + 1)).collect_vec();
    few.extend((0..3).map(|_| Tree::apply(Side::Right, word('n', 0), word('n', 3))));
    few.iter().for_each(|line| samples.insert(rng.usize(..samples.len()), line.clone()));
    (samples, few)
}

#[test]
fn cited_lines_suffice_and_none_is_spare_however_distant_they_are() {
    for_seeds(5, |rng| {
        let sizes =
            assert_conflicts_are_real(&distant_conflicts(rng).0.into_iter().map(Line::Sample).collect_vec(), true);
        assert!(sizes.iter().any(|&size| size > 3), "{sizes:?}");
    });
}

#[test]
fn one_typo_in_3000_samples_gets_the_one_warning_19_times_in_20() {
    for family in Family::ALL {
        let (mut conflicts, mut blamed) = (0, 0);
        for_seeds(4, |rng| {
            let samples = Hidden::new(rng, family, 200, 1).structures(rng, 3_000, 40);
            let mut text = samples.iter().map(Tree::to_string).collect_vec();
            for round in 0..20 {
                // An early typo is the likeliest to bend a word's type.
                let index = rng.usize(..if round < 5 { 10 } else { samples.len() });
                let sound = std::mem::replace(&mut text[index], typo(rng, &samples[index], &samples).to_string());
                let warnings = codes(&text.join("\n"));
                conflicts += usize::from(!warnings.is_empty());
                blamed += usize::from(warnings == [(index + 1, "not-learnable")]);
                text[index] = sound;
            }
        });
        println!("{family:?}: {blamed} of {conflicts}");
        assert!(conflicts >= 40 && 20 * blamed >= 19 * conflicts, "{family:?}: {blamed} of {conflicts}");
    }
}

#[test]
fn the_type_that_annotations_attest_best_is_kept() {
    // The odd samples have the commonest words, and `a` takes one argument on its right in all.
    let odd = (0..4).map(|_| "(a > (day : n) : n\\n)".to_owned());
    let usual = (0..200).map(|number| format!("((a > (noun{number} : n) : np) < (verb{number} : np\\t) : t)"));
    let text = lines(odd.chain(usual));
    assert_eq!(codes(&text), (1..=4).map(|line| (line, "not-learnable")).collect_vec());
}

#[test]
fn common_words_keep_their_commonest_type_in_an_annotated_corpus_that_is_far_from_rigid() {
    for_seeds(5, |rng| {
        // Each sample has two determiners, of which one in five has a rarer type, and two nouns of a long tail.
        let phrase = |rng: &mut Rng| {
            let (determiner, is_usual) = (rng.u8(..6), rng.u8(..5) > 0);
            let (noun, ty) = if is_usual { (rng.u32(3..3_000), "n") } else { (rng.u32(..3), "name") };
            format!("(d{determiner} > (w{noun} : {ty}) : np)")
        };
        let text = lines((0..1_000).map(|_| format!("{} < (sees > {})", phrase(rng), phrase(rng))).collect_vec());
        let lexicon = Lexicon::read(&printed(&ide::learn_text(&text)));
        for determiner in (0..6).map(|number| format!("d{number}")) {
            assert_eq!(Vec::from_iter(&lexicon.0[determiner.as_str()]), [&Ty::read("np/n")], "{determiner}");
        }
    });
}
