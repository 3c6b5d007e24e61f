//! The islands' own arguments, which are plain names, so that their download needs no reader of sentences.

use induction::Argument;

/// Reads premises such as `lion + tiger`.
pub fn argument_of(premises: &str, conclusion: &str) -> Option<Argument> {
    let premises = premises.split(" + ").map(|name| name.parse().ok()).collect::<Option<_>>()?;
    Argument::new(premises, conclusion.parse().ok()?).ok()
}
