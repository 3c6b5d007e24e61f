//! Any run that opens can be resumed, analysed and saved unchanged.
#![no_main]

use studies::analysis::findings;
use induction::stored::Stored;
use induction::{Origin, Taxonomy};
use studies::Run;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(run) = Run::from_json(bytes) else { return };
    for trial in run.remaining().iter().take(3) {
        run.setup.exact_prompt(&run.question(trial));
    }
    let found = findings(&run.responses(Origin::Imported), &run.stimuli.pairs, Taxonomy::leuven());
    assert!(found.iter().filter_map(|finding| finding.median_preference).all(f64::is_finite));
    assert_eq!(Run::from_json(run.to_json().as_bytes()), Ok(run));
});
