//! What to ask: Table 1, fresh pairs, or a study.

use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::ids::StudyId;
use workbench::requests::{ChatbotStudy, ListChoices};

use crate::app::app;
use crate::clients::storage::{random_number, remembered};
use crate::clients::workbench::{Meanwhile, Query, ask};
use crate::components::controls::{Select, options};
use crate::route::{Class, Page};

const TABLE_1: &str = "table 1";
const FRESH: &str = "fresh pairs";
const LINKED: &str = "this link";
/// Everyone gets the same sample of a long study, so that their chatbots can be compared.
const SAMPLE_SEED: u32 = 2022;

/// `title` is that of the link's own study, if it has one.
pub fn study_picker(title: Signal<Option<String>>) -> AnyView {
    let (app, choices) = (app(), Query::new(Meanwhile::Keep, || Some(ListChoices {})));
    let awaited = RwSignal::new(None::<String>);
    // Choosing the new pairs again must lead back to the replies that they have had.
    let fresh_seed = remembered("fresh pairs");
    let listed = Signal::derive(move || {
        let mut all =
            options([(TABLE_1, "Table 1: the eleven classic pairs"), (FRESH, "New pairs, generated for you")]);
        let is_table1 = |id: &str| matches!(id.parse(), Ok(StudyId::Paper | StudyId::Lab));
        all.extend(
            choices.reply().iter().flat_map(|choices| &choices.studies).filter(|(id, _)| !is_table1(id)).cloned(),
        );
        all.extend(title.get().map(|title| (LINKED.to_owned(), format!("Now: {title}"))));
        all
    });
    let value = Signal::derive(move || {
        awaited.get().unwrap_or_else(|| if title.with(Option::is_some) { LINKED } else { TABLE_1 }.to_owned())
    });
    let choose = move |id: String| {
        awaited.set(None);
        let study = match id.as_str() {
            TABLE_1 => return app.go(Page::Chatbot(Class::default(), None)),
            LINKED => return,
            FRESH => None,
            study => study.parse().ok(),
        };
        if fresh_seed.get_untracked().is_empty() {
            fresh_seed.set(random_number().to_string());
        }
        let seed = fresh_seed.get_untracked().parse().ok().filter(|_| study.is_none()).unwrap_or(SAMPLE_SEED);
        awaited.set(Some(id.clone()));
        spawn_local(async move {
            let reply = ask(ChatbotStudy { study, seed }).await;
            // The student may have chosen again, or left.
            if awaited.try_get_untracked() == Some(Some(id)) {
                awaited.set(None);
                match reply {
                    Ok(study) => app.go(Page::Chatbot(Class { study: Some(study), ..Class::default() }, None)),
                    Err(cause) => app.notify(&cause),
                }
            }
        });
    };
    view! {
        <div class="study-choice" aria-busy=move || awaited.with(Option::is_some).to_string()>
            <Select label="What to ask" options=listed value=value on_change=choose />
        </div>
    }
    .into_any()
}
