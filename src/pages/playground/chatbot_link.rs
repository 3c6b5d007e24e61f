//! The way from the playground's arguments to the student's own chatbot.

use classroom::DesignLink;
use induction::Argument;
use leptos::prelude::*;
use studies::Observations;
use studies::dataset::{Content, Dataset};
use studies::design::Design;

use crate::components::controls::{link, live};
use crate::route::{Class, Page, Sandbox};

pub fn chatbot_link(sandbox: Memo<Sandbox>, arguments: [Memo<Option<Argument>>; 2]) -> AnyView {
    live(move || {
        let arguments: Vec<Argument> = arguments.iter().filter_map(|argument| argument.get()).collect();
        let content = Content::Observations(Observations::of_arguments(&arguments));
        let design = Design::of_dataset(&Dataset { name: "From the playground".to_owned(), content }).ok()?;
        let class = design.faults().is_empty().then(|| Class { study: Some(design.to_link()), ..Class::default() })?;
        Some(
            view! { <p class="ask-chatbot">{link("", "Ask your own chatbot about this", Page::Chatbot(class, sandbox.with(Sandbox::unusual_settings)).href())}</p> },
        )
    })
}
