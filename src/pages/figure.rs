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

fn lede(view: &View) -> &'static str {
    match view.name {
        ViewName::Evaluation if view.is_on_the_paper() => {
            "Figures 1 to 3 with this model in them, and a verdict for each phenomenon."
        }
        ViewName::Explanation => {
            "Every cognitive model, on every similarity source, is fitted beside plain baselines and tested on species \
             that it has not seen."
        }
        ViewName::Contrast => {
            "The arguments that they rate most differently, and pairs that would tell them apart in an experiment."
        }
        ViewName::Dataset => {
            "What it shows, and every model that can score it. To add a language model, run one on this data from the Models page."
        }
        ViewName::Models => {
            "GPT-3 is retired, so we ran the whole paper on models that anyone can download. Choose a row to see its figures."
        }
        ViewName::Accounts => {
            "We fitted every cognitive model to each language model's answers, beside baselines as plain as counting the premises."
        }
        ViewName::Pairs => "Pairs on Table 1's templates, with the paper's controls.",
        _ => "",
    }
}

/// The view that the link names, with the controls that change it or take it away.
#[derive(Clone, Copy)]
pub struct LinkedView(pub Memo<View>);

impl LinkedView {
    pub fn follow() -> Self {
        Self(state_of(|page| if let Page::Figure(view) = page { Some(view) } else { None }))
    }

    pub fn pickers(self) -> AnyView {
        let app = app();
        pickers(self.0.into(), None, Callback::new(move |(view,): (View,)| app.go(Page::Figure(view))))
    }

    pub fn download(self) -> Option<AnyView> {
        let app = app();
        let download = move || {
            let view = self.0.get();
            files::download_report(app, Download { title: view.heading().to_owned(), view });
        };
        let offer = button("quiet", "Download the report, with its methods", download);
        (!app.is_embedded()).then(|| view! { <div class="actions">{offer}</div> }.into_any())
    }
}

#[component]
pub fn FigurePage() -> impl IntoView {
    let linked @ LinkedView(view) = LinkedView::follow();
    let is_wide = move || view.with(|view| matches!(view.name, ViewName::Models | ViewName::Prompts));
    view! {
        <article class=move || if is_wide() { "page tables" } else { "page narrow" }>
            <header>
                <h1 tabindex="-1">{live(move || view.with(View::heading))}</h1>
                <p class="lede">{live(move || view.with(lede))}</p>
            </header>
            {linked.pickers()}
            <ViewReport view=view />
            {linked.download()}
        </article>
    }
}
