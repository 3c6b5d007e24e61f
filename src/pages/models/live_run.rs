//! Runs a study on a live model. Each batch is saved as it arrives, so the run can be resumed at any time.

use figures::{View, ViewName};
use induction::model_label;
use induction::protocol::relay::Role;
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::ids::{ReasonerId, StudyId};
use workbench::protocol::SavedRun;
use workbench::requests::{AddAnswers, Doubts, Export, ListChoices, NextTrials};

use crate::app::{App, app};
use crate::clients::files;
use crate::clients::language::{self, IfRefused, Provider, live_providers};
use crate::clients::lock::Lock;
use crate::clients::workbench::{Meanwhile, Query, ask};
use crate::components::controls::{Select, button, link, live, paragraph, problem, progress};
use crate::components::model_button::model_button;
use crate::components::relay_status::relay_delay;
use crate::components::report::{ViewReport, blocks, failure_of};
use crate::pages::state_of;
use crate::route::{DEFAULT_MODEL, Page, Task};

/// Arguments in a batch: a few seconds' work, so that Cancel is quick and little is ever at stake.
const RELAY_BATCH: usize = 64;
const BROWSER_BATCH: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    /// Another tab, or an earlier visit to this page, is still writing the run.
    Waiting,
    Running,
    Stopping,
}

/// Asks batch after batch until the run is finished, removed or no longer wanted. The batch under way is kept.
async fn run(
    app: App,
    provider: Provider,
    model: String,
    study: StudyId,
    stage: RwSignal<Stage>,
) -> Result<(), String> {
    let _one_writer = Lock::on(&format!("run:{model}:{study}")).await;
    if stage.try_get_untracked() == Some(Stage::Waiting) {
        stage.set(Stage::Running);
    }
    drop(app.datasets.writer().await);
    let count = if provider == Provider::Relay { app.relay.max_batch().min(RELAY_BATCH) } else { BROWSER_BATCH };
    let (mut name, address) = (None, app.relay.address());
    let may_send = || app.relay.address() == address && untrack(|| app.relay.takes_own_data());
    let is_wanted = || stage.try_get_untracked() == Some(Stage::Running);
    while is_wanted() {
        let standing = ask(NextTrials { model: model.clone(), study: study.clone(), run: name.clone(), count }).await?;
        if standing.next.is_empty() || (name.is_some() && standing.run.is_none()) {
            break;
        }
        if standing.is_private && provider == Provider::Relay && !may_send() {
            return Err(
                "Your own data was not sent to this relay, since it is not the one that you agreed to.".to_owned()
            );
        }
        let asking = language::answer(app, provider, &model, &standing.next, IfRefused::LeaveMissing, &is_wanted);
        let (setup, answers) = match asking.await {
            Err(_) if !is_wanted() => break,
            answered => answered?,
        };
        let writer = app.datasets.writer().await;
        let added = ask(AddAnswers { study: study.clone(), run: standing.run, setup, answers }).await?;
        let Some(SavedRun { card, stored }) = added else { break };
        name = Some(card.name.clone());
        writer.keep(card, files::text_blob(&stored, "application/json")).await;
    }
    Ok(())
}

#[component]
pub fn LiveRun() -> impl IntoView {
    let app = app();
    let task = state_of(|page| if let Page::Models(task) = page { Some(task) } else { None });
    let models = Signal::derive(move || {
        app.live_models(Role::Language).into_iter().map(|name| (name.clone(), model_label(&name))).collect::<Vec<_>>()
    });
    let model = Memo::new(move |_| {
        let first = || models.get().into_iter().next().map_or(DEFAULT_MODEL.to_owned(), |(id, _)| id);
        task.get().model.unwrap_or_else(first)
    });
    let choices = Query::new(Meanwhile::Keep, || Some(ListChoices {}));
    let studies = Signal::derive(move || choices.reply().map(|choices| choices.studies.clone()).unwrap_or_default());
    let study = Memo::new(move |_| task.get().study.to_string());
    let choose = move |task| app.go(Page::Models(task));
    view! {
        <div class="controls">
            <Select label="Model to run" options=models value=model on_change=move |id| choose(Task { model: Some(id), ..task.get() }) />
            <Select label="What to ask it" options=studies value=study
                on_change=move |id: String| choose(Task { study: id.parse().unwrap_or_default(), ..task.get() }) />
        </div>
        {live(move || {
            study.with(|_| ());
            controls(app, model.get(), task.get_untracked().study)
        })}
    }
}

/// Choosing another model, or leaving the page, stops a run after its current batch.
fn controls(app: App, model: String, study: StudyId) -> AnyView {
    let (model, study) = (StoredValue::new(model), StoredValue::new(study));
    let (stage, error) = (RwSignal::new(Stage::Idle), RwSignal::new(None::<String>));
    let standing = Query::new(Meanwhile::Keep, move || {
        Some(NextTrials { model: model.get_value(), study: study.get_value(), run: None, count: 0 })
    });
    let name = Memo::new(move |_| standing.reply()?.run.clone());
    let is_private = Memo::new(move |_| standing.reply().is_none_or(|standing| standing.is_private));
    let is_finished = Memo::new(move |_| standing.reply().is_some_and(|standing| standing.done == standing.total));
    let provider = Memo::new(move |_| {
        let mut providers = live_providers(app, &model.get_value());
        if is_private.get() {
            // Own data stays here if it can.
            providers.reverse();
            providers.retain(|&provider| {
                provider == Provider::Browser || (app.relay.takes_own_data() && standing.reply().is_some())
            });
        }
        providers.first().copied()
    });
    let start = move |provider| {
        if stage.get_untracked() != Stage::Idle {
            return;
        }
        stage.set(Stage::Waiting);
        error.set(None);
        let running = run(app, provider, model.get_value(), study.get_value(), stage);
        spawn_local(async move {
            error.try_set(running.await.err());
            stage.try_set(Stage::Idle);
        });
    };
    let bar = move || {
        let (done, total) = standing.reply().map(|standing| (standing.done, standing.total))?;
        Some(progress(format!("{done} of {total} arguments"), Some(done as f64 / total.max(1) as f64)))
    };
    let action = move || match (stage.get(), provider.get()) {
        (Stage::Waiting, _) => paragraph("hint", "Waiting for this run to stop, in this tab or another…"),
        (Stage::Stopping, _) => paragraph("hint", "Stopping after this batch…"),
        (Stage::Running, _) => button("", "Cancel the run", move || stage.set(Stage::Stopping)),
        _ if is_finished.get() => match standing.reply().map(|standing| (standing.unusable, standing.total)) {
            Some((0, _)) | None => paragraph("", "The run is finished."),
            Some((unusable, total)) => paragraph(
                "note warning",
                format!(
                    "Everything was asked, but {unusable} of the {total} answers give no strength, and are missing."
                ),
            ),
        },
        (_, Some(provider)) => {
            let verb = match (name.get(), study.get_value()) {
                (Some(_), _) => "Resume the run",
                (None, StudyId::Paper) => "Run the paper",
                (None, _) => "Start the run",
            };
            let place = if provider == Provider::Relay { "through the relay" } else { "in this browser" };
            button("primary", format!("{verb} {place}"), move || start(provider))
        }
        (_, None) => match app.browser_models.find(&model.get_value()) {
            Some(offered) => model_button(offered),
            None => paragraph("", "Nothing here can run this model on this data. The sesamoid program can."),
        },
    };
    let delay = move || {
        let is_asking = stage.get() != Stage::Idle && provider.get() == Some(Provider::Relay);
        is_asking.then(|| relay_delay(&model.get_value()))
    };
    let is_sent = Memo::new(move |_| is_private.get() && provider.get() == Some(Provider::Relay));
    let leaving = move || {
        let address = is_sent.get().then(|| app.relay.address()).flatten()?;
        let note = format!(
            "Starting this run sends your arguments out of this browser, to the relay at {address} and any service behind it. \
             They stay in its cache. Ratings and participants are not sent."
        );
        Some(paragraph("note warning", &note))
    };
    let hint = move || {
        let more = match standing.reply()?.is_private && !is_sent.get() {
            true => " Your own data stays in this browser, unless a relay's operator allows it and you agree.",
            false if app.relay.model(&model.get_value())?.free => "",
            false => " Each argument is one paid request for whoever runs the relay.",
        };
        Some(more)
    };
    // The run that is being checked, or else the one that is being written.
    let doubts = Query::new(Meanwhile::Keep, move || {
        Some(Doubts { data: if let StudyId::Own(checked) = study.get_value() { checked } else { name.get()? } })
    });
    view! {
        <p class="hint">"A run takes a few minutes on a relay, and longer in a browser. It is saved here as it goes."{live(hint)}</p>
        {live(move || doubts.reply().map(|report| blocks(&report, None)))}
        {live(move || failure_of(*standing))}
        {live(leaving)}
        <div class="working">{live(bar)}{live(action)}</div>
        {live(delay)}
        {live(move || error.get().map(|cause| problem(format!("{cause} The answers so far are kept."), Vec::new())))}
        {live(move || name.get().map(|name| results(app, name, study.get_value())))}
    }
    .into_any()
}

/// The figures that fill in as a run goes.
fn results(app: App, name: String, study: StudyId) -> AnyView {
    let of = |view| View::of(view, ReasonerId::Own(name.clone()));
    let views = match study {
        StudyId::Paper => vec![of(ViewName::Figure1), of(ViewName::Figure2a)],
        StudyId::Own(data) if app.is_run(&data) => Vec::new(),
        StudyId::Own(data) => {
            vec![View::of(ViewName::Dataset, ReasonerId::Own(data)).against(ReasonerId::Own(name.clone()))]
        }
        study => vec![View { study: Some(study), ..of(ViewName::Study) }],
    };
    let report = link("", "Open its full report", Page::Figure(of(ViewName::Evaluation)).href());
    view! {
        <div class="actions">
            {button("", "Download the run", move || files::download_reply(app, Export { data: name.clone() }))}
            {report}
        </div>
        <div class="narrow">{views.into_iter().map(|view| view! { <ViewReport view=view /> }).collect_view()}</div>
    }
    .into_any()
}
