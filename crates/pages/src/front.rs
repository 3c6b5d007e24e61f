//! The front page's pictures. Each is a few bars, with their numbers folded away.

use anyhow::{Context, bail};
use figures::FILE_WIDTH;
use html_escape::encode_double_quoted_attribute as attribute;
use induction::digits::rounded;
use induction::{Argument, CognitiveModel, Kind, Norms, Phenomenon, Responses, Scorer};
use sesamoid_site::route::Sandbox;
use studies::analysis::ranking_fit;
use studies::{RankedSet, bundled};
use workbench::protocol::Examined;
use workbench::requests::Examine;

use crate::engine::Engine;
use crate::frame::RealPage;
use crate::prose::fill;

/// A reasoner cannot tell two arguments apart if their gap is under this share of its range over all the ranked ones.
const LEAST_GAP: f64 = 0.05;

pub fn page(engine: &mut Engine) -> anyhow::Result<RealPage> {
    Ok(RealPage {
        title: "Mice have sesamoid bones. Do possums?".to_owned(),
        description: "GPT-3 sees which animals are alike, but does not reason from varied evidence as people do. Play through Han et al. (2022) in five minutes.".to_owned(),
        content: fill(engine, include_str!("../prose/front.html"), part)?,
        ..RealPage::default()
    })
}

fn part(engine: &mut Engine, words: &[&str]) -> anyhow::Result<String> {
    match words {
        ["first-pair"] => first_pair(),
        ["coverage"] => coverage(),
        ["habits"] => habits(),
        ["hybrid"] => hybrid(),
        ["opening"] => opening(engine),
        _ => bail!("the front page has no such part"),
    }
}

/// The playground's first request and its reply, without the map, which is laid out for each screen.
fn opening(engine: &mut Engine) -> anyhow::Result<String> {
    let sandbox = Sandbox::default();
    let request = Examine { setting: sandbox.setting(&[]), argument: sandbox.drafts[0].argument()?, width: FILE_WIDTH };
    let reply = Examined { map: None, ..engine.ask(&request)? };
    Ok(format!("<data id=\"opening\" value=\"{}\"></data>", attribute(&serde_json::to_string(&(request, reply))?)))
}

struct Bar {
    label: &'static str,
    kind: Kind,
    value: f64,
}

struct Group {
    /// HTML that says what the bars show.
    heading: String,
    bars: Vec<Bar>,
}

/// A bar of `full` fills its row. `meaning` goes with the numbers.
fn picture(groups: &[Group], full: f64, meaning: &str) -> String {
    let mut rows = String::new();
    for Group { heading, bars } in groups {
        rows += &format!("<li><p>{heading}</p><div class=\"bars\">");
        for Bar { label, kind, value } in bars {
            rows += &format!(
                "<span>{label}</span><span class=\"bar {kind}\" style=\"--share:{:.3}\"></span><span class=\"value\">{}</span>",
                (value / full).max(0.0),
                rounded(*value, 2)
            );
        }
        rows += "</div></li>";
    }
    format!(
        "<figure class=\"gist\"><ul>{rows}</ul><details><summary>Numbers</summary><p class=\"hint\">{meaning}</p></details></figure>"
    )
}

/// Two of the ranked arguments, so that none of the lab's pairs is given away.
fn first_pair() -> anyhow::Result<String> {
    let pair = ["horse + cow + rhino", "horse + mouse + seal"].map(|premises| Argument::known(premises, "mammal"));
    let scm =
        Scorer::new(Norms::Osherson.similarities()).responses(CognitiveModel::default(), bundled::classic_arguments());
    let mut groups = Vec::new();
    for (name, prefers, responses) in [
        ("People", "prefer", bundled::people()),
        ("The SCM, a formula,", "prefers", scm),
        ("GPT-3", "prefers", bundled::gpt3()),
    ] {
        let kind = responses.reasoner.kind;
        let [a, b] = pair.each_ref().map(|argument| responses.strength(argument).context("the pair was ranked"));
        let (a, b) = (a?, b?);
        let verdict = match (b - a) / range_of(&responses) {
            gap if gap.abs() < LEAST_GAP => "cannot tell which is better".to_owned(),
            gap => format!("{prefers} {}", if gap > 0.0 { "the varied three" } else { "the similar three" }),
        };
        let bars = vec![Bar { label: "Similar", kind, value: a }, Bar { label: "Varied", kind, value: b }];
        groups.push(Group { heading: format!("<b class=\"{kind}\">{name}</b> {verdict}"), bars });
    }
    Ok(picture(&groups, 1.0, "Each argument's strength. A gap under a twentieth of a reasoner's range counts as none."))
}

fn range_of(responses: &Responses) -> f64 {
    let strengths = bundled::ranked(RankedSet::General).filter_map(|ranked| responses.strength(&ranked.argument));
    strengths.clone().fold(f64::MIN, f64::max) - strengths.fold(f64::MAX, f64::min)
}

fn coverage() -> anyhow::Result<String> {
    let scorer = Scorer::new(Norms::Leuven.similarities());
    let of = |premises| scorer.strength(CognitiveModel::default(), &Argument::known(premises, "mammal"));
    let mut bars = Vec::new();
    for (label, premises) in [("Tiger", "lion + tiger"), ("Hamster", "lion + hamster")] {
        bars.push(Bar { label, kind: Kind::Cognitive, value: of(premises)? - of("lion")? });
    }
    let longest = bars.iter().map(|bar| bar.value).fold(0.0, f64::max);
    let group = Group { heading: "What each adds to the lion".to_owned(), bars };
    Ok(picture(&[group], longest, "The gain in the SCM's coverage, from people's similarity ratings."))
}

fn habits() -> anyhow::Result<String> {
    let mut groups = Vec::new();
    for (phenomenon, habit, [stronger, weaker]) in [
        (Phenomenon::Similarity, "Likeness", ["Alike", "Unlike"]),
        (Phenomenon::Typicality, "Typicality", ["Typical", "Odd"]),
        (Phenomenon::DiversityGeneral, "Variety", ["Varied", "Similar"]),
    ] {
        let violin = bundled::published().figure1.iter().find(|violin| violin.phenomenon == phenomenon);
        let (median, kind) = (violin.context("Figure 1 has it")?.median, Kind::Language);
        let verdict = if median > 0.5 { "leans as people do" } else { "does not" };
        groups.push(Group {
            heading: format!("{habit}: <b class=\"language\">GPT-3</b> {verdict}"),
            bars: vec![Bar { label: stronger, kind, value: median }, Bar { label: weaker, kind, value: 1.0 - median }],
        });
    }
    Ok(picture(&groups, 0.75, "GPT-3's median preference, read off the paper's Figure 1."))
}

fn hybrid() -> anyhow::Result<String> {
    let mut groups = Vec::new();
    for (set, about) in [(RankedSet::Specific, "horses"), (RankedSet::General, "all mammals")] {
        let alone = ranking_fit(&bundled::gpt3(), set).pearson().context("GPT-3 has a fit")?.r;
        groups.push(Group {
            heading: format!(
                "About {about}, GPT-3 alone {}",
                if alone > 0.0 { "partly agrees with people" } else { "does not" }
            ),
            bars: vec![
                Bar { label: "GPT-3 alone", kind: Kind::Language, value: alone },
                Bar { label: "With the SCM", kind: Kind::Cognitive, value: bundled::published().figure2b.on(set) },
            ],
        });
    }
    Ok(picture(&groups, 1.0, "Correlations, from the paper's Figure 2."))
}
