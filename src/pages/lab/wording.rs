//! How the lab shows an argument, an author's words, and a link that cannot be used.

use classroom::LinkError;
use induction::{Argument, Category, Property, capitalise};
use leptos::prelude::*;

use crate::components::controls::{problem, sentence};

/// An argument as Osherson's participants read theirs.
pub fn argument_text(argument: &Argument) -> AnyView {
    let property = argument.property().map_or("have property P", Property::predicate);
    let has = |word: &Category| view! { <span><b>{capitalise(&word.phrase())}</b>{format!(" {property}.")}</span> };
    let lacks = |words: String| view! { <span>"That is not true of "<b>{words}</b>"."</span> };
    view! {
        {argument.premises().iter().map(has).collect_view()}
        {argument.lacking_phrase().map(lacks)}
        <span class="therefore">"Therefore, "<b>{argument.conclusion().phrase()}</b>{format!(" {property}.")}</span>
    }
    .into_any()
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
