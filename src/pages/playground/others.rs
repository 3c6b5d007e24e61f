//! The cognitive models besides the SCM, with their parameters and their working.

use std::sync::Arc;

use figures::Figure;
use induction::digits::significant;
use induction::{Model, Parameter};
use leptos::prelude::*;

use super::working::{headline, origin};
use super::{Play, Side, features};
use crate::components::controls::{Select, live, paragraph, unfolder_of};
use crate::components::figure::changing_figure;
use crate::components::slider::slider;

pub fn strength_of(side: Side, model: Model) -> Signal<Option<f64>> {
    Signal::derive(move || side.other(model)?.strength)
}

fn result(side: Side, model: Model) -> AnyView {
    let strength = strength_of(side, model);
    let origin = Memo::new(move |_| origin(side, strength));
    view! {
        {live(move || headline("cognitive", model.declaration().label.to_owned(), origin.get(), strength))}
        {live(move || side.other(model).map(|other| paragraph("hint", &other.words)))}
    }
    .into_any()
}

pub fn control(play: Play, side: Side, model: Model, parameter: &'static Parameter) -> AnyView {
    let value = Signal::derive(move || play.sandbox.with(|sandbox| sandbox.parameters.get(parameter)));
    let meaning = format!("{}, {}", parameter.symbol, parameter.meaning);
    if parameter.ends.is_some() {
        let (label, strength) = (model.declaration().label, strength_of(side, model));
        let readout = move || strength.get().map(|found| format!("{label} {}", significant(found))).unwrap_or_default();
        let on_move = Callback::new(move |(text, is_let_go): (String, bool)| play.slide(parameter, &text, is_let_go));
        let id = format!("{}-{}", parameter.name, side.index);
        return (paragraph("step", meaning), slider(id, parameter, value, Signal::derive(readout), on_move)).into_any();
    }
    let values: Vec<_> = parameter.grid.iter().map(|value| (value.to_string(), value.to_string())).collect();
    let set = move |text: String| play.edit(|sandbox| sandbox.set(parameter, &text));
    view! { <Select label=meaning options=values value=Signal::derive(move || value.get().to_string()) on_change=set /> }.into_any()
}

/// Sliders come just above the picture that they move, and the other parameters below it.
fn working(play: Play, side: Side, model: Model) -> AnyView {
    let controls = move |are_sliders: bool| {
        let parameters = model.declaration().parameters.iter().filter(|one| one.ends.is_some() == are_sliders);
        parameters.map(|parameter| control(play, side, model, parameter)).collect_view()
    };
    // The last picture stays at hand while its place is being taken down.
    let latest = Memo::new(move |last: Option<&Option<Arc<Figure>>>| {
        side.other(model).and_then(|other| other.picture.clone()).map(Arc::new).or_else(|| last?.clone())
    });
    let has_picture = Memo::new(move |_| side.other(model).is_some_and(|other| other.picture.is_some()));
    let picture = move || {
        let first = has_picture.get().then(|| latest.get_untracked())??;
        Some(untrack(|| {
            changing_figure(Signal::derive(move || latest.get().unwrap_or_else(|| first.clone())), Vec::new())
        }))
    };
    (controls(true), live(picture), controls(false)).into_any()
}

/// The models that may stand after the SCM. Features stands before it.
pub const AFTER_THE_SCM: [Model; 3] = [Model::Bayes, Model::MaxSim, Model::SumSim];

fn where_shown(play: Play, draw: impl Fn(Model) -> AnyView + Copy + Send + Sync + 'static) -> AnyView {
    let one = |model| {
        let is_shown = Memo::new(move |_| play.shows(model));
        live(move || is_shown.get().then(|| untrack(|| draw(model))))
    };
    AFTER_THE_SCM.map(one).into_iter().collect_view().into_any()
}

pub fn featured_result(play: Play, side: Side) -> AnyView {
    where_shown(play, move |model| {
        view! { <div class="result" data-reasoner=model.name()>{result(side, model)}</div> }.into_any()
    })
}

pub fn featured_working(play: Play, side: Side) -> AnyView {
    where_shown(play, move |model| working(play, side, model))
}

pub fn fold(play: Play, side: Side) -> AnyView {
    let (is_open, opener) = unfolder_of("Other cognitive models".to_owned(), play.others_fold);
    let row = move |model: Model| {
        let content = match model {
            Model::Features => features::result(play, side),
            _ => (result(side, model), working(play, side, model)).into_any(),
        };
        view! { <div class="result" data-reasoner=model.name()>{content}</div> }
    };
    let rows = move || {
        let folded: Vec<Model> = Model::ALL.iter().copied().filter(|&model| !play.shows(model)).collect();
        untrack(|| folded.into_iter().map(row).collect_view())
    };
    view! { <div class="other-models">{opener}{live(move || is_open().then(rows))}</div> }.into_any()
}
