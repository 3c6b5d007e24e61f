//! Any run, study or dataset that opens can be saved unchanged, and a run can be resumed and analysed.
#![no_main]

use induction::stored::Stored;
use induction::{Origin, Taxonomy};
use studies::analysis::findings;
use studies::dataset::Dataset;
use studies::{Run, Study};

fn saves_unchanged<T: Stored>(bytes: &[u8]) {
    let Ok(saved) = T::from_json(bytes).map(|opened| opened.to_json()) else { return };
    assert_eq!(T::from_json(saved.as_bytes()).expect("what was saved opens").to_json(), saved);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    saves_unchanged::<Study>(bytes);
    saves_unchanged::<Dataset>(bytes);
    let Ok(run) = Run::from_json(bytes) else { return };
    for trial in run.remaining().iter().take(3) {
        run.setup.exact_prompt(&run.question(trial));
    }
    let found = findings(&run.responses(Origin::Imported), &run.stimuli.pairs, Taxonomy::leuven());
    assert!(found.iter().filter_map(|finding| finding.median_preference).all(f64::is_finite));
    assert_eq!(Run::from_json(run.to_json().as_bytes()), Ok(run));
});
