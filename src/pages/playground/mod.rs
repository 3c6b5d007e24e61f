//! Build an argument or a pair, and see what each reasoner makes of it.

mod chatbot_link;
mod comparison;
mod consent;
mod editor;
mod features;
mod framing;
mod inside;
mod language;
mod opening;
mod others;
mod placing;
mod settings;
mod stand_in;
mod trouble;
mod working;

use std::sync::Arc;

use induction::protocol::relay::Role;
use induction::{Alpha, Argument, Category, Model, Parameter};
use leptos::html::Div;
use leptos::prelude::*;
use workbench::ids::{LanguageId, SourceId};
use workbench::protocol::{Examined, Map, OtherModel, Setting};
use workbench::requests::{Examine, RunModel};

use super::state_of;
use crate::address::absolute;
use crate::app::{App, app};
use crate::clients::storage::remembered;
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::argument_box::argument_box;
use crate::components::category_map::CategoryMap;
use crate::components::controls::{CopyButton, button, focus_soon, heading, live, width_of};
use crate::components::report::embed_code;
use crate::route::{DEFAULT_MODEL, Draft, Page, Sandbox};

const TAP_HINT: &str = "Tap one once if it has the property, again if it lacks it, and again to forget.";
const LETTERS: [&str; 2] = ["A", "B"];

/// The playground's state, with the parts that change at different times kept apart.
#[derive(Clone, Copy)]
struct Play {
    app: App,
    sandbox: Memo<Sandbox>,
    drafts: Memo<Vec<Draft>>,
    /// Everything but the models' parameters.
    setting: Memo<Setting>,
    is_pair: Memo<bool>,
    model: Memo<LanguageId>,
    /// Empty while the other cognitive models are folded away.
    others_fold: RwSignal<String>,
    /// The model that the link sets beside the SCM.
    beside: Memo<Option<Model>>,
    /// Whether Bayes stands beside the SCM, as it does once there is a negative premise or a θ for it to answer.
    shows_bayes: Memo<bool>,
    /// Whether the model that reads the property comes before the SCM, as it does once there is one to read.
    shows_features: Memo<bool>,
    /// The address of the relay to which the visitor has agreed to send their own data's words.
    agreed_relay: RwSignal<Option<String>>,
}

impl Play {
    fn edit(self, change: impl FnOnce(&mut Sandbox)) {
        // A late reply may find that the visitor has left the page.
        let Some(mut sandbox) = self.sandbox.try_get_untracked() else { return };
        change(&mut sandbox);
        self.app.go(Page::Playground(sandbox));
    }

    fn edit_draft(self, index: usize, change: impl FnOnce(&mut Draft)) {
        self.edit(|sandbox| sandbox.drafts.get_mut(index).map(change).unwrap_or_default());
    }

    /// Follows a slider, and adds to the history once it is let go.
    fn slide(self, parameter: &Parameter, value: &str, is_let_go: bool) {
        let mut sandbox = self.sandbox.get_untracked();
        sandbox.set(parameter, value);
        if is_let_go { self.app.slide(Page::Playground(sandbox)) } else { self.app.preview(Page::Playground(sandbox)) }
    }

    /// Whether a model stands by itself, and not among the others that are folded away.
    fn shows(self, model: Model) -> bool {
        match model {
            Model::Scm => true,
            _ if self.beside.get() == Some(model) => true,
            Model::Bayes => self.shows_bayes.get(),
            Model::Features => self.shows_features.get(),
            Model::MaxSim | Model::SumSim => false,
        }
    }

    fn alpha(self) -> Alpha {
        self.sandbox.with(|sandbox| sandbox.parameters.alpha())
    }

    fn source(self) -> Signal<SourceId> {
        Signal::derive(move || self.setting.get().source)
    }
}

/// One of the two arguments, with its results.
#[derive(Clone, Copy)]
struct Side {
    index: usize,
    draft: Memo<Draft>,
    /// Without its kind, which is no part of what a language model is asked.
    argument: Memo<Option<Argument>>,
    query: Query<Examine>,
    setting: Memo<Setting>,
    /// Each model but the SCM, which is asked only while it is shown.
    others: StoredValue<Vec<(Model, Query<RunModel>)>>,
    /// The language model's name and strength.
    language: RwSignal<Option<(String, f64)>>,
    /// The same for the stand-in beside it.
    stand_in: RwSignal<Option<(String, f64)>>,
    width: RwSignal<Option<u32>>,
}

impl Side {
    fn new(play: Play, index: usize) -> Self {
        let draft = Memo::new(move |_| play.drafts.with(|drafts| drafts.get(index).cloned().unwrap_or_default()));
        let argument = Memo::new(move |_| draft.with(|draft| Some(draft.argument().ok()?.with_kind(None))));
        let width = RwSignal::new(None);
        let query = Query::new(Meanwhile::Clear, move || {
            Some(Examine { setting: play.setting.get(), argument: argument.get()?, width: width.get()? })
        });
        let other = |&model: &Model| {
            let request = move || {
                let is_shown = !play.others_fold.get().is_empty() || play.shows(model);
                let argument = draft.with(|draft| draft.argument().ok()).filter(|_| is_shown)?;
                let setting = play.sandbox.with(|sandbox| sandbox.setting(model.declaration().parameters));
                Some(RunModel { model, setting, argument, width: width.get()? })
            };
            (model, Query::new(Meanwhile::Keep, request))
        };
        let others = StoredValue::new(Model::ALL.iter().filter(|&&model| model != Model::Scm).map(other).collect());
        let (language, stand_in) = (RwSignal::new(None), RwSignal::new(None));
        Self { index, draft, argument, query, setting: play.setting, others, language, stand_in, width }
    }

    fn examined(self) -> Option<Arc<Examined>> {
        let prepared = || opening::answer_to(&self.setting.get(), &self.argument.get()?);
        if self.query.failure().is_some() { None } else { self.query.reply().or_else(prepared) }
    }

    fn is_loading(self) -> bool {
        self.query.is_loading.get() || self.others.with_value(|all| all.iter().any(|(_, query)| query.is_loading.get()))
    }

    fn query_of(self, model: Model) -> Option<Query<RunModel>> {
        self.others.with_value(|others| Some(others.iter().find(|(listed, _)| *listed == model)?.1))
    }

    fn other(self, model: Model) -> Option<Arc<OtherModel>> {
        self.query_of(model)?.reply()
    }

    fn scm_strength(self, play: Play) -> Option<f64> {
        Some(self.examined()?.scm.as_ref().ok()?.strength(play.alpha()))
    }
}

/// While the arguments are the same, θ's slider stays where it is as it is moved, in the fold or out of it.
fn shows_bayes(sandbox: Memo<Sandbox>, others_fold: RwSignal<String>) -> Memo<bool> {
    let decided = Memo::new(move |before: Option<&(Vec<Draft>, bool)>| {
        let Sandbox { drafts, parameters, .. } = sandbox.get();
        let has_negative = drafts.iter().any(|draft| !draft.lacking.is_empty());
        let has_theta = parameters.chosen(&Parameter::THETA).is_some();
        let is_folded_away = others_fold.get().is_empty();
        let is_shown = match before {
            Some((known, was_shown)) if *known == drafts => *was_shown || (has_theta && is_folded_away),
            _ => has_theta,
        };
        (drafts, has_negative || is_shown)
    });
    Memo::new(move |_| decided.with(|(_, is_shown)| *is_shown))
}

#[component]
pub fn PlaygroundPage() -> impl IntoView {
    let app = app();
    let sandbox = state_of(|page| if let Page::Playground(sandbox) = page { Some(sandbox) } else { None });
    let setting = Memo::new(move |_| sandbox.with(|sandbox| sandbox.setting(&[])));
    let default_model = move || {
        let first = app.relay.models().into_iter().find(|model| model.role == Role::Language);
        LanguageId::Model(first.map_or(DEFAULT_MODEL.to_owned(), |model| model.name))
    };
    let model = Memo::new(move |_| sandbox.with(|sandbox| sandbox.model.clone()).unwrap_or_else(default_model));
    let drafts = Memo::new(move |_| sandbox.with(|sandbox| sandbox.drafts.clone()));
    let is_pair = Memo::new(move |_| drafts.with(|drafts| drafts.len() > 1));
    let others_fold = remembered("open:other-models");
    let agreed_relay = RwSignal::new(None);
    let shows_bayes = shows_bayes(sandbox, others_fold);
    let shows_features = Memo::new(move |_| drafts.with(|drafts| drafts.iter().any(Draft::is_about_something)));
    let beside = Memo::new(move |_| sandbox.with(|sandbox| sandbox.beside));
    let play = Play {
        app,
        beside,
        sandbox,
        drafts,
        setting,
        is_pair,
        model,
        others_fold,
        shows_bayes,
        shows_features,
        agreed_relay,
    };
    let sides = [0, 1].map(|index| Side::new(play, index));
    let add_second = move || {
        play.edit(|sandbox| sandbox.drafts = vec![sandbox.drafts[0].clone(); 2]);
        focus_soon("#premises-1");
    };
    let label = Signal::derive(move || {
        if is_pair.get() { "Type a new argument B" } else { "Type your own argument" }.to_owned()
    });
    let replace = move |(argument,): (Argument,)| {
        play.edit_draft(usize::from(is_pair.get_untracked()), |draft| *draft = Draft::from(&argument))
    };
    let page = move || Page::Playground(sandbox.get());
    let unread = RwSignal::new(None);
    view! {
        <article class="page playground" class:in-doubt=move || unread.with(Option::is_some)>
            {heading("Playground", "Some things have a property. Does something else? See how sure each model is, from 0 to 1, and why.")}
            {argument_box(label, unread, Callback::new(replace))}
            {live(move || is_pair.get().then(|| comparison::comparison(play, sides)))}
            {live(move || is_pair.get().then(|| untrack(|| settings::alpha_slider(play, sides))))}
            <div class="sides" class:pair=is_pair>
                {argument_card(play, sides[0])}
                {live(move || is_pair.get().then(|| untrack(|| argument_card(play, sides[1]))))}
            </div>
            <div class="actions">
                {live(move || (!is_pair.get()).then(|| button("primary", "Compare with a second argument", add_second)))}
                <CopyButton class="" label="Copy link" text=Signal::derive(move || absolute(&page().href())) />
                <CopyButton class="" label="Copy embed code"
                    text=Signal::derive(move || embed_code(page(), "Playground for inductive arguments", 1_600)) />
            </div>
            {chatbot_link::chatbot_link(sandbox, sides.map(|side| side.argument))}
            {settings::settings(play, sides)}
            {trouble::long_work(play, sides)}
        </article>
    }
}

fn argument_card(play: Play, side: Side) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let width = width_of(frame);
    Effect::new(move || side.width.set(width.get()));
    let title = move || {
        if play.is_pair.get() { format!("Argument {}", LETTERS[side.index]) } else { "Your argument".to_owned() }
    };
    let remove = move || {
        if play.is_pair.get_untracked() {
            play.edit(|sandbox| drop(sandbox.drafts.remove(side.index)));
            focus_soon("#premises-0");
        }
    };
    // The map stays while the next one is worked out, and once its last premise is tapped away.
    let map = Memo::new(move |last: Option<&Option<Map>>| {
        let draft = side.draft.get();
        let map = match side.query.is_loading.get() {
            _ if draft.premises.is_empty() => return Some(last?.clone()?.without_premises(&draft.lacking)),
            true => last?.clone()?,
            false => side.examined()?.map.clone()?,
        };
        let bayes = side.other(Model::Bayes).filter(|_| play.shows(Model::Bayes));
        Some(map.shaded_by(bayes.as_ref().map_or(&[], |bayes| &bayes.chances)))
    });
    let cycle = move |word: Category| play.edit_draft(side.index, |draft| draft.cycle(word));
    view! {
        <section class="card side" aria-label=title>
            <div class="claim">
                <div class="card-head">
                    <h2>{live(title)}</h2>
                    {live(move || play.is_pair.get().then(|| button("quiet", "Remove", remove)))}
                </div>
                {editor::editor(play, side)}
                {framing::framing(play, side)}
            </div>
            <div class="results">
                {features::first_result(play, side)}
                {working::scm_result(play, side)}
                {others::featured_result(play, side)}
                {language::language_result(play, side)}
                {stand_in::stand_in_result(play, side)}
            </div>
            <div class="picture" node_ref=frame aria-busy=move || side.query.is_loading.get().to_string()>
                <CategoryMap data=map hint=TAP_HINT on_toggle=cycle />
                {others::featured_working(play, side)}
                {working::next_premise(play, side)}
                {others::fold(play, side)}
            </div>
        </section>
    }
    .into_any()
}
