//! A class's name and settings, and the link that carries them to students.

use classroom::class::Settings;
use leptos::prelude::*;

use super::class_list::name_field;
use super::collecting::collecting;
use super::in_step::InStep;
use super::open_class::OpenClass;
use super::qr::qr_code;
use crate::address::{is_loopback, site_addresses};
use crate::app::app;
use crate::clients::storage;
use crate::components::controls::{
    Checkbox, CopyButton, Select, button, focus_soon, link, live, problem, sentence, settle,
};
use crate::prefill;
use crate::route::{Class, Page, checked_form};

fn typed_form(typed: &str) -> Result<Option<String>, String> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let address = checked_form(&prefill::with_place(typed.trim()))?;
    match web_sys::Url::new(&address).map(|url| url.hostname()) {
        Ok(host) if host.trim_matches('.').contains(['.', ':']) || host == "localhost" => Ok(Some(address)),
        _ => Err("a form's address names a site, as in https://forms.example.edu/lab".to_owned()),
    }
}

/// Whether a new class takes the name and the codes that were entered before there was a link.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Begin {
    WithWhatIsHere,
    Afresh,
}

/// `is_settling` lets no second tap through to the new class's buttons.
pub fn class_link(open: OpenClass, in_step: InStep, arrivals: Memo<String>, is_settling: RwSignal<bool>) -> AnyView {
    let (app, has_link) = (app(), open.number() != 0);
    let form = Memo::new(move |_| open.settings().form.unwrap_or_default());
    let form_error = RwSignal::new(None::<String>);
    Effect::watch(move || form.get(), move |_, _, _| form_error.set(None), false);
    let set_form = move |event| {
        let form = typed_form(&event_target_value(&event));
        form_error.set(form.clone().err());
        form.into_iter().for_each(|form| open.set(|settings| settings.form = form));
    };
    let is_form_bad = move || form_error.with(Option::is_some);
    let make_class = move |begin: Begin| {
        if is_settling.get_untracked() {
            return;
        }
        settle(is_settling);
        let Settings { name, ranking, form, .. } = untrack(|| open.settings());
        let name = if begin == Begin::Afresh { String::new() } else { name };
        let mut made = Class::default();
        open.classes.change(|classes| {
            let settings = Settings { name, ranking, form, ..Settings::default() };
            let id = classes.begin(open.id.get_value().study, settings, storage::random_number);
            if begin == Begin::WithWhatIsHere {
                classes.move_unlinked_to(&id, &open.experiment.read_value());
            }
            made = classes.get(&id).map(Class::of).unwrap_or_default();
        });
        storage::ask_to_persist();
        app.go(Page::Teacher(Class { is_checked: false, ..made }));
        focus_soon(".link-card .primary");
    };
    let has_no_codes = move || open.class.with(|class| class.roll().size() == 0);
    let offer = move || {
        view! {
            <div class="actions">
                <button type="button" class="primary" disabled=is_form_bad on:click=move |_| make_class(Begin::WithWhatIsHere)>"Make a class link"</button>
                <button type="button" class="quiet" hidden=has_no_codes disabled=is_form_bad on:click=move |_| make_class(Begin::Afresh)>"New class, without the codes below"</button>
            </div>
        }
        .into_any()
    };
    let card = move || {
        let new_class = button("quiet", "New class", move || make_class(Begin::Afresh));
        view! { {collecting(open, in_step)}<div class="card link-card" hidden=is_form_bad>{students_link(open, arrivals, new_class)}</div> }.into_any()
    };
    let form_hint = move || match prefill::filled(&form.get(), "") {
        Some(_) => format!("Each student's code will be filled in where this says {}.", prefill::PLACE),
        None => format!(
            "To have each code filled in, paste the form's pre-filled link, with {} as the answer.",
            prefill::PLACE
        ),
    };
    let refusal = move |cause: String| format!("{} Correct it or clear it to get the link.", sentence(&cause));
    view! {
        <h2>"1. Share a class link"</h2>
        {name_field("The class's name, which students do not see (optional)", open.class, move |name| open.set(|settings| settings.name = name))}
        <label class="field"><span>"Your form's address, where students will hand in their codes (optional)"</span>
            <input type="text" inputmode="url" placeholder="https://…" aria-invalid=move || is_form_bad().to_string() prop:value=form on:change=set_form />
        </label>
        {live(move || form_error.get().map(|cause| problem(refusal(cause), Vec::new())))}
        <p class="hint form-hint">{live(form_hint)}</p>
        {open.id.get_value().study.is_none().then(|| view! {
            <Checkbox label="Add a two-minute ranking task, to fit the SCM's α" checked=Signal::derive(move || open.settings().ranking) on_change=move |on| open.set(|settings| settings.ranking = on) />
        })}
        {if has_link { card() } else { offer() }}
    }
    .into_any()
}

fn students_link(open: OpenClass, arrivals: Memo<String>, new_class: AnyView) -> AnyView {
    let sites = site_addresses();
    let site = RwSignal::new(sites[0].clone());
    let class = Memo::new(move |_| open.link());
    let address = Signal::derive(move || class.with(|class| class.address_for_students(&site.get())));
    let trial = move || Page::Lab(Class { is_trial: true, ..class.get() }).href();
    let is_out_of_reach = move || {
        let relay = class.get().inbox.and_then(|inbox| inbox.relay);
        is_loopback(&site.get()) || relay.is_some_and(|relay| is_loopback(&relay))
    };
    let advice = || {
        view! {
            <p class="note warning">"Only this computer can use this link. For phones on its network, start the site with:"<br /><code>"sesamoid serve --host 0.0.0.0 --classes"</code></p>
        }
    };
    let networks: Vec<(String, String)> = sites.into_iter().map(|site| (site.clone(), site)).collect();
    view! {
        <p><code class="class-link">{address}</code></p>
        {live(move || is_out_of_reach().then(advice))}
        {(networks.len() > 1).then(|| view! {
            <Select label="This computer's address on the students' network" options=networks value=site on_change=move |chosen| site.set(chosen) />
        })}
        <div class="actions">
            {qr_code(address, arrivals)}
            <CopyButton class="" label="Copy link" text=address />
            {live(move || link("button", "Try it", trial()))}
            {new_class}
        </div>
    }
    .into_any()
}
