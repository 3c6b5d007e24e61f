//! A student's code, and their answers beside everyone else's.

use classroom::{Answers, LabResult};
use induction::capitalise;
use leptos::prelude::*;
use studies::stimuli::VOTERS;
use workbench::default_run;
use workbench::ids::ReasonerId;
use workbench::requests::{Opinions, Topic};

use super::code_card::HandIn;
use super::sitting::Sitting;
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::controls::{button, link, live};
use crate::components::report::report_on;
use crate::route::{Page, Sandbox};
use crate::table1::table1;

pub fn results(sitting: Sitting, answers: Answers) -> AnyView {
    if sitting.previewed.is_some() {
        return view! { <h1 tabindex="-1">"That is the end"</h1><p>"Here a participant gets their code, and hands it in."</p> }.into_any();
    }
    let (class, result) = (sitting.class.get_value(), answers.lab_result());
    let earlier = sitting.run().map(|run| run.earlier_codes().to_vec()).unwrap_or_default();
    let first_try = earlier.first().cloned();
    let earlier = earlier
        .into_iter()
        .map(|code| view! { <p class="hint earlier-code">"Your earlier code: "<code>{code}</code></p> });
    let chatbot = Page::Chatbot(class.clone(), None).href();
    view! {
        <h1 tabindex="-1">{if result.is_some() { "You, 80 people and two models" } else { "Thank you" }}</h1>
        <HandIn class=class answers=answers first_try=first_try>
            {earlier.collect_view()}
            <p class="hint sharing">"Sharing this device?"{sitting.someone_else("quiet")}</p>
        </HandIn>
        {result.map(beside_others)}
        <div class="actions">
            {result.map(|_| link("button primary", "Read the paper", "paper/".to_owned()))}
            {link("button", "Ask your chatbot the same", chatbot)}
            {restart(sitting)}
        </div>
    }
    .into_any()
}

fn restart(sitting: Sitting) -> AnyView {
    let is_restarting = RwSignal::new(false);
    live(move || {
        if !is_restarting.get() {
            return button("quiet", "Start again", move || is_restarting.set(true));
        }
        view! {
            <div class="card restart">
                <p>"Who is starting? This code is kept either way. A class counts each person once, by the first code that they hand in."</p>
                <div class="actions">
                    {button("", "I am the same person", move || sitting.change(&|run| run.redo(&sitting.paper.read_value())))}
                    {sitting.someone_else("")}
                    {button("quiet", "Cancel", move || is_restarting.set(false))}
                </div>
            </div>
        }
        .into_any()
    })
}

fn beside_others(result: LabResult) -> AnyView {
    view! {
        <p>
            "Beside you are "<b class="people">"the people"</b>" of 1990, the "<b class="cognitive">"SCM"</b>
            " (a psychologists' formula for how people reason) and "<b class="language">"GPT-2"</b>" (a small language model)."
        </p>
        {report_on(Signal::stored(Some(Topic::Student(result))), 640)}
        <h2>"What each pair was testing"</h2>
        {explanations(result)}
        <p class="hint">"The SCM uses the Leuven features, with stand-ins for five animals that those lack. The playground shows them."</p>
    }
    .into_any()
}

fn explanations(result: LabResult) -> AnyView {
    let pairs = || table1().iter().map(|classic| classic.pair.clone()).collect();
    let models = Query::new(Meanwhile::Keep, move || {
        Some(Opinions {
            reasoners: vec![ReasonerId::Cognitive(induction::Model::Scm, None), default_run()],
            pairs: pairs(),
        })
    });
    let item = move |(row, classic): (usize, &'static studies::stimuli::ClassicPair)| {
        let chose_stronger = result.chose_stronger[row];
        let [chosen, other] = [!chose_stronger, chose_stronger]
            .map(|is_weaker| classic.pair.arguments()[usize::from(is_weaker)].in_words());
        let agreeing = if chose_stronger { classic.votes } else { VOTERS - classic.votes };
        let opinions = move || {
            let opinions = models.reply()?;
            let said = |opinion: &workbench::protocol::Opinion| {
                let name = if opinion.reasoner.kind == induction::Kind::Cognitive {
                    "The SCM".to_owned()
                } else {
                    opinion.reasoner.name.clone()
                };
                let agrees = (opinion.share? > 0.5) == chose_stronger;
                Some(
                    view! { " "<b class=opinion.reasoner.kind.name()>{name}</b>{if agrees { " agrees." } else { " prefers the other." }} },
                )
            };
            Some(opinions.iter().filter(|opinion| opinion.pair == classic.pair).filter_map(said).collect_view())
        };
        view! {
            <li>
                <h3>{link("", classic.phenomenon().title(), Page::Playground(Sandbox::classic(classic.phenomenon())).href())}</h3>
                <p>{classic.phenomenon().explanation()}</p>
                <p>"You chose "<b>{capitalise(&chosen)}</b>{format!(" over {other}. So did ")}<b class="people">{format!("{agreeing} of {VOTERS} people")}</b>"."{live(opinions)}</p>
            </li>
        }
    };
    view! { <ol class="explained">{table1().iter().enumerate().map(item).collect_view()}</ol> }.into_any()
}
