//! The manual's one Rust example. It is compiled here, and the tests with real weights run the same calls.

use sesamoid_lm as lm;

#[rustfmt::skip]
#[allow(dead_code, unused_variables, reason = "it only has to compile")]
fn example() -> Result<(), Box<dyn std::error::Error>> {
let files = lm::hub::fetch("openai-community/gpt2", |_progress| {})?;
let model = lm::CausalModel::load(&files)?;
let query = lm::Query { context: "Lions and giraffes are".into(), continuations: vec![" mammals".into()] };
let log_probs = model.log_probs(&[query]);
Ok(())
}

#[test]
fn the_manual_shows_the_example_that_compiles() {
    let (_, rest) = include_str!("../../../../docs/local-models.md").split_once("```rust\n").unwrap();
    let (example, _) = rest.split_once("```").unwrap();
    assert!(include_str!("manual.rs").contains(example));
}
