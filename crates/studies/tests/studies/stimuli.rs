use std::collections::{BTreeMap, HashSet};

use induction::stats::SEED;
use induction::{ANIMAL_CLASSES, Argument, Category, CognitiveModel, Norms, Phenomenon, Scorer, Taxonomy};
use studies::stimuli::{crossed_pairs, crossed_sets};
use studies::{Generator, Stimuli};

use crate::word;

#[test]
fn generated_pairs_follow_their_templates_and_controls() {
    use Phenomenon::*;
    let leuven = Norms::Leuven.similarities();
    let scorer = Scorer::new(leuven);
    let scm = |argument: &Argument| scorer.strength(CognitiveModel::default(), argument).unwrap();
    for &phenomenon in Phenomenon::ALL {
        let pairs = Generator::new(leuven, SEED).pairs(phenomenon, 100);
        assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), 100);
        let mut last_lead = f64::INFINITY;
        for pair in &pairs {
            assert_eq!(Phenomenon::illustrated_by(&pair.stronger, &pair.weaker, Taxonomy::leuven()), Some(phenomenon));
            let alone = |premise: &Category| {
                scm(&Argument::new(vec![premise.clone()], pair.stronger.conclusion().clone()).unwrap())
            };
            let keeps_controls = match (phenomenon, pair.stronger.premises(), pair.weaker.premises()) {
                (DiversityGeneral | DiversitySpecific, [shared, far], [_, near]) => {
                    alone(far).max(alone(near)) < alone(shared)
                        && leuven.between(shared, far) < leuven.between(shared, near)
                }
                (MonotonicityGeneral | MonotonicitySpecific, [a, b, added], _) => alone(added) < alone(a).max(alone(b)),
                (NonmonotonicityGeneral | NonmonotonicitySpecific, fewer, more) => fewer.len() + 1 == more.len(),
                (Specificity, ..) => pair.weaker.conclusion().name() == "animal",
                (InclusionFallacy, ..) => pair.stronger.conclusion().is_class(),
                _ => matches!(phenomenon, Similarity | Typicality | Asymmetry),
            };
            assert!(keeps_controls, "{pair:?}");
            if !matches!(phenomenon, Specificity | NonmonotonicityGeneral | NonmonotonicitySpecific) {
                let lead = scm(&pair.stronger) - scm(&pair.weaker);
                assert!(0.0 < lead && lead <= last_lead, "{pair:?}");
                last_lead = lead;
            }
        }
    }
}

/// Recorded runs answer exactly these stimuli. The checksum is that of the stimuli in GPT-2's.
#[test]
fn the_papers_stimuli_never_change() {
    let stimuli = Stimuli::paper();
    assert_eq!((stimuli.pairs.len(), stimuli.sampled.len()), (1_100 + 800, 300));
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&serde_json::to_vec(&stimuli).unwrap());
    assert_eq!(checksum, 3_903_990_554);
    assert_ne!(Generator::new(Norms::Leuven.similarities(), 1).all_pairs(100), stimuli.pairs[..1_100]);
}

#[test]
fn in_crossed_sets_words_cancel_and_the_scm_prefers_diversity() {
    let leuven = Norms::Leuven.similarities();
    // NumPy's counts, with close meaning at or above the 90th percentile, and far meaning below the median.
    assert_eq!(ANIMAL_CLASSES.map(|class| crossed_sets(leuven, &word(class)).len()), [120, 265, 90, 59, 37]);
    let scorer = Scorer::new(leuven);
    let scm = |argument| scorer.strength(CognitiveModel::default(), argument).unwrap();
    let mut sets_by_class: BTreeMap<_, usize> = BTreeMap::new();
    let pairs = crossed_pairs(leuven, SEED, 185);
    for set in pairs.chunks(4) {
        let words = |side: usize| {
            let mut words: Vec<_> =
                set.iter().flat_map(|pair| pair.arguments()[side].categories().enumerate()).collect();
            words.sort_unstable();
            words
        };
        assert_eq!(words(0), words(1));
        if set[0].phenomenon == Some(Phenomenon::DiversityGeneral) {
            assert!(set.iter().map(|pair| scm(&pair.stronger) - scm(&pair.weaker)).sum::<f64>() > 0.0);
            *sets_by_class.entry(set[0].stronger.conclusion()).or_default() += 1;
        }
    }
    assert_eq!(sets_by_class.into_values().collect::<Vec<_>>(), [37; 5]);
}
