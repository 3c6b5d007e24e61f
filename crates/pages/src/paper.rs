//! The paper as its claims, each with its figure and its published values beside ours.

use anyhow::{Context, bail};
use figures::{Cell, FILE_WIDTH, View, ViewName};
use html_escape::encode_text;
use induction::digits::rounded;
use sesamoid_site::route::{Page, Route};

use crate::engine::Engine;
use crate::figure_pages::folder_of;
use crate::frame::RealPage;
use crate::prose::fill;
use crate::still;

const TITLE: &str = "Human-like property induction is a challenge for large language models";
const AUTHORS: [&str; 4] = ["Han, Simon Jerome", "Ransom, Keith J.", "Perfors, Andrew", "Kemp, Charles"];
const PROCEEDINGS: &str = "Proceedings of the Annual Meeting of the Cognitive Science Society";
const ADDRESS: &str = "https://escholarship.org/uc/item/3w84q1s1";

pub fn page(engine: &mut Engine) -> anyhow::Result<RealPage> {
    let mut tags = vec![("citation_title", TITLE)];
    tags.extend(AUTHORS.map(|author| ("citation_author", author)));
    tags.extend([
        ("citation_publication_date", "2022"),
        ("citation_conference_title", PROCEEDINGS),
        ("citation_volume", "44"),
        ("citation_abstract_html_url", ADDRESS),
    ]);
    Ok(RealPage {
        folder: "paper/".to_owned(),
        link: "#/".to_owned(),
        title: TITLE.to_owned(),
        description: "An independent retelling of Han, Ransom, Perfors and Kemp (2022): each claim with its figure, and the published values beside ours.".to_owned(),
        tags,
        content: fill(engine, include_str!("../prose/paper.html"), part)?,
    })
}

fn part(engine: &mut Engine, words: &[&str]) -> anyhow::Result<String> {
    match words {
        ["table1"] => Ok(still::phenomena()),
        ["figure", link] => figure(engine, link, link),
        ["figure", link, island] => figure(engine, link, island),
        ["values", rows @ ..] => values(engine, rows),
        ["bibtex"] => Ok(format!(
            "@inproceedings{{han2022,\n  title = {{{TITLE}}},\n  author = {{{}}},\n  booktitle = {{{PROCEEDINGS}}},\n  \
             volume = {{44}},\n  year = {{2022}},\n  url = {{{ADDRESS}}}\n}}",
            AUTHORS.join(" and ")
        )),
        _ => bail!("the paper has no such part"),
    }
}

fn figure(engine: &mut Engine, link: &str, island: &str) -> anyhow::Result<String> {
    let Page::Figure(view) = Route::parse(link).0.page else { bail!("{link} is no figure's link") };
    let way_on = format!("<p class=\"own-page\"><a href=\"{}\">This figure's own page</a></p>", folder_of(view.name));
    Ok(still::figure(engine, &view, island, "")? + &way_on)
}

/// Each row is `LABEL = QUANTITY`, with the quantity as `sesamoid reproduce` names it.
fn values(engine: &mut Engine, rows: &[&str]) -> anyhow::Result<String> {
    let report = engine.draw(&View::new(ViewName::Reproduction), FILE_WIDTH)?;
    let all = report.tables().next().context("the reproduction is a table")?;
    let shown = |cell: &Cell, otherwise: &str| match cell {
        Cell::Number(value, _) => rounded(*value, 2),
        _ => otherwise.to_owned(),
    };
    let mut body = String::new();
    for row in rows {
        let (label, quantity) = row.split_once(" = ").context("a row has a label and a quantity")?;
        let found = all.rows.iter().find(|row| row.cells[1].to_string() == quantity);
        let cells = &found.with_context(|| format!("there is no quantity called {quantity}"))?.cells;
        body += &format!(
            "<tr><th scope=\"row\">{}</th><td class=\"number\">{}</td><td class=\"number\">{}</td></tr>",
            encode_text(label),
            shown(&cells[2], "not in it"),
            shown(&cells[3], "not rerun")
        );
    }
    Ok(format!(
        "<table class=\"values\"><thead><tr><td></td><th scope=\"col\" class=\"number\">The paper</th>\
         <th scope=\"col\" class=\"number\">Ours</th></tr></thead><tbody>{body}</tbody></table>"
    ))
}
