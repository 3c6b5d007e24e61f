//! The codebook's entries that nobody asked about: a table's shape, scale, missing codes, rows and columns.

use import::codebook::{Codebook, Entry, Role, Shape};
use import::{Column, Findings};
use induction::capitalise;
use leptos::prelude::*;
use workbench::protocol::Options;

use super::doubts::{Fault, fault_of};
use super::opened::Opened;
use crate::components::controls::{Select, options};

/// A field that holds all of one flag's entries, parted by semicolons.
struct Field {
    flag: &'static str,
    label: &'static str,
    example: &'static str,
}

const FIELDS: [Field; 3] = [
    Field { flag: "scale", label: "Scale, weakest to strongest", example: "1 to 7" },
    Field { flag: "missing", label: "Codes for no answer", example: "99; -1" },
    Field { flag: "where", label: "Only the rows where", example: "finished=1; task!=practice" },
];

pub fn shape_and_fields(opened: Opened, file: usize, findings: &Findings, fault: Fault) -> AnyView {
    let shapes = options([
        (Shape::Records.name(), "Rows under named columns"),
        (Shape::Survey.name(), "A survey's export"),
        (Shape::Similarities.name(), "A square or triangle of similarities"),
        (Shape::Distances.name(), "A square or triangle of distances"),
        (Shape::Features.name(), "Features, one item in each row"),
        (Shape::FeaturesByColumn.name(), "Features, one item in each column"),
        (Shape::FeatureList.name(), "Features, one in each row with the things that have it"),
    ]);
    let set_shape = move |shape: String| {
        shape.parse().into_iter().for_each(|shape| opened.correct(file, |codebook| codebook.set(Entry::Shape(shape))));
    };
    let shape = findings.shape.unwrap_or(Shape::Records).name().to_owned();
    let codebook = opened.codebook(file);
    let field = |(at, Field { flag, label, example }): (usize, Field)| {
        let value = match findings.scale {
            Some(scale) if flag == "scale" => scale.to_string(),
            _ => typed(&codebook, flag),
        };
        // The doubts' fields are numbered from 0.
        let number = usize::MAX - at;
        let on_change = move |event| {
            let text = event_target_value(&event);
            let parts = text.split(';').filter(|part| !part.trim().is_empty());
            match parts.map(|part| Entry::parse(flag, part)).collect::<Result<Vec<_>, _>>() {
                Ok(entries) => opened.correct(file, |codebook| {
                    codebook.entries.retain(|entry| entry.parts().0 != flag);
                    entries.into_iter().for_each(|entry| codebook.set(entry));
                }),
                Err(cause) => fault.set(Some((number, cause.to_string()))),
            }
        };
        let input = view! { <input type="text" autocapitalize="off" spellcheck="false" placeholder=example value=value on:change=on_change /> };
        opened.placed(
            file,
            flag,
            view! { <label class="field"><span>{label}</span>{input}</label>{fault_of(fault, number)} }.into_any(),
        )
    };
    view! {
        <div class="controls">
            {opened.placed(file, "shape", view! { <Select label="The table is" options=shapes value=shape on_change=set_shape /> }.into_any())}
            {FIELDS.into_iter().enumerate().map(field).collect_view()}
        </div>
    }
    .into_any()
}

fn typed(codebook: &Codebook, flag: &str) -> String {
    let own = codebook.entries.iter().map(Entry::parts).filter(|(other, ..)| *other == flag);
    own.map(|(_, subject, value)| subject + &value).collect::<Vec<_>>().join("; ")
}

/// Chooses what one column holds.
pub fn role_picker(opened: Opened, file: usize, column: &Column, label: String, choices: Options) -> AnyView {
    let name = column.name.clone();
    let assign = move |role: String| {
        if let Ok(role) = role.parse() {
            opened.correct(file, |codebook| codebook.set(Entry::Column(name.clone(), role)));
        }
    };
    let picker = view! { <Select label=label options=choices value=column.role.to_string() on_change=assign /> };
    opened.placed(file, column.number, picker.into_any())
}

pub fn column_pickers(opened: Opened, file: usize, findings: &Findings) -> AnyView {
    let label = |role: Role| match role {
        Role::Ignored => "Not kept".to_owned(),
        Role::Rival => "Another model's scores".to_owned(),
        role => capitalise(role.name()),
    };
    let roles: Options = Role::ALL.iter().map(|&role| (role.to_string(), label(role))).collect();
    let picker = |column: &Column| {
        let label = if column.text.is_empty() {
            format!("Column {}", column.number)
        } else {
            induction::limits::cut(&column.text, 40)
        };
        view! { <div>{role_picker(opened, file, column, label, roles.clone())}<p class="hint">{column.examples.join(" · ")}</p></div> }
    };
    view! { <div class="roles">{findings.columns.iter().map(picker).collect_view()}</div> }.into_any()
}
