//! Open one's own arguments, ratings, similarities or runs.

mod columns;
mod doubts;
mod opened;
mod questions;
mod review;

use figures::{View, ViewName};
use induction::limits::{MAX_FILE_BYTES, MAX_ITEMS, MAX_PREMISES, MAX_ROWS, MAX_WORD_CHARS};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Blob, DragEvent, File, HtmlInputElement};
use workbench::ids::{Rival, SourceId, TableId};
use workbench::protocol::Use;
use workbench::requests::{Doubts, Export};

use self::opened::Opened;
use crate::address::asset;
use crate::app::{App, app};
use crate::clients::workbench::{Meanwhile, Query};
use crate::clients::{datasets, files, importer};
use crate::components::controls::{button, heading, link, live};
use crate::components::report::blocks;
use crate::route::{Page, Sandbox};

const TEMPLATES: [(&str, &str); 12] = [
    ("arguments", "Arguments"),
    ("judgements", "Mean ratings"),
    ("trials", "Ratings by participant"),
    ("conditions", "Ratings in two conditions"),
    ("survey", "A survey's export"),
    ("questions", "A survey's questions"),
    ("pairs", "Pairs"),
    ("similarities", "Similarities, square"),
    ("similarities-long", "Similarities, long"),
    ("features", "Features or embeddings"),
    ("taxonomy", "Taxonomy"),
    ("run", "Run"),
];

thread_local! {
    /// The files that wait to be accepted, the newest first. They belong to the tab, so that leaving the page loses nothing.
    static UNDER_REVIEW: (Owner, RwSignal<Vec<Opened>>) = {
        let tab = Owner::default();
        let batches = tab.with(|| RwSignal::new(Vec::new()));
        (tab, batches)
    };
}

fn named(files: Vec<File>) -> Vec<(String, Blob)> {
    files.into_iter().map(|file| (file.name(), file.into())).collect()
}

#[component]
pub fn DataPage() -> impl IntoView {
    let app = app();
    let batches = UNDER_REVIEW.with(|(_, batches)| *batches);
    let open = move |files: Vec<(String, Blob)>| {
        for earlier in batches.get_untracked() {
            files.iter().for_each(|(name, _)| earlier.discard_refusal_of(name));
        }
        if !files.is_empty() {
            let opened =
                UNDER_REVIEW.with(|(tab, _)| tab.with(|| Opened::new(app, batches.with_untracked(Vec::len), files)));
            batches.update(|batches| batches.insert(0, opened));
        }
    };
    on_cleanup(move || {
        if batches.get_untracked().iter().all(|opened| opened.reading.get_untracked().is_none()) {
            importer::cancel();
        }
    });
    let folder_input = NodeRef::<leptos::html::Input>::new();
    folder_input.on_load(|input| input.set_webkitdirectory(true));
    let pasted = RwSignal::new(String::new());
    let on_pick = move |event: web_sys::Event| {
        let input = event_target::<HtmlInputElement>(&event);
        open(named(files::listed(input.files())));
        // Otherwise picking the same file again, once corrected, would do nothing.
        input.set_value("");
    };
    let on_drop = move |event: DragEvent| {
        event.prevent_default();
        open(named(files::listed(event.data_transfer().and_then(|transfer| transfer.files()))));
    };
    let read_pasted =
        move || open(vec![("Pasted table".to_owned(), files::text_blob(&pasted.get_untracked(), "text/plain"))]);
    let template = |(file, label): (&str, &'static str)| {
        let name = format!("{file}.{}", if file == "run" { "json" } else { "csv" });
        view! { <li><a href=asset(&format!("templates/{name}")) download=name.clone()>{label}</a></li> }
    };
    let names = Memo::new(move |_| {
        let mut names: Vec<String> = app.cards().into_iter().map(|card| card.name).collect();
        names.sort();
        names
    });
    // Until storage has been read the line is unseen, but holds its place so that the page does not jump.
    let visibility = move || if app.datasets.cards.with(Option::is_some) { "inherit" } else { "hidden" };
    let nothing_yet = move || view! { <p class="empty" style:visibility=visibility>"Nothing yet. Open a file, or start from a template below."</p> };
    view! {
        <article class="page narrow data">
            {heading("Your own data", "Open arguments, ratings, a survey's export, similarities, features, a taxonomy or a run, and use them anywhere on this site. Your files stay in this browser.")}
            <div class="drop" on:dragover=|event| event.prevent_default() on:drop=on_drop>
                <p>"Drop CSV, TSV, xlsx, zip or run files here"</p>
                <div class="actions">
                    <label class="button primary">"Choose files"<input class="hidden" type="file" multiple on:change=on_pick /></label>
                    <label class="button">"Choose a folder"<input class="hidden" type="file" multiple node_ref=folder_input on:change=on_pick /></label>
                </div>
            </div>
            <details>
                <summary>"Or paste a table"</summary>
                <label class="field"><span>"Cells copied from a spreadsheet, or CSV"</span><textarea rows="6" spellcheck="false" bind:value=pasted></textarea></label>
                {button("", "Read it", read_pasted)}
            </details>
            <For each=move || batches.get() key=|opened| opened.number children=review::reviews />
            <h2 id="your-data" tabindex="-1">"In this browser"</h2>
            {live(move || app.cards().is_empty().then(nothing_yet))}
            // A row stays while its run grows, so that "Remove for good" stays under the finger.
            <ul class="stored">{live(move || names.get().into_iter().filter_map(|name| dataset(app, name)).collect_view())}</ul>
            <h2>"Templates"</h2>
            <ul class="templates">{TEMPLATES.map(template).collect_view()}</ul>
            <p class="hint">"The authors' own files open as they are: their ratings folders, feature table, figure data and 2024 ratings. Their two large files turn GPT-3's violins and Figures 2B and 2C from published into computed."</p>
            <p class="hint">{format!("Limits: {} MB and {} million rows in a file, {MAX_ITEMS} items in a table, {MAX_PREMISES} premises in an argument, {MAX_WORD_CHARS} characters in a name.", MAX_FILE_BYTES / 1_000_000, MAX_ROWS / 1_000_000)}</p>
        </article>
    }
}

/// The user's similarities, newest first and under their newest taxonomy, for a link to name beside the site's models.
fn own_similarities(app: App) -> Vec<Rival> {
    let mut cards = app.cards();
    cards.sort_by(|a, b| b.stamp.total_cmp(&a.stamp));
    let taxonomy = cards.iter().find(|card| card.used_as == Use::Taxonomy).map(|card| TableId::Own(card.name.clone()));
    let mut rivals = Vec::new();
    for card in cards.iter().filter(|card| matches!(card.used_as, Use::Similarities | Use::Representation)) {
        let table = TableId::Own(card.name.clone());
        if card.used_as == Use::Similarities && taxonomy.is_some() {
            rivals.push(Rival::On(SourceId { table: table.clone(), taxonomy: taxonomy.clone() }));
        }
        rivals.push(Rival::On(table.into()));
    }
    rivals.extend((!rivals.is_empty()).then_some(Rival::Site));
    rivals
}

fn dataset(app: App, name: String) -> Option<AnyView> {
    let current = move || app.cards().into_iter().find(|card| card.name == name);
    let card = untrack(&current)?;
    let table = TableId::Own(card.name.clone());
    let open = |label, view| link("button", label, Page::Figure(view).href());
    let figure = |label, name| open(label, View::of(name, card.reasoner()));
    let with_own_similarities = |label, name| {
        let view = View::of(name, card.reasoner());
        live(move || link("button", label, Page::Figure(View { models: own_similarities(app), ..view.clone() }).href()))
    };
    let of_source = |label, name| open(label, View::of_source(name, table.clone()));
    let playground = |source| {
        link("button", "Use in the playground", Page::Playground(Sandbox { source, ..Sandbox::of(&[]) }).href())
    };
    let uses = match card.used_as {
        Use::Arguments => vec![with_own_similarities("Score them", ViewName::Dataset)],
        Use::Judgements => {
            vec![
                with_own_similarities("Compare models", ViewName::Dataset),
                with_own_similarities("Explain these ratings", ViewName::Explanation),
            ]
        }
        Use::Pairs => vec![with_own_similarities("Test the phenomena", ViewName::Dataset)],
        Use::Similarities => vec![
            playground(table.clone().into()),
            of_source("Generate pairs", ViewName::Pairs),
            of_source("Compare with people's", ViewName::Figure2c),
        ],
        Use::Representation => {
            let models = vec![Rival::On(table.clone().into()), Rival::Site];
            vec![
                open("Figure 2B", View { models, ..View::new(ViewName::Figure2b) }),
                of_source("Figure 2C", ViewName::Figure2c),
            ]
        }
        Use::Taxonomy => {
            vec![playground(SourceId { taxonomy: Some(table.clone()), ..induction::Norms::Leuven.into() })]
        }
        Use::Run => vec![
            figure("See its figures", ViewName::Evaluation),
            with_own_similarities("Explain it", ViewName::Explanation),
            figure("2024 follow-up", ViewName::Study),
        ],
    };
    let (name, is_removing) = (StoredValue::new(card.name.clone()), RwSignal::new(false));
    let is_table = !matches!(card.used_as, Use::Run | Use::Representation);
    let whole = move || {
        if let Some((card, blob)) = datasets::all().into_iter().find(|(card, _)| card.name == name.get_value()) {
            files::download(app, &format!("{}.json", card.name), &blob);
        }
    };
    let is_run = card.used_as == Use::Run;
    let doubts = Query::new(Meanwhile::Keep, move || is_run.then(|| Doubts { data: name.get_value() }));
    let remove = move || {
        if datasets::is_the_sites(&name.get_value()) {
            return view! { <span class="hint">"Comes with this site"</span> }.into_any();
        }
        if !is_removing.get() {
            return button("quiet", "Remove", move || is_removing.set(true));
        }
        let confirm = button("", "Remove for good", move || {
            let name = name.get_value();
            spawn_local(async move { app.datasets.writer().await.remove(&name).await });
        });
        (confirm, button("quiet", "Keep", move || is_removing.set(false))).into_any()
    };
    let row = view! {
        <li>
            <p><b>{card.name.clone()}</b>" "<span class="hint">{live(move || current().map(|card| card.summary))}</span></p>
            {live(move || doubts.reply().map(|report| blocks(&report, None)))}
            <div class="actions">
                {uses}
                {button("quiet", if is_table { "Export CSV" } else { "Export" }, move || files::download_reply(app, Export { data: name.get_value() }))}
                {is_table.then(|| button("quiet", "Export JSON", whole))}
                {live(remove)}
            </div>
        </li>
    };
    Some(row.into_any())
}
