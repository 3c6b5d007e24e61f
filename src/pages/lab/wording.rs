//! How the lab shows an argument, an author's words, and a link that cannot be used.

use classroom::LinkError;
use induction::{Argument, Line};
use leptos::prelude::*;

use crate::components::controls::{problem, sentence};

/// An argument as Osherson's participants read theirs.
pub fn argument_text(argument: &Argument) -> AnyView {
    let lines = argument.lines();
    let last = lines.len() - 1;
    let line = |(at, Line { before, things, after }): (usize, Line)| {
        view! { <span class:therefore=at == last>{before}<b>{things}</b>{after}</span> }
    };
    lines.into_iter().enumerate().map(line).collect_view().into_any()
}

/// Anyone can write a study, so its text must never pass for ours.
pub fn authors_words(text: &str) -> AnyView {
    view! { <figure class="authors"><figcaption>"The author's words, not this site's"</figcaption><blockquote>{text.to_owned()}</blockquote></figure> }
        .into_any()
}

pub fn unusable(error: &LinkError) -> AnyView {
    view! { <h1 tabindex="-1">"This link cannot be used"</h1>{problem(sentence(&error.to_string()), Vec::new())} }
        .into_any()
}

/// "1 code", "2 codes".
pub fn count_of(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
