//! The controls that apply to both arguments.

use induction::protocol::relay::Role;
use induction::{Phenomenon, model_label};
use leptos::prelude::*;
use workbench::protocol::Use;

use super::{Play, Side};
use crate::components::choices::{Choices, options};
use crate::components::controls::{Checkbox, Options, Select, live, three_decimals};
use crate::route::{Page, Sandbox};

/// What the relay and this browser can run, by name.
fn live_models(play: Play, role: Role) -> Vec<String> {
    let from_relay = play.app.relay.models().into_iter().filter(|model| model.role == role).map(|model| model.name);
    let offered =
        play.app.browser_models.all().into_iter().map(|model| model.offered()).filter(|model| model.role == role);
    from_relay.chain(offered.map(|model| model.id.clone())).collect()
}

fn distinct(options: impl Iterator<Item = (String, String)>) -> Options {
    options.fold(Vec::new(), |mut kept: Options, option| {
        kept.extend(kept.iter().all(|known| known.0 != option.0).then_some(option));
        kept
    })
}

#[component]
pub fn Pickers(play: Play) -> impl IntoView {
    let choices = Choices::load();
    let presets = Phenomenon::ALL.iter().map(|one| (one.to_string(), one.title().to_owned()));
    let presets: Options = options([("", "Choose…")]).into_iter().chain(presets).collect();
    let preset = Signal::derive(move || {
        let is_shown =
            |one: &&Phenomenon| play.sandbox.with(|sandbox| sandbox.drafts == Sandbox::classic(**one).drafts);
        Phenomenon::ALL.iter().find(is_shown).map(Phenomenon::to_string).unwrap_or_default()
    });
    let choose_preset = move |name: String| {
        if let Ok(phenomenon) = name.parse() {
            play.edit(|sandbox| {
                *sandbox = Sandbox { alpha: sandbox.alpha, model: sandbox.model.take(), ..Sandbox::classic(phenomenon) }
            });
        }
    };
    let sources = Signal::derive(move || {
        let live = live_models(play, Role::Embedding)
            .into_iter()
            .map(|id| (format!("Any word: {}, live", model_label(&id)), id))
            .map(|(label, id)| (id, label));
        distinct(choices.sources().into_iter().chain(live))
    });
    let models = Signal::derive(move || {
        let live = live_models(play, Role::Language).into_iter().map(|id| (id.clone(), model_label(&id)));
        distinct(live.chain(choices.recorded_models()).chain(choices.own(&[Use::Run])))
    });
    let taxonomies = Signal::derive(move || {
        [
            options([("", "The source's own"), ("leuven", "Leuven's"), ("osherson", "Osherson's")]),
            choices.own(&[Use::Taxonomy]),
        ]
        .concat()
    });
    let has_taxonomies = Memo::new(move |_| {
        !choices.own(&[Use::Taxonomy]).is_empty() || play.sandbox.with(|sandbox| sandbox.taxonomy.is_some())
    });
    let uses_stand_ins = Memo::new(move |_| play.sandbox.with(|sandbox| sandbox.stand_ins));
    view! {
        <div class="controls">
            <Select label="A pair from Table 1" options=presets value=preset on_change=choose_preset />
            <Select label="Similarities" options=sources value=Signal::derive(move || play.sandbox.with(|sandbox| sandbox.similarity.clone()))
                on_change=move |id| play.edit(|sandbox| sandbox.similarity = id) />
            <Select label="Language model" options=models value=play.model on_change=move |id| play.edit(|sandbox| sandbox.model = Some(id)) />
            {live(move || has_taxonomies.get().then(|| view! {
                <Select label="Classes" options=taxonomies value=Signal::derive(move || play.sandbox.with(|sandbox| sandbox.taxonomy.clone().unwrap_or_default()))
                    on_change=move |id: String| play.edit(|sandbox| sandbox.taxonomy = Some(id).filter(|id| !id.is_empty())) />
            }))}
            {live(move || uses_stand_ins.get().then(|| view! {
                <Checkbox label="Use stand-ins for Table 1's animals" checked=uses_stand_ins on_change=move |on| play.edit(|sandbox| sandbox.stand_ins = on) />
            }))}
        </div>
    }
}

/// Stays in view with the SCM's strengths, so that on a phone one sees what moving it does.
#[component]
pub fn AlphaSlider(play: Play, sides: [Side; 2]) -> impl IntoView {
    let with_alpha = move |event: &web_sys::Event| {
        Some(Page::Playground(Sandbox {
            alpha: event_target_value(event).parse().ok()?,
            ..play.sandbox.get_untracked()
        }))
    };
    let strengths = move || {
        let is_pair = play.sandbox.with(|sandbox| sandbox.drafts.len() > 1);
        let one = |side: &Side| {
            Some(format!(
                "{} {}",
                if is_pair { super::LETTERS[side.index] } else { "SCM" },
                three_decimals(side.scm_strength(play)?)
            ))
        };
        sides.iter().filter_map(one).collect::<Vec<_>>().join(" · ")
    };
    view! {
        <div class="alpha">
            <label for="alpha">"α = "{live(move || format!("{:.2}", play.alpha.get().value()))}</label>
            <span class="hint">"Coverage"</span>
            <input id="alpha" type="range" min="0" max="1" step="0.01" aria-label="α, the weight on similarity against coverage" prop:value=move || play.alpha.get().value()
                on:input=move |event| with_alpha(&event).into_iter().for_each(|page| play.app.preview(page))
                on:change=move |event| with_alpha(&event).into_iter().for_each(|page| play.app.go(page)) />
            <span class="hint">"Similarity"</span>
            <output for="alpha" class="cognitive">{live(strengths)}</output>
        </div>
    }
}
