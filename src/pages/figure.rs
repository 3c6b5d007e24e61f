//! One figure or report by itself, with pickers for whose results it shows.

use figures::{View, ViewName};
use leptos::prelude::*;
use workbench::requests::Download;

use super::state_of;
use crate::app::app;
use crate::clients::files;
use crate::components::controls::{button, live};
use crate::components::pickers::pickers;
use crate::components::report::ViewReport;
use crate::route::Page;

fn heading(name: ViewName) -> (&'static str, &'static str) {
    match name {
        ViewName::Evaluation => (
            "The whole paper on one model",
            "Figures 1 to 3 with this model in them, and a verdict for each phenomenon.",
        ),
        ViewName::Explanation => (
            "Explain a reasoner",
            "Every cognitive model, on every similarity source, is fitted beside plain baselines and tested on species \
             that it has not seen.",
        ),
        ViewName::Contrast => (
            "Where two reasoners disagree",
            "The arguments that they rate most differently, and pairs that would tell them apart in an experiment.",
        ),
        ViewName::Study | ViewName::Reproduced => ("A study, with models beside its people", ""),
        ViewName::Dataset => (
            "Your data",
            "What it shows, and every model that can score it. To add a language model, run one on this data from the Models page.",
        ),
        ViewName::Likeness => ("Which model is most like people?", ""),
        ViewName::Benchmark => ("One model on the benchmark", ""),
        ViewName::Models => (
            "Every model on every phenomenon",
            "GPT-3 is retired, so we ran the whole paper on models that anyone can download. Choose a row to see its figures.",
        ),
        ViewName::Prompts => ("The wording of the question matters", ""),
        ViewName::Accounts => (
            "What explains each model?",
            "We fitted every cognitive model to each language model's answers, beside baselines as plain as counting the premises.",
        ),
        ViewName::Pairs => ("Generated pairs", "Pairs on Table 1's templates, with the paper's controls."),
        ViewName::Fit | ViewName::Hybrid | ViewName::Domain | ViewName::Figure2a => {
            ("The points behind a correlation", "")
        }
        _ => ("A figure from the story", ""),
    }
}

#[component]
pub fn FigurePage() -> impl IntoView {
    let app = app();
    let view = state_of(|page| if let Page::Figure(view) = page { Some(view) } else { None });
    let words = move || heading(view.with(|view| view.name));
    let download = move || files::download_report(app, Download { view: view.get(), title: words().0.to_owned() });
    let is_wide = move || view.with(|view| matches!(view.name, ViewName::Models | ViewName::Prompts));
    view! {
        <article class=move || if is_wide() { "page tables" } else { "page narrow" }>
            <header>
                <h1 tabindex="-1">{live(move || words().0)}</h1>
                <p class="lede">{live(move || words().1)}</p>
            </header>
            {pickers(view.into(), None, Callback::new(move |(view,): (View,)| app.go(Page::Figure(view))))}
            <ViewReport view=view />
            {(!app.is_embedded()).then(|| view! { <div class="actions">{button("quiet", "Download the report, with its methods", download)}</div> })}
        </article>
    }
}
