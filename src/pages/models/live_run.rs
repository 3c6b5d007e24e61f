//! Runs the whole paper on a live model. Each batch is saved as it arrives, so the run can be resumed at any time.

use figures::{View, ViewName};
use induction::protocol::relay::Role;
use induction::{Answer, Origin, Setup, model_label};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::protocol::{Card, OWN, Reply, Request, RunStep, Use};

use crate::app::{App, app};
use crate::clients::language::{self, Provider, live_providers};
use crate::clients::workbench::{Meanwhile, Query, ask};
use crate::clients::{datasets, files};
use crate::components::choices::{self, Choices};
use crate::components::controls::{Select, button, link, live, paragraph, problem, progress};
use crate::components::model_button::model_button;
use crate::components::report::ViewReport;
use crate::route::{DEFAULT_MODEL, Page};

/// Arguments in a batch: a few seconds' work, so that Cancel is quick and little is ever at stake.
const RELAY_BATCH: usize = 64;
const BROWSER_BATCH: usize = 24;

const FOLLOW_UP: &str = "people-2024";

/// Who is asked, and about what: the paper if `on` is `None`, or else the follow-up or a user's dataset.
#[derive(Clone, PartialEq)]
struct Task {
    model: String,
    on: Option<String>,
}

impl Task {
    /// The name under which its run is kept.
    fn name(&self) -> String {
        let about = self.on.as_deref().map(|on| {
            if on == FOLLOW_UP { " of the follow-up".to_owned() } else { format!(" on {}", on.trim_start_matches(OWN)) }
        });
        format!("{} run{}", model_label(&self.model), about.unwrap_or_default()).replace('@', " at ")
    }

    fn step(&self, answered: Option<(Setup, Vec<Answer>)>, next_count: usize) -> Request {
        Request::ContinueRun { name: self.name(), on: self.on.clone(), answered, next_count }
    }

    /// The figures that fill in as it goes.
    fn views(&self) -> Vec<View> {
        let id = format!("{OWN}{}", self.name());
        match self.on.as_deref() {
            None => vec![View::of(ViewName::Figure1, &id), View::of(ViewName::Figure2a, &id)],
            Some(FOLLOW_UP) => vec![View::of(ViewName::FollowUp, &id)],
            Some(dataset) => vec![View::of(ViewName::Dataset, dataset).against(&id)],
        }
    }
}

/// Asks batch after batch until the run is finished or no longer wanted. The batch under way is always kept.
async fn run(app: App, provider: Provider, task: &Task, is_wanted: impl Fn() -> bool) -> Result<(), String> {
    let (model, mut answered) = (task.model.as_str(), None);
    let next_count = if provider == Provider::Relay { app.relay.max_batch().min(RELAY_BATCH) } else { BROWSER_BATCH };
    loop {
        let Reply::RunStep(RunStep { stored, next, done, total }) = ask(app, task.step(answered, next_count)).await?
        else {
            return Ok(());
        };
        if let Some(text) = stored {
            let summary = format!("{done} of {total} answers from {}", model_label(model));
            let card = Card {
                name: task.name(),
                used_as: Use::Run,
                summary,
                model: Some(model.to_owned()),
                origin: Origin::Live,
                stamp: 0.0,
            };
            datasets::keep(app, card, files::text_blob(&text, "application/json")).await;
        }
        if next.is_empty() || !is_wanted() {
            return Ok(());
        }
        let found = language::answer(app, provider, model, &next).await?.ok_or("The model has stopped running.")?;
        answered = Some((found.setup, found.answers));
    }
}

#[component]
pub fn LiveRun() -> impl IntoView {
    let app = app();
    let options = Memo::new(move |_| {
        let mut names: Vec<String> = app
            .relay
            .models()
            .into_iter()
            .filter(|model| model.role == Role::Language)
            .map(|model| model.name)
            .collect();
        let offered = app
            .browser_models
            .all()
            .into_iter()
            .map(|model| model.offered())
            .filter(|model| model.role == Role::Language);
        names.extend(offered.map(|model| model.id.clone()).filter(|id| app.relay.model(id).is_none()));
        names.into_iter().map(|name| (name.clone(), model_label(&name))).collect::<Vec<_>>()
    });
    let chosen = RwSignal::new(None::<String>);
    let model = Memo::new(move |_| {
        chosen
            .get()
            .or_else(|| options.with(|options| options.first().map(|(id, _)| id.clone())))
            .unwrap_or_else(|| DEFAULT_MODEL.to_owned())
    });
    let (on, own) = (RwSignal::new(String::new()), Choices::load());
    let subjects = Signal::derive(move || {
        [
            choices::options([("", "The paper"), (FOLLOW_UP, "The 2024 follow-up")]),
            own.own(&[Use::Arguments, Use::Judgements, Use::Pairs]),
        ]
        .concat()
    });
    view! {
        <div class="controls">
            <Select label="Model to run" options=options value=model on_change=move |id| chosen.set(Some(id)) />
            <Select label="What to ask it" options=subjects value=on on_change=move |id| on.set(id) />
        </div>
        {live(move || controls(app, Task { model: model.get(), on: Some(on.get()).filter(|on| !on.is_empty()) }))}
    }
}

/// Choosing another model, or leaving the page, stops a run after its current batch.
fn controls(app: App, task: Task) -> AnyView {
    let (is_paper, is_own) = (task.on.is_none(), task.on.as_ref().is_some_and(|on| on.starts_with(OWN)));
    let (name, model, task) =
        (StoredValue::new(task.name()), StoredValue::new(task.model.clone()), StoredValue::new(task));
    let (is_running, is_cancelled, error) = (RwSignal::new(false), RwSignal::new(false), RwSignal::new(None::<String>));
    let standing = Query::new(Meanwhile::Keep, move || Some(task.get_value().step(None, 0)));
    let counts =
        Memo::new(
            move |_| if let Reply::RunStep(step) = &*standing.reply()? { Some((step.done, step.total)) } else { None },
        );
    let is_begun = Memo::new(move |_| counts.get().is_some_and(|(done, _)| done > 0));
    // A user's own arguments never leave the browser, so no relay is asked about them.
    let provider = Memo::new(move |_| {
        live_providers(app, &model.get_value()).into_iter().find(|&provider| !is_own || provider == Provider::Browser)
    });
    let start = move |provider| {
        is_running.set(true);
        is_cancelled.set(false);
        error.set(None);
        let task = task.get_value();
        spawn_local(async move {
            let outcome = run(app, provider, &task, || is_cancelled.try_get_untracked() == Some(false)).await;
            error.try_set(outcome.err());
            is_running.try_set(false);
        });
    };
    let bar = move || {
        counts.get().map(|(done, total)| {
            progress(format!("{done} of {total} arguments"), Some(done as f64 / total.max(1) as f64))
        })
    };
    let action = move || match (is_running.get(), provider.get()) {
        (true, _) if is_cancelled.get() => paragraph("hint", "Stopping after this batch…"),
        (true, _) => button("", "Cancel the run", move || is_cancelled.set(true)),
        _ if counts.get().is_some_and(|(done, total)| done == total) => paragraph("", "The run is finished."),
        (false, Some(provider)) => {
            let place = if provider == Provider::Relay { "through the relay" } else { "in this browser" };
            button(
                "primary",
                format!(
                    "{} {place}",
                    if is_begun.get() {
                        "Resume the run"
                    } else if is_paper {
                        "Run the paper"
                    } else {
                        "Start the run"
                    }
                ),
                move || start(provider),
            )
        }
        (false, None) => app.browser_models.find(&model.get_value()).map(model_button).into_any(),
    };
    let is_paid = move || !is_own && app.relay.model(&model.get_value()).is_some_and(|listed| !listed.free);
    let id = move || format!("{OWN}{}", name.get_value());
    view! {
        <p class="hint">
            "A run takes a few minutes on a relay, and longer in a browser. It is saved here as it goes."
            {is_own.then_some(" Your own data never leaves this browser, so only a model that runs here can be asked.")}
            {live(move || is_paid().then_some(" Each argument is one paid request for whoever runs the relay."))}
        </p>
        <div class="working">{live(bar)}{live(action)}</div>
        {live(move || error.get().map(|cause| problem(format!("{cause} The answers so far are kept."), Vec::new())))}
        {live(move || is_begun.get().then(|| view! {
            <div class="actions">
                {button("", "Download the run", move || files::download_reply(app, Request::Export(name.get_value())))}
                {link("", "Open its full report", Page::Figure(View::of(ViewName::Evaluation, &id())).href())}
            </div>
            <div class="narrow">
                {task.get_value().views().into_iter().map(|view| view! { <ViewReport view=view /> }).collect_view()}
            </div>
        }))}
    }
    .into_any()
}
