//! When the chosen source cannot score an argument: why, and one click to each way out.

use induction::models::Alternative;
use induction::protocol::relay::Role;
use induction::{ANIMAL_CLASSES, Category, capitalise, model_label};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::protocol::{Failure, Trouble};

use super::{Play, Side};
use crate::clients::language::{Provider, live_providers, supply_vectors};
use crate::components::controls::{Select, button, live, paragraph, problem, progress};
use crate::components::model_button::{model_button, relay_progress};
use crate::route::Sandbox;

#[component]
pub fn WaysOut(play: Play, side: Side) -> impl IntoView {
    let failure = Memo::new(move |_| side.query.failure());
    let reset =
        move || play.edit(|sandbox| (sandbox.similarity, sandbox.taxonomy) = (Sandbox::default().similarity, None));
    move || match failure.get() {
        Some(Failure::NeedsVectors { model, words }) => vectors(play, model, words),
        Some(Failure::Message(cause)) => problem(
            cause,
            vec![button("", "Try again", move || side.query.retry()), button("", "Use the Leuven ratings", reset)],
        ),
        None => side.examined(|examined| Some(remedies(play, examined.scm.as_ref().err()?))).into_any(),
    }
}

fn remedies(play: Play, trouble: &Trouble) -> AnyView {
    let mut actions = Vec::new();
    for (word, meant) in
        trouble.word.iter().flat_map(|word| trouble.suggestions.iter().map(move |meant| (word.clone(), meant.clone())))
    {
        let label = format!("Use \"{meant}\"");
        let correct = move |sandbox: &mut Sandbox| {
            let words =
                sandbox.drafts.iter_mut().flat_map(|draft| draft.premises.iter_mut().chain(&mut draft.conclusion));
            words.filter(|typed| **typed == word).for_each(|typed| *typed = meant.clone());
        };
        actions.push(button("primary", label, move || play.edit(&correct)));
    }
    let switch = move |label: String, id: String| {
        button("", label, move || play.edit(|sandbox| (sandbox.similarity, sandbox.taxonomy) = (id.clone(), None)))
    };
    match (trouble.alternative, trouble.word.clone()) {
        (Alternative::Norms(norms), _) => actions.push(switch(format!("Switch to {norms}"), norms.to_string())),
        (Alternative::Embedding, _) => actions.extend(
            embedding_model(play).map(|id| switch(format!("Switch to {}, which takes any word", model_label(&id)), id)),
        ),
        (Alternative::ClassOrMaxSim, Some(word)) => actions.push(class_picker(play, word)),
        _ => {}
    }
    actions.extend(
        trouble
            .has_stand_in
            .then(|| button("", "Use a stand-in", move || play.edit(|sandbox| sandbox.stand_ins = true))),
    );
    let message = if trouble.message.starts_with("leuven") || trouble.message.starts_with("osherson") {
        format!("The source {}", trouble.message)
    } else {
        capitalise(&trouble.message)
    };
    problem(if message.ends_with('?') { message } else { format!("{message}.") }, actions)
}

fn embedding_model(play: Play) -> Option<String> {
    let from_relay =
        play.app.relay.models().into_iter().find(|model| model.role == Role::Embedding).map(|model| model.name);
    from_relay.or_else(|| {
        play.app
            .browser_models
            .all()
            .into_iter()
            .map(|model| model.offered())
            .find(|model| model.role == Role::Embedding)
            .map(|model| model.id.clone())
    })
}

fn class_picker(play: Play, word: Category) -> AnyView {
    let classes = play.vocabulary.with(|words| {
        words
            .iter()
            .filter(|(word, _)| word.is_class())
            .map(|(class, _)| (class.to_string(), capitalise(class.name())))
            .collect::<Vec<_>>()
    });
    let mut options = [vec![(String::new(), "Choose a class…".to_owned())], classes].concat();
    options[1..].sort_by_key(|(id, _)| !ANIMAL_CLASSES.contains(&id.as_str()));
    let label = format!("What kind of thing is a {word}?");
    let give = move |class: String| {
        class.parse().into_iter().for_each(|class| play.edit(|sandbox| sandbox.classes.push((word.clone(), class))))
    };
    view! { <Select label=label options=options value=String::new() on_change=give /> }.into_any()
}

/// Gets the vectors from whoever has the model running, or offers to run it here.
fn vectors(play: Play, model: String, words: Vec<Category>) -> AnyView {
    let (app, error, again) = (play.app, RwSignal::new(None::<String>), Trigger::new());
    let model = StoredValue::new(model);
    // After the relay has failed, a model that is running here is the better bet.
    let provider = Memo::new(move |_| {
        let providers = live_providers(app, &model.get_value());
        if error.with(Option::is_some) { providers.last().copied() } else { providers.first().copied() }
    });
    Effect::new(move || {
        again.track();
        let (Some(provider), name, words) = (provider.get(), model.get_value(), words.clone()) else { return };
        spawn_local(async move {
            match supply_vectors(app, provider, &name, words).await {
                Ok(()) if play.is_open() => play.vectors_arrived.notify(),
                other => {
                    error.try_set(other.err());
                }
            }
        });
    });
    let offer = move || app.browser_models.find(&model.get_value()).map(model_button);
    let retry = move || {
        error.set(None);
        again.notify();
    };
    let content = move || {
        match (error.get(), provider.get()) {
        (Some(cause), _) => problem(cause, [button("", "Try again", retry)].into_iter().chain(offer()).collect()),
        (None, Some(Provider::Relay)) => live(move || relay_progress(&model.get_value())),
        (None, Some(_)) => progress("Placing the words…".to_owned(), None),
        (None, None) => view! { {paragraph("", format!("To compare any words, {} must be running, here or on a relay.", model_label(&model.get_value())))}{offer()} }.into_any(),
    }
    };
    live(content)
}
