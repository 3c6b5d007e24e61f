//! A language model's answer: recorded at once if there is one, and then live if anyone can give that.

use std::time::Duration;

use induction::digits::significant;
use induction::protocol::relay::Role;
use induction::{Answer, Argument, Origin, Reading, model_label};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::ids::{LanguageId, ReasonerId};
use workbench::protocol::Answered;
use workbench::requests::{ListChoices, NearestRecorded, RecordedAnswer};

use super::working::headline;
use super::{Play, Side, consent, inside};
use crate::clients::language::{self, IfRefused, Provider};
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::controls::{button, link, live, paragraph, progress, sentence};
use crate::components::model_button::model_button;
use crate::components::relay_status::{relay_problem, relay_progress, unreached};
use crate::components::report::failure_of;
use crate::route::{Draft, Page, Task};

const SLOW: Duration = Duration::from_secs(5);
const SLOW_HINT: &str = "The relay is slow to answer. The rest of the page works meanwhile.";

/// All that is known about one question. A new question gets a new one, so a late answer has nowhere to land.
#[derive(Clone, Copy)]
struct Asked {
    live_answer: RwSignal<Option<(Provider, Answered)>>,
    waiting_for: RwSignal<Option<Provider>>,
    is_slow: RwSignal<bool>,
    error: RwSignal<Option<String>>,
}

fn name_of(model: &LanguageId) -> String {
    match model {
        LanguageId::Model(name) => model_label(name),
        LanguageId::Record(ReasonerId::Own(name) | ReasonerId::Recorded(name)) => name.clone(),
        LanguageId::Record(_) => "GPT-3".to_owned(),
    }
}

pub fn language_result(play: Play, side: Side) -> AnyView {
    let content = move || {
        side.language.set(None);
        match (play.model.get(), side.argument.get()) {
            (model, Some(argument)) => untrack(|| question(play, side, model, argument)),
            (model, None) => headline("language", name_of(&model), String::new(), Signal::stored(None)),
        }
    };
    view! { <div class="result" data-reasoner="language">{live(content)}</div> }.into_any()
}

fn question(play: Play, side: Side, id: LanguageId, argument: Argument) -> AnyView {
    let (app, name) = (play.app, StoredValue::new(name_of(&id)));
    let model = StoredValue::new(if let LanguageId::Model(name) = &id { name.clone() } else { String::new() });
    let (id, argument) = (StoredValue::new(id), StoredValue::new(argument));
    let recorded = Query::new(Meanwhile::Keep, move || {
        Some(RecordedAnswer { model: id.get_value(), argument: argument.get_value() })
    });
    let asked = Asked {
        live_answer: RwSignal::new(None),
        waiting_for: RwSignal::new(None),
        is_slow: RwSignal::new(false),
        error: RwSignal::new(None),
    };
    // A model that costs the relay's owner money is asked only on a click.
    let (is_approved, again) = (RwSignal::new(false), Trigger::new());
    let needs_approval =
        move || app.relay.model(&model.get_value()).is_some_and(|listed| !listed.free) && !is_approved.get();
    let providers = Memo::new(move |_| {
        let mut providers = consent::allowed_providers(play, &model.get_value());
        providers.retain(|&provider| provider != Provider::Relay || !needs_approval());
        providers
    });
    Effect::new(move || {
        again.track();
        app.relay.choice.track();
        spawn_local(ask_in_turn(play, asked, providers.get(), model.get_value(), argument.get_value()));
    });
    let answered =
        move || asked.live_answer.get().map(|(_, answered)| answered).or_else(|| (*recorded.reply()?).clone());
    let strength = Signal::derive(move || answered()?.score.strength());
    let title = move || answered().map_or_else(|| name.get_value(), |answered| answered.reasoner.name);
    Effect::new(move || side.language.set(strength.get().map(|strength| (title(), strength))));
    let origin = move || match asked.live_answer.get() {
        Some((Provider::Relay, _)) => "live, from the relay",
        Some((Provider::Browser, _)) => "live, in this browser",
        None => answered().map_or("", |answered| answered.reasoner.origin.name()),
    };

    let has_answer = Memo::new(move |_| answered().is_some());
    let has_no_record =
        Memo::new(move |_| !has_answer.get() && (recorded.reply().is_some() || recorded.failure().is_some()));
    let status = move || match (asked.waiting_for.get(), asked.error.get()) {
        (Some(Provider::Relay), _) => {
            let hint = move || asked.is_slow.get().then(|| paragraph("hint", SLOW_HINT));
            (live(move || relay_progress(&model.get_value())), live(hint)).into_any()
        }
        (None, Some(cause)) => {
            let settings = link("", "Relay settings", Page::Models(Task::default()).href());
            relay_problem(cause, vec![button("", "Try again", move || again.notify()), settings])
        }
        (None, None) if needs_approval() => {
            button("", format!("Ask {} through the relay", name.get_value()), move || is_approved.set(true))
        }
        (None, None) if has_no_record.get() => failure_of(*recorded)
            .unwrap_or_else(|| untrack(|| no_answer(play, side, id.get_value(), argument.get_value()))),
        _ => (!has_answer.get()).then(|| progress("Asking…".to_owned(), None)).into_any(),
    };
    let in_browser = app.browser_models.find(&model.get_value());
    let offers_download =
        Memo::new(move |_| has_no_record.get() && (asked.waiting_for.get().is_none() || asked.is_slow.get()));
    let is_running = Memo::new(move |_| in_browser.is_some_and(|model| model.is_running()));
    let prompt = move || {
        let (setup, _) = answered()?.raw?;
        let revision = setup.revision.as_ref().map(|revision| format!(", revision {revision:.12}")).unwrap_or_default();
        Some(view! {
            <pre class="prompt">{setup.exact_prompt(&setup.prompt.ask(&argument.get_value()))}</pre>
            <p class="hint">{format!("{}{revision}", setup.model)}</p>
        })
    };
    let offer_to_edit = move || {
        let model = in_browser.filter(|_| has_answer.get() && !is_running.get() && !app.in_class.get())?;
        Some((
            paragraph("hint", "Run the model here to edit this prompt and see its likeliest next words."),
            model_button(model),
        ))
    };
    let inside = move || {
        in_browser
            .filter(|_| is_running.get())
            .map(|model| view! { <inside::Inside model=model argument=argument.get_value() /> })
    };
    view! {
        {live(move || headline("language", title(), origin().to_owned(), strength))}
        <div class="details">
            {live(move || Some(arithmetic(&answered()?.raw?.1)))}
            {live(move || Some(paragraph("note", sentence(&answered()?.score.note()?))))}
            {live(status)}
            {live(move || consent::offer(play, &model.get_value()))}
            {live(move || in_browser.filter(|_| offers_download.get()).map(model_button))}
            <details hidden=move || answered().is_none_or(|answered| answered.raw.is_none())>
                <summary>"The prompt that it saw"</summary>
                {live(prompt)}
                {live(offer_to_edit)}
            </details>
            {live(inside)}
        </div>
    }
    .into_any()
}

/// Tries each live provider until one answers.
async fn ask_in_turn(play: Play, asked: Asked, providers: Vec<Provider>, model: String, argument: Argument) {
    // Once the visitor has moved on, the question's signals are gone.
    let is_wanted = move || asked.live_answer.try_with_untracked(Option::is_none) == Some(true);
    for provider in providers {
        if !is_wanted() {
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
        let alone = std::slice::from_ref(&argument);
        match language::answer(play.app, provider, &model, alone, IfRefused::Fail, &is_wanted).await {
            Ok((setup, mut answers)) if is_wanted() => {
                asked.error.set(None);
                asked
                    .live_answer
                    .set(answers.pop().map(|(_, answer)| (provider, Answered::new(setup, answer, Origin::Live))));
            }
            Ok(_) => {}
            Err(cause) => drop(asked.error.try_set(Some(cause))),
        }
    }
    asked.waiting_for.try_set(None);
}

/// Offers the nearest argument that does have a record, before anything is downloaded.
fn no_answer(play: Play, side: Side, model: LanguageId, argument: Argument) -> AnyView {
    let blank = if argument.property().is_some() { ", with a blank property" } else { "" };
    let (unframed, id) = (argument.clone().with_property(None).with_context(None), model.clone());
    let is_framed = unframed != argument;
    let unframed = Query::new(Meanwhile::Keep, move || {
        is_framed.then(|| RecordedAnswer { model: id.clone(), argument: unframed.clone() })
    });
    let as_blank = move || {
        let strength = significant((*unframed.reply()?).as_ref()?.score.strength()?);
        Some(paragraph("hint", format!("Asked about a blank \"property P\", with no cover story, it gave {strength}.")))
    };
    let (name, id, choices) =
        (name_of(&model), model.to_string(), Query::new(Meanwhile::Keep, || Some(ListChoices {})));
    let is_named = matches!(model, LanguageId::Model(_));
    let why = move || {
        let is_unlisted = choices.reply().is_some_and(|choices| choices.models.iter().all(|(listed, _)| *listed != id));
        match is_named && is_unlisted && !play.app.live_models(Role::Language).contains(&id) {
            true => format!("No model called \"{id}\" is offered here. Choose another in the settings."),
            false => format!("{name} has no recorded answer to this argument."),
        }
    };
    let nearest =
        Query::new(Meanwhile::Keep, move || Some(NearestRecorded { model: model.clone(), argument: argument.clone() }));
    let offer = move || {
        let nearest = (*nearest.reply()?).clone()?;
        let label = format!("Try the nearest one that it was asked: {}{blank}", nearest.in_words());
        Some(button("nearest", label, move || play.edit_draft(side.index, |draft| *draft = Draft::from(&nearest))))
    };
    (live(move || paragraph("", why())), live(as_blank), live(offer), live(unreached)).into_any()
}

/// Three digits, however small it is.
pub fn percent(log_p: f64) -> String {
    match 100.0 * log_p.exp() {
        share @ 10.0.. => format!("{share:.1}%"),
        share @ 1.0.. => format!("{share:.2}%"),
        share => format!("{}%", significant(share)),
    }
}

pub fn arithmetic(answer: &Answer) -> AnyView {
    match answer {
        Answer::YesNo { log_p_yes, log_p_no } => {
            let (yes, no) = (percent(*log_p_yes), percent(*log_p_no));
            let strength = answer.score(Reading::YesNo).strength().map(significant).unwrap_or_default();
            view! {
                <p class="hint">{format!("A language model. Asked this, its next word is Yes with probability {yes}, and No with {no}.")}</p>
                <p class="formula" data-log-p-yes=*log_p_yes data-log-p-no=*log_p_no>{format!("{yes} ÷ ({yes} + {no}) ≈ {strength}")}</p>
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
