//! The confirmed replies: the figure, the code for a class, and the list of them.

use classroom::Answers;
use induction::Model;
use leptos::prelude::*;
use workbench::requests::Topic;

use super::session::Session;
use crate::components::controls::{button, focus_soon, live, settle};
use crate::components::report::report_on;
use crate::pages::lab::HandIn;
use crate::pages::state_of;
use crate::route::Page;

pub fn results(session: Session) -> AnyView {
    let replies = Memo::new(move |_| session.confirmed());
    let has_any = Memo::new(move |_| replies.with(|replies| !replies.is_empty()));
    live(move || has_any.get().then(|| untrack(|| section(session, replies))))
}

fn section(session: Session, replies: Memo<Vec<Answers>>) -> AnyView {
    let class = session.class;
    let settings = state_of(|page| if let Page::Chatbot(_, settings) = page { Some(settings) } else { None });
    let topic = move || {
        let setting = settings.get().map(|settings| settings.setting(Model::Scm.declaration().parameters));
        let replies = Some(replies.get()).filter(|replies| !replies.is_empty())?;
        Some(Topic::Chatbot { study: class.get_value().study, replies, setting })
    };
    let hand_in = move || {
        let answers = replies.get().into_iter().next().filter(|_| class.get_value().id != 0)?;
        Some(untrack(|| view! { <HandIn class=class.get_value() answers=answers /> }))
    };
    let again = move || {
        session.begin();
        focus_soon("#asking h2");
    };
    // A confirmed reply brings this up under the finger.
    let is_settling = RwSignal::new(false);
    Effect::new(move || replies.with(|_| settle(is_settling)));
    view! {
        <section class:settling=is_settling>
            <h2 id="chatbot-results" tabindex="-1">"What it said"</h2>
            {report_on(Signal::derive(topic), 480)}
            {live(hand_in)}
            <div class="actions" hidden=move || session.under_way().is_some()>
                {button("primary", "Ask again, or ask another chatbot", again)}
            </div>
            <h3>"Your replies"</h3>
            <ol class="stored replies">{live(move || replies.get().iter().rev().map(|reply| entry(session, reply)).collect_view())}</ol>
        </section>
    }
    .into_any()
}

fn entry(session: Session, reply: &Answers) -> AnyView {
    let (number, name) = (reply.student, reply.chatbot.clone().unwrap_or_default());
    let condition = session.condition_of(number).map(|condition| format!(" in “{condition}”"));
    // The newest code already stands above.
    let is_earlier = session.confirmed().first() != Some(reply);
    let code = session
        .class
        .with_value(|class| class.id != 0 && is_earlier)
        .then(|| view! { <p><code>{reply.to_string()}</code></p> });
    let reopen = move || {
        session.edit(number, |chat| chat.code = None);
        focus_soon("#asking h2");
    };
    let remove = move || {
        if window().confirm_with_message("Remove this reply from this browser?") == Ok(true) {
            session.chats.change(|chats| chats.retain(|chat| chat.number != number));
            if session.chats.value.with_untracked(Vec::is_empty) {
                session.begin();
            }
            focus_soon("#app h1");
        }
    };
    view! {
        <li>
            <p><b>{name}</b>" "<span class="origin">"pasted"</span>{condition}</p>
            {code}
            <div class="tools">
                {(!session.hands_in_at_once()).then(|| button("quiet", "Change how it was read", reopen))}
                {button("quiet", "Remove", remove)}
            </div>
        </li>
    }
    .into_any()
}
