//! A class's pooled results. Their report depends on nothing but their link, and leaves nothing in the browser unasked.

use classroom::{ClassResults, Experiment, LinkError, unpack};
use figures::{View, ViewName};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::ids::{ReasonerId, StudyId};
use workbench::protocol::ClassFile;
use workbench::requests::{ClassData, ExportClass, Topic};

use super::wording::unusable;
use crate::app::{App, app};
use crate::clients::files;
use crate::clients::workbench::ask;
use crate::components::controls::{button, link, live};
use crate::components::report::report_on;
use crate::pages::state_of;
use crate::route::{Page, Pooled};
use crate::table1::table1;

async fn keep_as_data(app: App, results: String) {
    match ask(ClassData { results }).await {
        Ok(datasets) => {
            let writer = app.datasets.writer().await;
            for saved in datasets {
                writer.add(saved.card, files::text_blob(&saved.stored, "application/json")).await;
            }
            app.go(Page::Data);
        }
        Err(cause) => app.notices.add(&cause),
    }
}

pub fn analysis(experiment: &Experiment, pooled: Signal<Option<Pooled>>) -> AnyView {
    let app = app();
    let results =
        Memo::new(move |_| pooled.get().map(|pooled| ClassResults::id(pooled.study.as_deref(), &pooled.codes)));
    let view = move || Some(View::of(ViewName::Dataset, ReasonerId::People(StudyId::Class(results.get()?))));
    let latest = move || results.get_untracked().unwrap_or_default();
    let export = move |label, file| {
        button("quiet", label, move || files::download_reply(app, ExportClass { results: latest(), file }))
    };
    let has_results = Memo::new(move |_| results.with(Option::is_some));
    let rates_similarities = experiment.design().rates_similarities;
    live(move || {
        has_results.get().then(|| {
            view! {
                <div class="tools exports">
                    {export("Download the tidy CSV", ClassFile::Answers)}
                    {rates_similarities.then(|| export("Download the similarities", ClassFile::Similarities))}
                    {live(move || view().map(|view| link("", "Change the analysis", Page::Figure(view).href())))}
                    {button("quiet", "Keep on the Data page", move || spawn_local(keep_as_data(app, latest())))}
                </div>
                {report_on(Signal::derive(move || view().map(Topic::View)), 420)}
            }
        })
    })
}

fn shared(pooled: Pooled) -> Result<AnyView, LinkError> {
    let experiment = Experiment::linked(pooled.study.as_deref(), table1())?;
    unpack(&pooled.codes)?;
    Ok(view! {
        <header>
            <h1 tabindex="-1">"A class's results"</h1>
            <p class="lede">"The study is “"{experiment.design().title.clone()}"”. Its words and its answers come from whoever shared this link, not from this site."</p>
        </header>
        {analysis(&experiment, Signal::stored(Some(pooled)))}
    }
    .into_any())
}

#[component]
pub fn ResultsPage() -> impl IntoView {
    let pooled = state_of(|page| if let Page::Results(pooled) = page { Some(pooled) } else { None });
    let page = move || {
        let pooled = pooled.get();
        untrack(|| shared(pooled).unwrap_or_else(|error| unusable(&error)))
    };
    view! { <article class="page narrow teacher">{live(page)}</article> }
}
