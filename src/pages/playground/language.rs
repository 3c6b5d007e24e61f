//! A language model's answer: recorded at once if there is one, and then live if anyone can give that.

use std::time::Duration;

use induction::{Answer, Argument, model_label};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::working::headline;
use super::{Play, Side, inside};
use crate::clients::language::{self, Answers, Provider, live_providers};
use crate::clients::relay::Connection;
use crate::components::controls::{button, link, live, paragraph, problem, progress};
use crate::components::model_button::{model_button, relay_progress};
use crate::route::Page;

const SLOW: Duration = Duration::from_secs(5);
const SLOW_HINT: &str = "The relay is slow to answer. The rest of the page works meanwhile.";

/// All that is known about one question. A new question gets a new one, so a late answer has nowhere to land.
#[derive(Clone, Copy)]
struct Asked {
    answers: RwSignal<Option<Answers>>,
    waiting_for: RwSignal<Option<Provider>>,
    is_slow: RwSignal<bool>,
    error: RwSignal<Option<String>>,
}

#[component]
pub fn LanguageResult(play: Play, side: Side) -> impl IntoView {
    let content = move || {
        side.language_strength.set(None);
        let model = play.model.get();
        side.argument.get().map_or_else(
            || headline("language", model_label(&model), String::new(), Signal::stored(None)),
            |argument| untrack(|| question(play, side, model.clone(), argument)),
        )
    };
    view! { <div class="result" data-reasoner="language">{live(content)}</div> }
}

fn question(play: Play, side: Side, model: String, argument: Argument) -> AnyView {
    let app = play.app;
    let (model, argument) = (StoredValue::new(model), StoredValue::new(argument));
    let asked = Asked {
        answers: RwSignal::new(None),
        waiting_for: RwSignal::new(Some(Provider::Recorded)),
        is_slow: RwSignal::new(false),
        error: RwSignal::new(None),
    };
    // A model that costs the relay's owner money is asked only on a click.
    let (is_approved, again) = (RwSignal::new(false), Trigger::new());
    let is_paid = Memo::new(move |_| app.relay.model(&model.get_value()).is_some_and(|listed| !listed.free));
    let providers = Memo::new(move |_| {
        let mut providers = live_providers(app, &model.get_value());
        providers.retain(|&provider| provider != Provider::Relay || !is_paid.get() || is_approved.get());
        providers
    });
    let has_storage = Memo::new(move |_| app.datasets.with(Option::is_some));
    Effect::new(move || {
        again.track();
        let (providers, model, argument) = (providers.get(), model.get_value(), argument.get_value());
        if has_storage.get() {
            spawn_local(ask_in_turn(play, asked, providers, model, argument));
        }
    });
    let score = Memo::new(move |_| {
        asked.answers.with(|found| {
            found.as_ref().and_then(|found| Some(found.answers.first()?.score(found.setup.prompt.reading())))
        })
    });
    let strength = Signal::derive(move || score.get()?.strength());
    Effect::new(move || side.language_strength.set(strength.get()));

    let name = model_label(model.get_value().trim_start_matches(workbench::protocol::OWN));
    let title = name.clone();
    let origin =
        Memo::new(move |_| asked.answers.with(|found| found.as_ref().map(Answers::provenance).unwrap_or_default()));
    let status = move || match (asked.waiting_for.get(), asked.error.get()) {
        (Some(Provider::Relay), _) => {
            let hint = move || asked.is_slow.get().then(|| paragraph("hint", SLOW_HINT));
            (live(move || relay_progress(&model.get_value())), live(hint)).into_any()
        }
        (Some(_), _) => asked.answers.with(Option::is_none).then(|| progress("Asking…".to_owned(), None)).into_any(),
        (None, Some(cause)) => problem(
            cause,
            vec![button("", "Try again", move || again.notify()), link("", "Relay settings", Page::Models.href())],
        ),
        (None, None) if is_paid.get() && !is_approved.get() => {
            button("", format!("Ask {name} through the relay"), move || is_approved.set(true))
        }
        (None, None) if asked.answers.with(Option::is_none) => no_answer(play, &name),
        (None, None) => ().into_any(),
    };
    let in_browser = app.browser_models.find(&model.get_value());
    let lacks_answer = Memo::new(move |_| {
        asked.answers.with(Option::is_none) && (asked.waiting_for.get().is_none() || asked.is_slow.get())
    });
    let has_answer = Memo::new(move |_| asked.answers.with(Option::is_some));
    view! {
        {live(move || headline("language", title.clone(), origin.get(), strength))}
        {live(move || asked.answers.with(|found| found.as_ref().and_then(|found| found.answers.first()).map(arithmetic)))}
        {live(move || score.get().and_then(|score| score.note()).map(|note| paragraph("note", format!("{}.", induction::capitalise(&note)))))}
        {live(status)}
        {live(move || in_browser.filter(|_| lacks_answer.get()).map(model_button))}
        <details hidden=move || !has_answer.get()>
            <summary>"The prompt that it saw"</summary>
            {live(move || asked.answers.with(|found| found.as_ref().map(|Answers { setup, .. }| view! {
                <pre class="prompt">{setup.exact_prompt(&setup.prompt.ask(&argument.get_value()))}</pre>
                <p class="hint">{format!("{}{}", setup.model, setup.revision.as_ref().map(|revision| format!(", revision {revision:.12}")).unwrap_or_default())}</p>
            })))}
            {live(move || in_browser.filter(|model| has_answer.get() && !model.is_running() && !app.in_class.get()).map(|model| {
                view! { <p class="hint">"Run the model here to edit this prompt and see its likeliest next words."</p>{model_button(model)} }
            }))}
        </details>
        {in_browser.map(|model| {
            let is_running = Memo::new(move |_| model.is_running());
            move || is_running.get().then(|| view! { <inside::Inside model=model argument=argument.get_value() /> })
        })}
    }
    .into_any()
}

/// Shows the recorded answer, and then tries each live provider until one answers.
async fn ask_in_turn(play: Play, asked: Asked, live: Vec<Provider>, model: String, argument: Argument) {
    let is_live = move || {
        asked
            .answers
            .try_with_untracked(|found| found.as_ref().is_some_and(|found| found.provider != Provider::Recorded))
    };
    for provider in [Provider::Recorded].into_iter().chain(live) {
        // `None` means that the visitor has moved on.
        if is_live() != Some(false) {
            break;
        }
        asked.waiting_for.set(Some(provider));
        if provider == Provider::Relay {
            set_timeout(
                move || {
                    asked.is_slow.try_set(true);
                },
                SLOW,
            );
        }
        match language::answer(play.app, provider, &model, std::slice::from_ref(&argument)).await {
            Ok(Some(found)) if is_live() == Some(false) => {
                asked.error.set(None);
                asked.answers.set(Some(found));
            }
            Ok(_) => {}
            Err(cause) => {
                asked.error.try_set(Some(cause));
            }
        }
    }
    asked.waiting_for.try_set(None);
}

fn no_answer(play: Play, name: &str) -> AnyView {
    match play.app.relay.connection.get() {
        Connection::Connecting => progress("Reaching the relay…".to_owned(), None),
        Connection::Failed(cause) => problem(format!("{name} has no recorded answer to this argument. {cause}"), vec![button("", "Try again", move || play.app.relay.connect())]),
        _ => view! { <p>{format!("{name} has no recorded answer to this argument, and no relay offers it. ")}{link("", "Connect a relay", Page::Models.href())}" for live answers."</p> }.into_any(),
    }
}

pub fn percent(log_p: f64) -> String {
    let share = 100.0 * log_p.exp();
    if share >= 0.1 { format!("{share:.1}%") } else { format!("{share:.4}%") }
}

pub fn arithmetic(answer: &Answer) -> AnyView {
    match answer {
        Answer::YesNo { log_p_yes, log_p_no } => {
            let (yes, no) = (percent(*log_p_yes), percent(*log_p_no));
            view! {
                <p class="hint">{format!("Its next word is Yes with probability {yes}, and No with {no}.")}</p>
                <p class="formula" data-log-p-yes=*log_p_yes data-log-p-no=*log_p_no>{format!("{yes} ÷ ({yes} + {no})")}</p>
            }
            .into_any()
        }
        Answer::Reply(text) => paragraph("hint", format!("It replied: {}", induction::limits::cut(text, 400))),
        Answer::LogProbability(_) => {
            paragraph("hint", "This is the log-probability of the conclusion's words, so nearer 0 is stronger.")
        }
        _ => ().into_any(),
    }
}
