//! Put a study to any chat app by copying and pasting, and see its answers beside people and the SCM.

mod asking;
mod choosing;
mod reading;
mod results;
mod session;

use classroom::Experiment;
use leptos::prelude::*;

use self::session::Session;
use super::state_of;
use crate::components::controls::{heading, link, live, paragraph, problem, sentence};
use crate::route::{Class, Page};
use crate::table1::table1;

#[component]
pub fn ChatbotPage() -> impl IntoView {
    let class = state_of(|page| if let Page::Chatbot(class, _) = page { Some(class) } else { None });
    let experiment = Memo::new(move |_| class.with(|class| Experiment::linked(class.study.as_deref(), table1())));
    let title = Signal::derive(move || {
        experiment.get().ok().filter(|one| !one.is_classic()).map(|one| one.design().title.clone())
    });
    let is_in_class = Memo::new(move |_| class.with(|class| class.id != 0));
    let choice = move || match is_in_class.get() {
        true => paragraph("", format!("Your class's study: {}", title.get().unwrap_or_else(|| "Table 1".to_owned()))),
        false => untrack(|| choosing::study_picker(title)),
    };
    let body = move || match (experiment.get(), class.get()) {
        (Ok(experiment), class) => untrack(|| chats(Session::open(experiment, class))),
        (Err(error), _) => {
            let way_out = link("button", "Ask about Table 1 instead", Page::Chatbot(Class::default(), None).href());
            problem(sentence(&error.to_string()), vec![way_out])
        }
    };
    view! {
        <article class="page chatbot">
            {heading("Test your own chatbot", "Does it generalise from examples as people do? Copy a prompt into any chat app, and paste its reply here. You need no key and no download.")}
            {live(choice)}
            {live(body)}
        </article>
    }
}

fn chats(session: Session) -> AnyView {
    let under_way = Memo::new(move |_| session.under_way());
    view! {
        {session.chats.warning("keep this page open while you ask: after a reload, the reply would not match the prompt.")}
        {live(move || under_way.get().map(|number| untrack(|| asking::steps(session, number))))}
        {results::results(session)}
    }
    .into_any()
}
