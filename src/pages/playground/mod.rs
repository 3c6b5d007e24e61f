//! Build an argument or a pair, and see what each reasoner makes of it.

mod editor;
mod inside;
mod language;
mod settings;
mod trouble;
mod working;

use induction::models::ScmWorking;
use induction::protocol::relay::Role;
use induction::{Argument, Category, Phenomenon};
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::protocol::{Examined, Reply, Request, Setting};

use super::state_of;
use crate::app::{App, absolute, app};
use crate::clients::storage::random_number;
use crate::clients::workbench::{Meanwhile, Query, ask};
use crate::components::category_map::{CategoryMap, MapData};
use crate::components::controls::{CopyButton, button, live, paragraph, three_decimals, width_of};
use crate::components::report::embed_code;
use crate::components::word_picker::Vocabulary;
use crate::route::{DEFAULT_MODEL, Draft, Page, Sandbox};

const LETTERS: [&str; 2] = ["A", "B"];

/// The playground's state, with the parts that change at different times kept apart.
#[derive(Clone, Copy)]
struct Play {
    app: App,
    sandbox: Memo<Sandbox>,
    /// Everything but α, which the page applies by itself.
    setting: Memo<Setting>,
    alpha: Memo<induction::Alpha>,
    model: Memo<String>,
    vocabulary: Memo<Vocabulary>,
    /// Fires when a live embedding model's vectors have reached the workbench.
    vectors_arrived: Trigger,
}

impl Play {
    fn edit(self, change: impl FnOnce(&mut Sandbox)) {
        let mut sandbox = self.sandbox.get_untracked();
        change(&mut sandbox);
        self.app.go(Page::Playground(sandbox));
    }

    /// False once the visitor has left the page.
    fn is_open(self) -> bool {
        self.sandbox.try_with_untracked(|_| ()).is_some()
    }

    fn edit_draft(self, index: usize, change: impl FnOnce(&mut Draft)) {
        self.edit(|sandbox| sandbox.drafts.get_mut(index).map(change).unwrap_or_default());
    }

    /// A query that is asked again once the vectors that it lacked have arrived.
    fn query(self, request: impl Fn() -> Option<Request> + Send + Sync + 'static) -> Query {
        let query = Query::new(Meanwhile::Clear, request);
        Effect::watch(move || self.vectors_arrived.track(), move |(), _, _| query.retry(), false);
        query
    }
}

/// One of the two arguments, with its results.
#[derive(Clone, Copy)]
struct Side {
    index: usize,
    argument: Memo<Option<Argument>>,
    query: Query,
    scm: Memo<Option<ScmWorking>>,
    language_strength: RwSignal<Option<f64>>,
    width: RwSignal<Option<u32>>,
}

impl Side {
    fn new(play: Play, index: usize) -> Self {
        let argument = Memo::new(move |_| play.sandbox.with(|sandbox| sandbox.drafts.get(index)?.argument().ok()));
        let width = RwSignal::new(None);
        let query = play.query(move || {
            Some(Request::Examine { setting: play.setting.get(), argument: argument.get()?, width: width.get()? })
        });
        let scm =
            Memo::new(
                move |_| {
                    if let Reply::Examined(examined) = &*query.reply()? { examined.scm.clone().ok() } else { None }
                },
            );
        Self { index, argument, query, scm, language_strength: RwSignal::new(None), width }
    }

    fn examined<T>(self, read: impl FnOnce(&Examined) -> Option<T>) -> Option<T> {
        if let Reply::Examined(examined) = &*self.query.reply()? { read(examined) } else { None }
    }

    fn scm_strength(self, play: Play) -> Option<f64> {
        self.scm.with(|scm| Some(scm.as_ref()?.strength(play.alpha.get())))
    }
}

#[component]
pub fn PlaygroundPage() -> impl IntoView {
    let app = app();
    let sandbox = state_of(|page| if let Page::Playground(sandbox) = page { Some(sandbox) } else { None });
    let setting = Memo::new(move |_| sandbox.with(Sandbox::setting));
    let words = Query::new(Meanwhile::Keep, move || Some(Request::Vocabulary(setting.get().source)));
    let relay_default =
        move || app.relay.models().into_iter().find(|model| model.role == Role::Language).map(|model| model.name);
    let play = Play {
        app,
        sandbox,
        setting,
        alpha: Memo::new(move |_| sandbox.with(|sandbox| sandbox.alpha)),
        model: Memo::new(move |_| {
            sandbox
                .with(|sandbox| sandbox.model.clone())
                .or_else(relay_default)
                .unwrap_or_else(|| DEFAULT_MODEL.to_owned())
        }),
        vocabulary: Memo::new(move |_| {
            if let Some(Reply::Vocabulary(words)) = words.reply().as_deref() { words.clone() } else { Vec::new() }
        }),
        vectors_arrived: Trigger::new(),
    };
    let sides = [0, 1].map(|index| Side::new(play, index));
    let is_pair = Memo::new(move |_| sandbox.with(|sandbox| sandbox.drafts.len() > 1));
    let add_second = move || play.edit(|sandbox| sandbox.drafts.push(sandbox.drafts[0].clone()));
    view! {
        <article class="page playground">
            <header>
                <h1 tabindex="-1">"Playground"</h1>
                <p class="lede">"Build an argument, and see how strong each model finds it, and why."</p>
            </header>
            <settings::Pickers play=play />
            {live(move || is_pair.get().then(|| view! { <Comparison play=play sides=sides /> }))}
            <settings::AlphaSlider play=play sides=sides />
            <div class="sides" class:pair=is_pair>
                <ArgumentCard play=play side=sides[0] is_pair=is_pair />
                {live(move || is_pair.get().then(|| view! { <ArgumentCard play=play side=sides[1] is_pair=is_pair /> }))}
            </div>
            <div class="actions">
                {live(move || (!is_pair.get()).then(|| button("primary", "Compare with a second argument", add_second)))}
                <CopyButton class="" label="Copy link" text=Signal::derive(move || absolute(&Page::Playground(sandbox.get()).href())) />
                <CopyButton class="" label="Copy embed code" text=Signal::derive(move || embed_code(Page::Playground(sandbox.get()), "Playground for inductive arguments", 1_600)) />
            </div>
        </article>
    }
}

#[component]
fn ArgumentCard(play: Play, side: Side, is_pair: Memo<bool>) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    let width = width_of(frame);
    Effect::new(move || side.width.set(width.get()));
    let title =
        move || if is_pair.get() { format!("Argument {}", LETTERS[side.index]) } else { "Your argument".to_owned() };
    let remove = move || play.edit(|sandbox| drop(sandbox.drafts.remove(side.index)));
    // The map stays while the next one is worked out, so that the keyboard's focus and the page's height are kept.
    let map = Memo::new(
        move |last: Option<&Option<MapData>>| {
            if side.query.is_loading.get() { last.cloned().flatten() } else { side.examined(MapData::of) }
        },
    );
    let toggle = move |word: Category| play.edit_draft(side.index, |draft| draft.toggle(word));
    view! {
        <section class="card side" aria-label=title>
            <div class="claim">
                <div class="card-head"><h2>{live(title)}</h2>{live(move || is_pair.get().then(|| button("quiet", "Remove", remove)))}</div>
                <editor::Editor play=play index=side.index />
            </div>
            <div class="results">
                <working::ScmResult play=play side=side />
                <language::LanguageResult play=play side=side />
            </div>
            <div class="picture" node_ref=frame>
                <CategoryMap data=map on_toggle=toggle />
                <working::NextPremise play=play side=side />
                <working::OtherModels play=play side=side />
            </div>
        </section>
    }
}

/// Which of the two each reasoner prefers, and the phenomenon that the pair illustrates.
#[component]
fn Comparison(play: Play, sides: [Side; 2]) -> impl IntoView {
    let named = play.query(move || {
        Some(Request::Illustrated {
            setting: play.setting.get(),
            arguments: [sides[0].argument.get()?, sides[1].argument.get()?],
        })
    });
    let phenomenon = Memo::new(move |_| if let Reply::Illustrated(found) = *named.reply()? { found } else { None });
    let another = move |phenomenon: Phenomenon| {
        let request = Request::AnotherPair {
            source: play.setting.get_untracked().source,
            phenomenon,
            seed: random_number().into(),
        };
        spawn_local(async move {
            match ask(play.app, request).await {
                Ok(Reply::Pair(pair)) if play.is_open() => {
                    play.edit(|sandbox| sandbox.drafts = pair.arguments().map(Draft::from).into())
                }
                other => other.err().into_iter().for_each(|cause| play.app.notify(&cause)),
            }
        });
    };
    let verdict = |class: &'static str, name: String, strengths: [Option<f64>; 2]| {
        let [Some(a), Some(b)] = strengths else { return None };
        let (winner, high, low) = if a >= b { (LETTERS[0], a, b) } else { (LETTERS[1], b, a) };
        let words = if high - low < 1e-9 {
            " finds them equally strong.".to_owned()
        } else {
            format!(" prefers {winner}, by {} to {}.", three_decimals(high), three_decimals(low))
        };
        Some(view! { <p><b class=class>{name}</b>{words}</p> })
    };
    view! {
        <section class="comparison" aria-label="The two compared">
            <div>
                {live(move || phenomenon.get().map_or_else(
                    || paragraph("hint", "Change one thing between the two arguments, and the phenomenon that they test is named here."),
                    |found| view! { <p><b>{found.title()}". "</b>{found.explanation()}</p>{button("", "Another like this", move || another(found))} }.into_any(),
                ))}
            </div>
            <div>
                {live(move || verdict("cognitive", "The SCM".to_owned(), sides.map(|side| side.scm_strength(play))))}
                {live(move || verdict("language", induction::model_label(&play.model.get()), sides.map(|side| side.language_strength.get())))}
            </div>
        </section>
    }
}
