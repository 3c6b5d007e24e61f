//! Which of two arguments each reasoner prefers, and the phenomenon that the pair illustrates.

use induction::Model;
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::requests::{AnotherPair, Illustrated};

use super::others::AFTER_THE_SCM;
use super::{LETTERS, Play, Side};
use crate::clients::storage::random_number;
use crate::clients::workbench::{Meanwhile, Query, ask};
use crate::components::controls::{button, live, paragraph};
use crate::components::slider::preference;
use crate::route::Draft;

const NO_PHENOMENON: &str =
    "Change one thing between the two arguments, and the phenomenon that they test is named here.";

fn verdict(class: &'static str, name: String, strengths: [f64; 2]) -> AnyView {
    view! { <p><b class=class>{name}</b>{preference(LETTERS, strengths)}</p> }.into_any()
}

pub fn comparison(play: Play, [a, b]: [Side; 2]) -> AnyView {
    let named = Query::new(Meanwhile::Keep, move || {
        Some(Illustrated { setting: play.setting.get(), arguments: [a.argument.get()?, b.argument.get()?] })
    });
    let phenomenon = move || *named.reply()?;
    let another = move || {
        let Some(phenomenon) = untrack(phenomenon) else { return };
        let request = AnotherPair { source: play.setting.get_untracked().source, phenomenon, seed: random_number() };
        spawn_local(async move {
            match ask(request).await {
                Ok(pair) => play.edit(|sandbox| sandbox.drafts = pair.arguments().map(Draft::from).into()),
                Err(cause) => play.app.notify(&cause),
            }
        });
    };
    let explanation = move || match phenomenon() {
        Some(found) => view! { <p><b>{found.title()}". "</b>{found.explanation()}</p> }.into_any(),
        None => paragraph("hint", NO_PHENOMENON),
    };
    let by_scm = move || match [a, b].map(|side| side.scm_strength(play)) {
        [Some(a), Some(b)] => verdict("cognitive", "The SCM".to_owned(), [a, b]),
        _ if play.shows(Model::Bayes) || play.shows(Model::Features) => ().into_any(),
        _ => paragraph("hint", "The SCM's verdict comes when it has scored both."),
    };
    let by_other = move |model: Model| {
        live(move || {
            let [first, second] = [a, b].map(|side| side.other(model).filter(|_| play.shows(model))?.strength);
            Some(verdict("cognitive", model.declaration().label.to_owned(), [first?, second?]))
        })
    };
    let by_language = move |[a, b]: [RwSignal<Option<(String, f64)>>; 2]| {
        live(move || {
            let ((name, first), (_, second)) = (a.get()?, b.get()?);
            Some(verdict("language", name, [first, second]))
        })
    };
    view! {
        <section class="comparison" aria-label="The two compared">
            <div class="phenomenon">
                {live(explanation)}
                <div hidden=move || phenomenon().is_none()>{button("quiet", "Another like this", another)}</div>
            </div>
            <div class="verdicts" role="status">
                {by_other(Model::Features)}{live(by_scm)}{AFTER_THE_SCM.map(by_other).into_iter().collect_view()}
                {by_language([a.language, b.language])}{by_language([a.stand_in, b.stand_in])}
            </div>
        </section>
    }
    .into_any()
}
