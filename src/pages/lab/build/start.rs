//! What a new study can start from.

use classroom::DesignLink;
use induction::Phenomenon;
use leptos::prelude::*;
use leptos::task::spawn_local;
use studies::Task;
use studies::design::Design;
use web_sys::HtmlInputElement;
use workbench::ids::StudyId;
use workbench::protocol::{ImportCall, ImportPosted, Starter};
use workbench::requests::StartDesign;

use crate::app::app;
use crate::clients::workbench::ask;
use crate::clients::{files, importer, storage};
use crate::components::controls::{Select, button, heading, live, problem, sentence};
use crate::pages::lab::Kept;
use crate::pages::lab::wording::count_of;
use crate::route::{Building, Page};
use crate::saved::drafts::{Draft, Drafts, unused_name};

fn choice(title: String, about: &'static str, on_click: impl Fn() + 'static) -> AnyView {
    view! { <button type="button" class="option" on:click=move |_| on_click()><b>{title}</b><span class="hint">{about}</span></button> }.into_any()
}

fn open_drafts() -> Kept<Drafts> {
    let drafts = Kept::<Drafts>::open(Drafts::KEY.to_owned());
    let last = Kept::<String>::open(Drafts::OLD_KEY.to_owned()).value.get_untracked();
    if let Ok(design) = Design::from_link(&last)
        && drafts.value.with_untracked(|drafts| !drafts.has_adopted)
    {
        drafts.change(|drafts| {
            let id = drafts.holding(&last).map_or_else(storage::random_number, |draft| draft.id);
            drafts.keep(id, &last, design.id());
            drafts.has_adopted = true;
        });
    }
    drafts
}

pub fn start() -> AnyView {
    let (app, refusal) = (app(), RwSignal::new(None::<String>));
    let open = move |outcome: Result<(String, Vec<String>), String>| match outcome {
        // The visitor has gone on meanwhile.
        _ if refusal.is_disposed() => {}
        Ok((link, notes)) => {
            app.go(Page::Build(Building { study: Some(link), preview: None }));
            window().scroll_to_with_x_and_y(0.0, 0.0);
            notes.iter().for_each(|note| app.notify(note));
        }
        Err(cause) => refusal.set(Some(sentence(&cause))),
    };
    let from = move |starter: Starter| {
        spawn_local(async move { open(ask(StartDesign { starter }).await.map(|link| (link, Vec::new()))) })
    };
    let on_file = move |event: web_sys::Event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(file) = files::listed(input.files()).pop() else { return };
        input.set_value("");
        spawn_local(async move {
            let name = file.name();
            match importer::call(&ImportCall::Design(name.clone()), &[file.into()], &|_, _| {}).await {
                Ok((ImportPosted::Design(Ok(read)), _)) => open(Ok(read)),
                Ok((ImportPosted::Design(Err(cause)), _)) | Err(cause) => {
                    open(Err(format!("The file {name} was not read: {cause}")))
                }
                Ok(_) => {}
            }
        });
    };
    let drafts = open_drafts();
    let draft = move |(id, link, design): (u32, String, Design)| {
        let (title, count) = (design.title.clone(), design.conditions.iter().map(|one| one.items.len()).sum());
        let remove = move |_| {
            if window().confirm_with_message(&format!("Remove the draft “{}” from this browser?", design.title))
                == Ok(true)
            {
                drafts.change(|drafts| drafts.all.retain(|draft| draft.id != id));
            }
        };
        view! {
            <li>
                {button("", format!("Go on with “{title}”"), move || open(Ok((link.clone(), Vec::new()))))}
                <span class="hint">{count_of(count, "item")}</span>
                <button type="button" class="quiet" aria-label=format!("Remove “{title}”") on:click=remove>"Remove"</button>
            </li>
        }
    };
    let kept = move || {
        let read = |draft: &Draft| Some((draft.id, draft.study.clone(), Design::from_link(&draft.study).ok()?));
        drafts.value.with(|drafts| drafts.all.iter().rev().filter_map(read).collect::<Vec<_>>())
    };
    let listed = move || {
        let kept = Some(kept()).filter(|kept| !kept.is_empty())?;
        Some(
            view! { <h2>"Your drafts"</h2><ul class="drafts">{kept.into_iter().map(draft).collect_view()}</ul><h2>"A new study"</h2> },
        )
    };
    let blank = move || {
        let kept = untrack(kept);
        let title = unused_name("My study", |title| kept.iter().any(|(.., design)| design.title == title));
        open(Ok((Design::new(&title, Task::Rating, Vec::new()).to_link(), Vec::new())));
    };
    let study = move |name: &'static str| move || from(Starter::Study(StudyId::Bundled(name.to_owned())));
    let phenomenon = RwSignal::new(Phenomenon::DiversityGeneral);
    let phenomena: Vec<_> = Phenomenon::ALL.iter().map(|one| (one.to_string(), one.title().to_owned())).collect();
    view! {
        {heading("Build a study", "Write your own items, run them on classmates' phones, and test the models on the answers. Choose a start: you can change all of it.")}
        {live(listed)}
        <div class="options starters">
            {choice("From nothing".to_owned(), "Type your own arguments, about anything.", blank)}
            {choice("The classic lab".to_owned(), "Eleven choices between two arguments, one for each phenomenon.", move || from(Starter::Classic))}
            {choice("Diversity and sampling".to_owned(), "After Hayes and others (2019). Do varied examples count for more when someone chose them?", study("hayes-2019"))}
            {choice("Who chose the premise".to_owned(), "After Ransom and others (2016), shuffled and without their control. Can one more example weaken an argument?", study("ransom-2016"))}
            {choice("Anatomy and behaviour".to_owned(), "After Heit and Rubinstein (1994). Is a bat like a mouse or a sparrow, and does it depend on the property?", study("heit-1994"))}
        </div>
        <div class="inline">
            <Select label="Or new pairs that test" options=phenomena value=Signal::derive(move || phenomenon.get().to_string())
                on_change=move |name: String| name.parse().into_iter().for_each(|chosen| phenomenon.set(chosen)) />
            <button type="button" on:click=move |_| from(Starter::Phenomenon(phenomenon.get(), storage::random_number()))>"Generate"</button>
        </div>
        <div class="actions">
            <label class="button">"Open a study or a table"<input class="hidden" type="file" accept=".json,.csv,.tsv,.txt,.xlsx" on:change=on_file /></label>
            <span class="hint">"A table has the columns premises and conclusion, and may have condition, context and label."</span>
        </div>
        {live(move || refusal.get().map(|cause| problem(cause, Vec::new())))}
    }
    .into_any()
}
