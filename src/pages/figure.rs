//! One figure or report by itself, with pickers for whose results it shows.

use figures::{View, ViewName};
use induction::{Phenomenon, RankedSet};
use leptos::prelude::*;
use workbench::protocol::Use;
use workbench::{DEFAULT_REPRESENTATION, DEFAULT_RUN};

use super::state_of;
use crate::app::app;
use crate::components::choices::{Choices, options};
use crate::components::controls::{Options, Select, live};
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
            "Every cognitive model, on every similarity source, is fitted beside plain baselines and tested on species that it has not seen.",
        ),
        ViewName::Contrast => (
            "Where two reasoners disagree",
            "The arguments that they rate most differently, and pairs that would tell them apart in an experiment.",
        ),
        ViewName::FollowUp => (
            "The 2024 follow-up",
            "The same authors asked new people, GPT-3.5 and GPT-4 about mammals, birds and vehicles.",
        ),
        ViewName::Dataset => (
            "Your data",
            "Every model that can score it. To add a language model, run one on this data from the Models page.",
        ),
        ViewName::Pairs => ("Generated pairs", "Pairs on Table 1's templates, with the paper's controls."),
        ViewName::Fit | ViewName::Hybrid | ViewName::Domain | ViewName::Figure2a => {
            ("The points behind a correlation", "")
        }
        _ => ("A figure from the story", ""),
    }
}

/// A picker's label, its default, and its choices.
type Picker = Option<(&'static str, &'static str, Options)>;

fn model_picker(view: &View, choices: Choices) -> Picker {
    let everyone = || [choices.rated(), choices.cognitive()].concat();
    Some(match view.name {
        ViewName::Figure1 => ("Reasoner", "gpt-3", choices.for_figure("scm:leuven-features")),
        ViewName::Figure2a => ("Reasoner", "gpt-3", choices.for_figure("scm:osherson")),
        ViewName::Violin => ("Reasoner", DEFAULT_RUN, choices.runs()),
        ViewName::Evaluation => {
            ("Reasoner", DEFAULT_RUN, [options([("gpt-3", "GPT-3")]), choices.runs(), choices.cognitive()].concat())
        }
        ViewName::Figure2c | ViewName::Domain | ViewName::Hybrid => {
            ("Similarities", DEFAULT_REPRESENTATION, choices.representations())
        }
        ViewName::Explanation => ("Reasoner", DEFAULT_RUN, choices.rated()),
        ViewName::Contrast => ("Reasoner", "scm:leuven", everyone()),
        ViewName::Fit => ("Reasoner", "scm:osherson", everyone()),
        ViewName::FollowUp => ("Reasoner", "scm:leuven", [choices.cognitive(), choices.own(&[Use::Run])].concat()),
        ViewName::Pairs => ("Similarities", "leuven", choices.sources()),
        ViewName::Dataset => ("Data", "", choices.own(Use::ALL)),
        _ => return None,
    })
}

fn other_picker(view: &View, choices: Choices) -> Picker {
    let is_pairs = choices.own(&[Use::Pairs]).iter().any(|(id, _)| Some(id) == view.model.as_ref());
    match view.name {
        ViewName::Contrast => Some(("Against", "bayes:leuven", [choices.rated(), choices.cognitive()].concat())),
        ViewName::Fit => Some(("Against", "people", choices.rated())),
        ViewName::Dataset if is_pairs => Some((
            "Judged by",
            "",
            [options([("", "Its own ratings, or else the SCM")]), choices.cognitive(), choices.runs()].concat(),
        )),
        _ => None,
    }
}

fn part_picker(view: &View) -> Picker {
    let rated = match view.name {
        ViewName::Violin => {
            return Some((
                "Phenomenon",
                "similarity",
                Phenomenon::ALL.iter().map(|one| (one.to_string(), one.title().to_owned())).collect(),
            ));
        }
        ViewName::Pairs => {
            return Some((
                "Design",
                "paper",
                options([("paper", "The paper's"), ("crossed", "Crossed, for diversity")]),
            ));
        }
        ViewName::Explanation => view.model.as_deref()?,
        ViewName::Fit => view.other.as_deref().unwrap_or("people"),
        _ => return None,
    };
    match rated {
        "people" | "gpt-3" => Some((
            "Arguments",
            "specific",
            RankedSet::ALL.iter().map(|set| (set.to_string(), set.title().to_owned())).collect(),
        )),
        "people-2024" => {
            let kinds = ["specific, multi", "specific, single", "general, multi", "general, single"];
            let groups = ["mammals", "birds", "vehicles"]
                .into_iter()
                .flat_map(|domain| kinds.map(|kind| format!("{domain}, {kind}-premise")));
            Some((
                "Arguments",
                "mammals, specific, multi-premise",
                groups.map(|group| (group.clone(), induction::capitalise(&group))).collect(),
            ))
        }
        _ => None,
    }
}

#[component]
pub fn FigurePage() -> impl IntoView {
    let (app, choices) = (app(), Choices::load());
    let view = state_of(|page| if let Page::Figure(view) = page { Some(view) } else { None });
    let picker = move |offered: Memo<Picker>, field: fn(&mut View) -> &mut Option<String>| {
        let label =
            Memo::new(move |_| offered.with(|offered| offered.as_ref().map(|(label, default, _)| (*label, *default))));
        let change = move |id: String| {
            let mut changed = view.get_untracked();
            *field(&mut changed) = Some(id).filter(|id| !id.is_empty());
            // A group of one study's arguments means nothing for another reasoner.
            if part_picker(&changed) != part_picker(&view.get_untracked()) {
                changed.part = None;
            }
            app.go(Page::Figure(changed));
        };
        move || {
            label.get().map(|(label, default)| view! {
                <Select label=label on_change=change
                    options=Signal::derive(move || offered.get().map(|(.., options)| options).unwrap_or_default())
                    value=Signal::derive(move || field(&mut view.get()).take().unwrap_or_else(|| default.to_owned())) />
            })
        }
    };
    let name = Memo::new(move |_| view.with(|view| view.name));
    view! {
        <article class="page narrow">
            <header>
                <h1 tabindex="-1">{live(move || heading(name.get()).0)}</h1>
                <p class="lede">{live(move || heading(name.get()).1)}</p>
            </header>
            <div class="controls">
                {picker(Memo::new(move |_| model_picker(&view.get(), choices)), |view| &mut view.model)}
                {picker(Memo::new(move |_| other_picker(&view.get(), choices)), |view| &mut view.other)}
                {picker(Memo::new(move |_| part_picker(&view.get())), |view| &mut view.part)}
            </div>
            <ViewReport view=view />
        </article>
    }
}
