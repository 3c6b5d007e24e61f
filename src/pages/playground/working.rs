//! The cognitive models' strengths, with the numbers filled in.

use induction::models::{Match, MemberMatch, ScmWorking};
use leptos::prelude::*;
use workbench::protocol::{BayesWorking, Examined, Reply, Request};

use super::{Play, Side, trouble};
use crate::components::controls::{Select, button, live, paragraph, three_decimals};
use crate::components::figure::figure_view;

/// Three decimals, or as many as it takes to show two digits of a small probability.
fn with_digits(value: f64) -> String {
    if value > 0.0 && value < 0.01 {
        format!("{value:.*}", (1.0 - value.log10().floor()).min(12.0) as usize)
    } else {
        three_decimals(value)
    }
}

/// A reasoner's name, where its number came from, and the number.
pub fn headline(kind: &'static str, name: String, origin: String, strength: Signal<Option<f64>>) -> AnyView {
    view! {
        <div class="headline">
            <h3><span class=kind>{name}</span>" "<span class="origin">{origin}</span></h3>
            <b class=format!("strength {kind}")>{live(move || strength.get().map_or("–".to_owned(), with_digits))}</b>
            <span class=format!("bar {kind}") style=move || format!("--share:{}", strength.get().unwrap_or(0.0).clamp(0.0, 1.0))></span>
        </div>
    }
    .into_any()
}

fn similarity_in_words(matched: &Match) -> String {
    match &matched.members[..] {
        [MemberMatch { member, nearest, .. }] => format!("{member} against its nearest premise, {nearest}"),
        members => format!(
            "the mean, over {} {}, of each one's similarity to its nearest premise",
            members.len(),
            matched.category.plural()
        ),
    }
}

#[component]
pub fn ScmResult(play: Play, side: Side) -> impl IntoView {
    let strength = Signal::derive(move || side.scm_strength(play));
    let terms = move || {
        side.scm.get().map(|working| match &working {
            ScmWorking::Entailed => paragraph("", "The premises already include the conclusion, so it is certain."),
            ScmWorking::Terms { similarity, coverage } => {
                let values = [similarity.value, coverage.value].map(three_decimals);
                let [shown_similarity, shown_coverage] = values.clone();
                let sum = move || {
                    let alpha = play.alpha.get().value();
                    format!(
                        "{alpha:.2} × {} + {:.2} × {} = {}",
                        values[0],
                        1.0 - alpha,
                        values[1],
                        strength.get().map(three_decimals).unwrap_or_default()
                    )
                };
                let inert = (!working.depends_on_alpha()).then(|| {
                    paragraph(
                        "note",
                        "α has no effect here: the conclusion is the covering category, so the two terms are the same.",
                    )
                });
                view! {
                    <dl class="terms">
                        <dt>"Similarity "<b>{shown_similarity}</b></dt><dd>{similarity_in_words(similarity)}</dd>
                        <dt>"Coverage "<b>{shown_coverage}</b></dt><dd>{similarity_in_words(coverage)}</dd>
                    </dl>
                    <p class="formula">{live(sum)}</p>
                    {inert}
                }
                .into_any()
            }
        })
    };
    let remarks = move || {
        side.examined(|examined| Some(examined.remarks.iter().map(|remark| paragraph("note", remark)).collect_view()))
    };
    view! {
        <div class="result" data-reasoner="scm">
            {headline("cognitive", "Similarity-Coverage Model".to_owned(), "computed".to_owned(), strength)}
            {live(terms)}
            {live(remarks)}
            <trouble::WaysOut play=play side=side />
        </div>
    }
}

#[component]
pub fn NextPremise(play: Play, side: Side) -> impl IntoView {
    let query = play.query(move || {
        let argument = side.argument.get().filter(|_| side.scm.with(Option::is_some))?;
        Some(Request::NextPremise { setting: play.setting.get(), argument, alpha: play.alpha.get() })
    });
    let best = Memo::new(move |_| if let Reply::NextPremise(best) = &*query.reply()? { best.clone() } else { None });
    let add = move |_| {
        best.get_untracked().into_iter().for_each(|(word, _)| play.edit_draft(side.index, |draft| draft.toggle(word)))
    };
    view! {
        <button type="button" class="next-premise" hidden=move || best.with(Option::is_none) on:click=add>
            {live(move || best.get().map(|(word, strength)| format!("Add the best next premise: {} (to {})", word.plural(), three_decimals(strength))))}
        </button>
    }
}

fn model_row(name: &'static str, strength: Option<f64>, words: String) -> AnyView {
    view! {
        <div class="result" data-reasoner=name.to_lowercase()>
            {headline("cognitive", name.to_owned(), "computed".to_owned(), Signal::stored(strength))}
            <p class="hint">{if strength.is_some() { words } else { "It cannot score this argument with these similarities.".to_owned() }}</p>
        </div>
    }
    .into_any()
}

fn simpler_models(examined: &Examined) -> AnyView {
    let maxsim = match &examined.maxsim {
        Some((_, Some(matched))) => {
            format!("The SCM without coverage, as young children seem to reason: {}.", similarity_in_words(matched))
        }
        _ => "The premises already include the conclusion.".to_owned(),
    };
    let sumsim = examined.sumsim.as_ref().map(|matched| match matched.members.len() {
        1 => format!("The sum of each premise's similarity to {}, so it can pass 1.", matched.category),
        count => format!(
            "The mean, over {count} {}, of each one's summed similarity to the premises, so it can pass 1.",
            matched.category.plural()
        ),
    });
    let bayes = examined.bayes.as_ref().map(|BayesWorking { p_premises, p_premises_and_conclusion, .. }| {
        let [both, premises] = [*p_premises_and_conclusion, *p_premises].map(with_digits);
        let members = examined.sumsim.as_ref().map(|matched| matched.members.len()).filter(|&count| count > 1);
        let why_small = members.map(|count| format!(" It is small because all {count} must have the property.")).filter(|_| p_premises_and_conclusion / p_premises < 0.1);
        format!("The property arises and is lost by chance along a family tree. P(premises and conclusion) ÷ P(premises) = {both} ÷ {premises}.{}", why_small.unwrap_or_default())
    });
    view! {
        {model_row("MaxSim", examined.maxsim.as_ref().map(|(strength, _)| *strength), maxsim)}
        {model_row("SumSim", examined.sumsim.as_ref().map(|matched| matched.value), sumsim.unwrap_or_default())}
        {model_row("Bayes", examined.bayes.as_ref().map(|bayes| bayes.strength), bayes.unwrap_or_default())}
    }
    .into_any()
}

#[component]
pub fn OtherModels(play: Play, side: Side) -> impl IntoView {
    let shows_tree = RwSignal::new(false);
    let rates = ["0.1", "0.25", "0.5", "1", "2"].map(|rate| (rate.to_owned(), rate.to_owned())).to_vec();
    let set_rate = move |rate: String| play.edit(|sandbox| sandbox.lambda = rate.parse().unwrap_or_default());
    let has_tree = Memo::new(move |_| side.examined(|examined| examined.bayes.as_ref().map(drop)).is_some());
    view! {
        <div class="other-models">
            {live(move || side.examined(|examined| (examined.maxsim.is_some()).then(|| simpler_models(examined))))}
            <div hidden=move || !has_tree.get()>
                {button("quiet", "Show or hide the Bayesian model's tree", move || shows_tree.update(|shown| *shown = !*shown))}
                <div hidden=move || !shows_tree.get()>
                    <Select label="λ, how readily the property changes" options=rates value=Signal::derive(move || play.setting.get().lambda.to_string()) on_change=set_rate />
                    {live(move || shows_tree.get().then(|| side.examined(|examined| Some(figure_view(examined.bayes.as_ref()?.tree.clone(), Vec::new())))))}
                </div>
            </div>
        </div>
    }
}
