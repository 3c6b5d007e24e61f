//! The model that reads the property: its answer, the features that carry it, and the student's say on the kind.

use induction::digits::{rounded, significant};
use induction::models::{FeatureWorking, Reason};
use induction::{Model, PropertyKind, capitalise};
use leptos::prelude::*;

use super::others::{control, strength_of};
use super::working::headline;
use super::{Play, Side};
use crate::components::controls::{Select, live, paragraph};
use crate::components::report::failure_of;

const ABOUT: &str = "It asks which known feature the property behaves like. A feature counts for more if the premises \
                     have it and few other things do.";
const MODEL_LABELLED: &str = "Its features are model-labelled: a language model wrote them, and some will be wrong.";

fn working(side: Side) -> Option<FeatureWorking> {
    side.other(Model::Features)?.features.as_deref().cloned()
}

pub fn first_result(play: Play, side: Side) -> AnyView {
    let draw = move || view! { <div class="result" data-reasoner=Model::Features.name()>{result(play, side)}</div> };
    live(move || play.shows(Model::Features).then(|| untrack(draw)))
}

pub fn result(play: Play, side: Side) -> AnyView {
    let (model, working) = (Model::Features, Memo::new(move |_| working(side)));
    let origin = Memo::new(move |_| match (working.get(), side.other(model)) {
        (Some(working), _) if working.is_model_labelled => "model-labelled",
        (Some(_), _) => "from your table",
        (None, None) if side.query_of(model).is_some_and(|query| query.is_loading.get()) => "loading…",
        (None, _) => "",
    });
    let label = model.declaration().label;
    let controls = model.declaration().parameters.iter().map(|parameter| control(play, side, model, parameter));
    view! {
        {live(move || headline("cognitive", label.to_owned(), origin.get().to_owned(), strength_of(side, model)))}
        <div class="details">
            <p class="hint">"Our own formula, which reads the property. It weighs the evidence, and does not know the facts."</p>
            {live(move || side.other(model).map(|other| paragraph("because", &other.words)))}
            {live(move || failure_of(*side.query_of(model)?).filter(|_| side.query.failure().is_none()))}
            <div hidden=move || working.with(Option::is_none)>
                {live(move || Some(picture(&working.get()?, &side.argument.get()?.conclusion().plural())))}
                {play.shows_features.get_untracked().then(|| kind_picker(play, side, working))}
                <details class="adding-up">
                    <summary>"How it adds up"</summary>
                    {paragraph("hint", ABOUT)}
                    {live(move || working.get().map(|working| terms(&working)))}
                    {controls.collect_view()}
                </details>
            </div>
        </div>
    }
    .into_any()
}

/// A bar for each feature, as long as its weight, in two groups: those that carry over, and those that do not.
fn picture(working: &FeatureWorking, conclusion: &str) -> AnyView {
    let heaviest = working.shared.iter().chain(&working.unshared).map(|reason| reason.weight).fold(0.0, f64::max);
    let group = |title: String, class: &'static str, reasons: &[Reason]| {
        let row = |reason: &Reason| {
            view! {
                <span>{reason.label.clone()}</span>
                <span class=format!("bar {class}") style=format!("--share:{}", reason.weight / heaviest)></span>
                <span>{if reason.weight < 0.005 { "<1%".to_owned() } else { format!("{:.0}%", 100.0 * reason.weight) }}</span>
            }
        };
        (!reasons.is_empty()).then(|| view! { <b>{title}</b>{reasons.iter().map(row).collect_view()} })
    };
    let named = working.named.as_ref().map(|label| {
        let truth = match working.by_name.value {
            0.8.. => "true",
            ..0.2 => "not true",
            _ => "partly true",
        };
        paragraph("named", format!("Its words also suggest “{label}”, which is {truth} of {conclusion}."))
    });
    view! {
        <div class="bars reasons" role="group" aria-label="The features that the property may behave like">
            {group(format!("True of {conclusion} too"), "cognitive", &working.shared)}
            {group(format!("Not true of {conclusion}"), "unshared", &working.unshared)}
        </div>
        {named}
    }
    .into_any()
}

fn kind_picker(play: Play, side: Side, working: Memo<Option<FeatureWorking>>) -> AnyView {
    let kinds = PropertyKind::ALL.iter().map(|kind| (kind.to_string(), capitalise(kind.name())));
    let options: Vec<_> = [(String::new(), "Guess from its words".to_owned())].into_iter().chain(kinds).collect();
    let value =
        Signal::derive(move || side.draft.with(|draft| draft.kind).map(|kind| kind.to_string()).unwrap_or_default());
    let reading = |working: FeatureWorking| {
        let focus = working.focus.map(|aspect| format!(" Features of {aspect} count most.")).unwrap_or_default();
        paragraph("hint", working.reading.in_words() + &focus)
    };
    let choose = move |name: String| play.edit_draft(side.index, |draft| draft.kind = name.parse().ok());
    view! {
        {live(move || working.get().map(reading))}
        <Select label="Kind of property" options=options value=value on_change=choose />
    }
    .into_any()
}

fn terms(working: &FeatureWorking) -> AnyView {
    let terms = [
        (
            "Features",
            working.by_features,
            "the weight on those that the conclusion has, to the power γ; a bar is one feature's weight",
        ),
        ("The SCM", working.by_scm, "overall likeness to the things that have the property, at α = 0.5"),
        ("Named", working.by_name, "how fully the conclusion has the feature that the words suggest"),
    ];
    let (mut rows, mut products, mut strength) = (Vec::new(), Vec::new(), 0.0);
    for (name, term, meaning) in terms.into_iter().filter(|(_, term, _)| term.share > 0.0) {
        rows.push(view! { <dt>{name}" "<b>{significant(term.value)}</b></dt><dd>{meaning}</dd> });
        products.push(format!("{} × {}", rounded(term.share, 3), significant(term.value)));
        strength += term.share * term.value;
    }
    view! {
        <dl class="terms">{rows}</dl>
        <p class="formula">{format!("{} ≈ {}", products.join(" + "), significant(strength))}</p>
        {working.is_model_labelled.then(|| paragraph("note", MODEL_LABELLED))}
    }
    .into_any()
}
