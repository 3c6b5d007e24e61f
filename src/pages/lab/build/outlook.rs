//! What to expect of a design, and the ways to try it, run it and keep it.

use leptos::prelude::*;
use workbench::requests::{DesignFile, Topic};

use super::running::Running;
use crate::address::{absolute, site_addresses};
use crate::app::app;
use crate::clients::{files, storage};
use crate::components::controls::{CopyButton, Select, button, live, options, paragraph};
use crate::components::report::report_on;
use crate::pages::lab::qr::{MAX_SCANNED_CHARS, too_long};
use crate::route::{Building, Class, Page};

const CLASS_SIZES: [&str; 10] = ["10", "15", "20", "30", "40", "60", "80", "120", "200", "300"];
/// What a class's number, its inbox and their check add to a study's link.
const CLASS_CHARS: usize = 43;

pub fn outlook(running: Running) -> AnyView {
    let editor = running.editor;
    let (app, link) = (app(), editor.link);
    let faults = Memo::new(move |_| editor.design.with(|design| design.faults()));
    let to_do = Memo::new(move |_| [faults.get(), editor.unused.get().into_values().collect()].concat());
    let is_ready = Memo::new(move |_| faults.with(Vec::is_empty));
    let is_held_back = move || !to_do.with(Vec::is_empty);
    let (students, effect_size) = (RwSignal::new("30".to_owned()), RwSignal::new("0.5".to_owned()));
    let plan = Signal::derive(move || {
        let (students, effect_size) = (students.get().parse().ok()?, effect_size.get().parse().ok()?);
        is_ready.get().then(|| Topic::Plan { study: link.get(), students, effect_size })
    });
    let sizes = options(CLASS_SIZES.map(|size| (size, size)));
    let effects = options([("0.2", "Small"), ("0.5", "Medium"), ("0.8", "Large")]);
    let alone = move || Class { study: Some(link.get()), ..Class::default() };
    let address = Signal::derive(move || running.class().address_for_students(&site_addresses()[0]));
    let fit = move || match absolute(&Page::Lab(alone()).href()).len() + CLASS_CHARS {
        chars @ ..=MAX_SCANNED_CHARS => paragraph(
            "hint",
            format!(
                "Its link fits a QR code, with {} characters to spare for a form's address.",
                MAX_SCANNED_CHARS - chars
            ),
        ),
        chars => paragraph("note warning", too_long(chars)),
    };
    let names = Memo::new(move |_| {
        editor.design.with(|design| design.conditions.iter().map(|one| one.name.clone()).collect::<Vec<_>>())
    });
    let previews = move || {
        let names = names.get();
        let one = |(number, name): (u32, &String)| {
            let label = if names.len() > 1 { format!("Preview “{name}”") } else { "Preview".to_owned() };
            let open = move |_| {
                app.go(Page::Build(Building { study: Some(link.get_untracked()), preview: Some(number) }));
                window().scroll_to_with_x_and_y(0.0, 0.0);
            };
            view! { <button type="button" disabled=move || !is_ready.get() on:click=open>{label}</button> }
        };
        (1..).zip(&names).map(one).collect_view()
    };
    let run = move |_| {
        let class = running.start();
        storage::ask_to_persist();
        app.go(Page::Teacher(class));
    };
    let has_items = Memo::new(move |_| editor.design.with(|design| design.arguments().next().is_some()));
    view! {
        <h2>"3. What to expect"</h2>
        <p class="hint" hidden=has_items>"Add some items, and the models' predictions will appear here."</p>
        {report_on(Signal::derive(move || has_items.get().then(|| Topic::Predictions(link.get()))), 0)}
        <div class="controls plan" hidden=move || !is_ready.get()>
            <Select label="People taking part" options=sizes value=students on_change=move |size| students.set(size) />
            <Select label="If the real effect is" options=effects value=effect_size on_change=move |size| effect_size.set(size) />
        </div>
        {report_on(plan, 0)}
        <h2>"4. Try it, and run it"</h2>
        <div class="to-do" role="status">
            {live(move || is_held_back().then(|| view! { <p>"Before it can run:"</p><ul>{to_do.get().into_iter().map(|fault| view! { <li>{fault}</li> }).collect_view()}</ul> }))}
        </div>
        <div class="actions">
            {live(previews)}
            <button type="button" class="primary" disabled=is_held_back on:click=run>"Run it with a class"</button>
        </div>
        {live(fit)}
        <div class="tools">
            {button("quiet", "Save as a file", move || files::download_reply(app, DesignFile { study: link.get_untracked() }))}
            <span hidden=is_held_back><CopyButton label="Copy a link for participants" text=address /></span>
            <a hidden=is_held_back href=move || Page::Chatbot(alone(), None).href()>"Ask a chatbot"</a>
        </div>
    }
    .into_any()
}
