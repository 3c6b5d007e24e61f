//! The controls that apply to both arguments.

use induction::digits::significant;
use induction::protocol::relay::Role;
use induction::{Parameter, Phenomenon, model_label};
use leptos::prelude::*;
use workbench::protocol::{Choices, Options};
use workbench::requests::ListChoices;

use super::{LETTERS, Play, Side};
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::controls::{Checkbox, Select, live, options};
use crate::components::slider::slider;
use crate::route::Sandbox;
use crate::table1::table1;

/// For a pair it stands under the verdict that it can change, and otherwise among the settings.
pub fn alpha_slider(play: Play, sides: [Side; 2]) -> AnyView {
    let strengths = Signal::derive(move || {
        let name = |side: &Side| if play.is_pair.get() { LETTERS[side.index] } else { "SCM" };
        let one = |side: &Side| Some(format!("{} {}", name(side), significant(side.scm_strength(play)?)));
        sides.iter().filter_map(one).collect::<Vec<_>>().join(" · ")
    });
    let on_move =
        Callback::new(move |(value, is_let_go): (String, bool)| play.slide(&Parameter::ALPHA, &value, is_let_go));
    slider("alpha".to_owned(), &Parameter::ALPHA, Signal::derive(move || play.alpha().value()), strengths, on_move)
}

fn presets(play: Play) -> AnyView {
    let phenomena = || table1().iter().map(|classic| classic.phenomenon());
    let presets: Options = options([("", "Choose…")])
        .into_iter()
        .chain(phenomena().map(|one| (one.to_string(), one.title().to_owned())))
        .collect();
    let shown = Signal::derive(move || {
        let is_shown = |one: &Phenomenon| play.drafts.with(|drafts| *drafts == Sandbox::classic(*one).drafts);
        phenomena().find(is_shown).map(|one| one.to_string()).unwrap_or_default()
    });
    let choose = move |name: String| {
        let Ok(phenomenon) = name.parse() else { return };
        play.edit(|sandbox| {
            let Sandbox { drafts, source, stand_ins, .. } = Sandbox::classic(phenomenon);
            (sandbox.drafts, sandbox.source, sandbox.stand_ins) = (drafts, source, stand_ins);
        });
    };
    view! { <Select label="A pair from Table 1" options=presets value=shown on_change=choose /> }.into_any()
}

pub fn settings(play: Play, sides: [Side; 2]) -> AnyView {
    let query = Query::new(Meanwhile::Keep, || Some(ListChoices {}));
    let listed =
        move |list: fn(&Choices) -> &Options| query.reply().map(|choices| list(&choices).clone()).unwrap_or_default();
    let with_live = move |mut options: Options, role, label: fn(String) -> String| {
        for id in play.app.live_models(role) {
            if options.iter().all(|(known, _)| *known != id) {
                options.push((id.clone(), label(model_label(&id))));
            }
        }
        options
    };
    let sources = Signal::derive(move || {
        with_live(listed(|choices| &choices.sources), Role::Embedding, |name| {
            format!("Any word, by running a language model ({name})")
        })
    });
    let models = Signal::derive(move || with_live(listed(|choices| &choices.models), Role::Language, |name| name));
    let taxonomies = Signal::derive(move || {
        let norms = options([
            ("", "Those of the similarities"),
            ("leuven", "Everyday classes"),
            ("osherson", "Osherson's ten mammals"),
        ]);
        [norms, listed(|choices| &choices.taxonomies)].concat()
    });
    let taxonomy =
        Signal::derive(move || play.setting.get().source.taxonomy.map(|id| id.to_string()).unwrap_or_default());
    let has_taxonomies =
        Memo::new(move |_| !listed(|choices| &choices.taxonomies).is_empty() || !taxonomy.get().is_empty());
    let uses_stand_ins = Memo::new(move |_| play.setting.get().stand_ins);
    let set_table = move |id: String| {
        if let Ok(table) = id.parse() {
            play.edit(|sandbox| sandbox.source.table = table);
        }
    };
    view! {
        <section class="settings" aria-labelledby="settings">
            <h2 id="settings">"Settings"</h2>
            {live(move || (!play.is_pair.get()).then(|| untrack(|| alpha_slider(play, sides))))}
            <div class="controls">
                {presets(play)}
                <Select label="Similarities" options=sources on_change=set_table
                    value=Signal::derive(move || play.setting.get().source.table.to_string()) />
                <Select label="Language model" options=models value=Signal::derive(move || play.model.get().to_string())
                    on_change=move |id: String| play.edit(|sandbox| sandbox.model = id.parse().ok()) />
                {live(move || has_taxonomies.get().then(|| view! {
                    <Select label="Classes" options=taxonomies value=taxonomy
                        on_change=move |id: String| play.edit(|sandbox| sandbox.source.taxonomy = id.parse().ok()) />
                }))}
                {live(move || uses_stand_ins.get().then(|| view! {
                    <Checkbox label="Use stand-ins for Table 1's animals" checked=uses_stand_ins
                        on_change=move |on| play.edit(|sandbox| sandbox.stand_ins = on) />
                }))}
            </div>
        </section>
    }
    .into_any()
}
