//! When the chosen source cannot score an argument: why, and one click to each way out.

use induction::protocol::relay::Role;
use induction::{Category, model_label};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::ids::{SourceId, TableId};
use workbench::protocol::{Failure, Trouble};

use super::{Play, Side};
use crate::clients::language::{Provider, supply_vectors};
use crate::clients::workbench::cancel_playground;
use crate::components::controls::{awaited, button, live, paragraph, problem, progress};
use crate::components::model_button::model_button;
use crate::components::relay_status::{relay_problem, relay_progress, unreached};

/// A visitor's own table may have thousands of items, which take seconds to map.
pub fn long_work(play: Play, sides: [Side; 2]) -> AnyView {
    let is_working = Memo::new(move |_| {
        let is_own = play.setting.with(|setting| setting.source.own_data().next().is_some());
        is_own && sides.iter().any(|side| side.is_loading())
    });
    live(move || is_working.get().then(|| awaited("Working on your table…", cancel_playground)))
}

pub fn ways_out(play: Play, side: Side) -> Option<AnyView> {
    Some(match side.query.failure() {
        Some(Failure::NeedsVectors { model, words }) => untrack(|| vectors(play, model, words)),
        Some(Failure::Message(cause)) => {
            let reset = move || {
                play.edit(|sandbox| (sandbox.source, sandbox.placements) = (TableId::Everyday.into(), Vec::new()))
            };
            problem(
                cause,
                vec![
                    button("", "Try again", move || play.app.again.notify()),
                    button("", "Use the usual settings", reset),
                ],
            )
        }
        None => remedies(play, side.examined()?.scm.as_ref().err()?),
    })
}

fn remedies(play: Play, trouble: &Trouble) -> AnyView {
    if !trouble.is_a_fault {
        return paragraph("", &trouble.message);
    }
    let mut actions = Vec::new();
    for (typed, meant) in trouble.corrections.clone() {
        actions.push(button("primary", format!("Use \"{meant}\""), move || {
            play.edit(|sandbox| sandbox.replace(&typed, &meant))
        }));
    }
    let switch = move |label: &str, source: SourceId| {
        button("", label, move || play.edit(|sandbox| sandbox.source = source.clone()))
    };
    for (label, source) in &trouble.sources {
        actions.push(switch(label, source.clone()));
    }
    if let Some(model) = play.app.live_models(Role::Embedding).into_iter().next().filter(|_| trouble.needs_any_word) {
        actions.push(switch("Use a language model's similarities", TableId::Live(model).into()));
    }
    if trouble.has_stand_in {
        actions.push(button("", "Use a stand-in", move || play.edit(|sandbox| sandbox.stand_ins = true)));
    }
    problem(trouble.message.clone(), actions)
}

/// Gets the vectors from whoever has the model running, or offers to run it here.
fn vectors(play: Play, model: String, words: Vec<Category>) -> AnyView {
    let (app, error, again) = (play.app, RwSignal::new(None::<String>), Trigger::new());
    let model = StoredValue::new(model);
    // After the relay has failed, a model that is running here is the better bet.
    let provider = Memo::new(move |_| {
        let providers = super::consent::allowed_providers(play, &model.get_value());
        if error.with(Option::is_some) { providers.last().copied() } else { providers.first().copied() }
    });
    Effect::new(move || {
        again.track();
        let (Some(provider), name, words) = (provider.get(), model.get_value(), words.clone()) else { return };
        spawn_local(async move {
            match supply_vectors(app, provider, &name, words, &|| !error.is_disposed()).await {
                Ok(()) => app.again.notify(),
                Err(cause) => drop(error.try_set(Some(cause))),
            }
        });
    });
    let offer = move || app.browser_models.find(&model.get_value()).map(model_button);
    let retry = move || {
        error.set(None);
        again.notify();
    };
    // A new token deserves a new try.
    Effect::watch(move || app.relay.choice.track(), move |_, _, _| retry(), false);
    let content = move || {
        match (error.get(), provider.get()) {
        (Some(cause), _) => relay_problem(cause, [button("", "Try again", retry)].into_iter().chain(offer()).collect()),
        (None, Some(Provider::Relay)) => live(move || relay_progress(&model.get_value())),
        (None, Some(_)) => progress("Placing the words…".to_owned(), None),
        (None, None) => view! { {paragraph("", format!("To compare any words, a small language model ({}) must be running.", model_label(&model.get_value())))}{offer()}{live(unreached)} }.into_any(),
    }
    };
    (live(content), live(move || super::consent::offer(play, &model.get_value()))).into_any()
}
