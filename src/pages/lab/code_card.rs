//! A result code, and the class's ways to hand it in.

use classroom::Answers;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::outbox;
use crate::app::app;
use crate::clients::files;
use crate::components::controls::CopyButton;
use crate::prefill;
use crate::route::Class;

fn form_button(form: String, code: String) -> AnyView {
    let (app, filled) = (app(), prefill::filled(&form, &code));
    let host = web_sys::Url::new(&form).map(|url| url.host()).unwrap_or_default();
    let (label, hint) = match filled {
        Some(_) => ("Hand it in", format!("Opens {host} with your code filled in. Submit the form there.")),
        None => ("Copy code and open form", format!("Opens {host}")),
    };
    let is_needed = filled.is_none();
    let copy = move |_| {
        let copying = files::copy(&code);
        spawn_local(async move {
            if !copying.await && is_needed {
                app.notify("The browser would not copy your code. Select it and copy it by hand.");
            }
        });
    };
    view! { <a class="button primary" href=filled.unwrap_or(form) target="_blank" rel="noopener noreferrer" on:click=copy>{label}</a><span class="hint">{hint}</span> }
        .into_any()
}

/// Where the class has a relay, showing this sends the code.
#[component]
pub fn HandIn(
    class: Class,
    answers: Answers,
    /// The code that counts, if these answers are a second try.
    #[prop(optional_no_strip)]
    first_try: Option<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let code = answers.to_string();
    let purpose = match (&class.inbox, class.id) {
        (Some(_), _) => "Keep this code, in case your teacher asks for it.",
        (_, 0) => "If you are asked for your results, give this code.",
        _ => "Give this code to your teacher.",
    };
    let (counted, on_arrival) = match first_try {
        Some(first) => (first, "Your first answers are handed in, and those count. This second try is for you alone."),
        None => (code.clone(), "Handed in. There is nothing more to do."),
    };
    view! {
        <div class="card code-card">
            {class.inbox.map(|inbox| outbox::send(inbox, counted, on_arrival))}
            <p>{purpose}" It holds the answers and nothing about you."</p>
            <p><code class="result-code">{code.clone()}</code></p>
            <div class="actions">{class.form.map(|form| form_button(form, code.clone()))}<CopyButton class="" label="Copy code" text=code.clone() /></div>
            {children.map(|children| children())}
        </div>
    }
}
