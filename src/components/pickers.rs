//! The pickers of a figure, as the workbench lists them.

use figures::{Field, View, ViewName};
use leptos::prelude::*;
use workbench::ids::Rival;
use workbench::protocol::Picker;
use workbench::requests::Pickers;

use super::controls::{Checkbox, Select, live};
use crate::clients::workbench::{Meanwhile, Query};

/// With a `label`, there is only the picker for whose results are shown.
pub fn pickers(view: Signal<View>, label: Option<&'static str>, on_change: Callback<(View,)>) -> AnyView {
    let query = Query::new(Meanwhile::Keep, move || Some(Pickers { view: view.get() }));
    let select = move |&field: &Field| {
        let read = move |part: fn(&Picker) -> &String| {
            query.reply()?.iter().find(|picker| picker.field == field).map(|picker| part(picker).clone())
        };
        let heading = Memo::new(move |_| read(|picker| &picker.label).map(|own| label.map_or(own, str::to_owned)));
        let options = Signal::derive(move || {
            let all = query.reply().unwrap_or_default();
            all.iter().filter(|picker| picker.field == field).flat_map(|picker| picker.options.clone()).collect()
        });
        let value =
            Signal::derive(move || view.get().get(field).or_else(|| read(|picker| &picker.value)).unwrap_or_default());
        let change = move |id: String| {
            let mut changed = view.get_untracked();
            // A part of one study means nothing for another's people.
            if matches!((changed.name, field), (ViewName::Explanation, Field::Model) | (ViewName::Fit, Field::Other)) {
                changed.part = None;
            }
            // Nor does one file's column for another file.
            if matches!((changed.name, field), (ViewName::Dataset, Field::Model) | (ViewName::Fit, Field::Other)) {
                (changed.by, changed.within) = (None, None);
            }
            if field == Field::By && changed.within.as_ref() == Some(&id) {
                changed.within = None;
            }
            if changed.set(field, &id).is_ok() {
                on_change.run((changed,));
            }
        };
        live(move || {
            heading.get().map(|heading| view! { <Select label=heading options=options value=value on_change=change /> })
        })
    };
    let rival = move |(id, label): (String, String)| {
        let rival: Rival = id.parse().ok()?;
        let chosen = move || Some(view.get().models).filter(|models| !models.is_empty()).unwrap_or(vec![Rival::Site]);
        let own = rival.clone();
        let toggle = move |is_on: bool| {
            let mut models = untrack(chosen);
            models.retain(|other| *other != rival);
            models.splice(..0, is_on.then(|| rival.clone()));
            on_change.run((View { models, ..view.get_untracked() },));
        };
        Some(
            view! { <Checkbox label=label checked=Signal::derive(move || chosen().contains(&own)) on_change=toggle /> },
        )
    };
    let offered = Memo::new(move |_| {
        query
            .reply()?
            .iter()
            .find(|picker| picker.field == Field::Models && label.is_none())
            .map(|picker| (picker.label.clone(), picker.options.clone()))
    });
    let rivals = move || {
        let (heading, options) = offered.get()?;
        Some(
            view! { <fieldset class="rivals"><legend>{heading}</legend>{options.into_iter().filter_map(rival).collect_view()}</fieldset> },
        )
    };
    let fields =
        Field::ALL.iter().filter(|&&field| field != Field::Models && (label.is_none() || field == Field::Model));
    view! { <div class="controls pickers">{fields.map(select).collect_view()}{live(rivals)}</div> }.into_any()
}
