//! Pickers for a table's shape, its scale and the role of each column.

use import::corrections::{Findings, Purpose};
use import::layout::{Column, Role, Shape};
use induction::capitalise;
use leptos::prelude::*;
use studies::ScaleError;
use workbench::protocol::Options;

use super::opened::Opened;
use crate::components::controls::{Select, options, sentence};

const SURVEY: &str = "survey";

pub fn shape_and_scale(opened: Opened, file: usize, findings: &Findings) -> AnyView {
    let shapes = options([
        (Shape::Records.name(), "Rows under named columns"),
        (SURVEY, "A survey's export"),
        (Shape::Similarities.name(), "A square or triangle of similarities"),
        (Shape::Distances.name(), "A square or triangle of distances"),
        (Shape::Features.name(), "Features, one item in each row"),
        (Shape::FeaturesByColumn.name(), "Features, one item in each column"),
        (Shape::FeatureList.name(), "Features, one in each row with the things that have it"),
    ]);
    let shape = if findings.survey.is_empty() { findings.layout.shape.name() } else { SURVEY };
    let set_shape = move |shape: String| {
        opened.correct(file, |corrections| {
            corrections.is_survey = Some(shape == SURVEY);
            corrections.options.shape = shape.parse().ok();
        });
    };
    let set_scale = move |event| match event_target_value(&event).parse() {
        Ok(scale) => opened.correct(file, |corrections| corrections.options.scale = Some(scale)),
        Err(cause) => opened.error.set(Some(sentence(&ScaleError::to_string(&cause)))),
    };
    view! {
        <div class="controls">
            {opened.placed(file, "shape", view! { <Select label="The table is" options=shapes value=shape.to_owned() on_change=set_shape /> }.into_any())}
            {findings.layout.scale.map(|scale| view! { <label class="field"><span>"Scale, weakest to strongest"</span><input type="text" value=scale.to_string() on:change=set_scale /></label> })}
        </div>
    }
    .into_any()
}

/// Chooses what one column holds.
pub fn purpose_picker(
    opened: Opened,
    file: usize,
    column: usize,
    label: String,
    choices: Options,
    current: Purpose,
) -> AnyView {
    let assign = move |name: String| {
        if let Ok(purpose) = name.parse() {
            opened.correct(file, |corrections| corrections.assign(column, purpose));
        }
    };
    let picker = view! { <Select label=label options=choices value=current.name().to_owned() on_change=assign /> };
    opened.placed(file, column, picker.into_any())
}

pub fn column_pickers(opened: Opened, file: usize, findings: &Findings) -> AnyView {
    let mut purposes = Options::new();
    for &role in Role::ALL {
        let label = if role == Role::Embedding { "Feature or embedding".to_owned() } else { capitalise(role.name()) };
        purposes.push((role.to_string(), label));
        purposes.extend(
            (role == Role::Participant).then(|| (Purpose::Condition.name().to_owned(), "Condition".to_owned())),
        );
    }
    let picker = |(at, Column { header, examples, .. }): (usize, &Column)| {
        let label = if header.is_empty() { format!("Column {}", at + 1) } else { header.clone() };
        view! { <div>{purpose_picker(opened, file, at, label, purposes.clone(), findings.purpose_of(at))}<p class="hint">{examples.join(" · ")}</p></div> }
    };
    view! { <div class="roles">{findings.layout.columns.iter().enumerate().map(picker).collect_view()}</div> }
        .into_any()
}
