//! Figures and tables as plain HTML.

use anyhow::Context;
use figures::{Block, Figure, Target, View};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use induction::capitalise;
use sesamoid_site::route::Route;
use studies::bundled;
use studies::stimuli::VOTERS;

use crate::engine::Engine;

/// The room for a figure on a phone and on a wider screen. The styles show one of the two drawings.
const WIDTHS: [u32; 2] = [328, 814];

pub fn href(target: &Target) -> String {
    attribute(&Route::from(target).to_string()).into_owned()
}

pub fn drawn(engine: &mut Engine, view: &View, width: u32) -> anyhow::Result<Figure> {
    engine.draw(view, width)?.figures().next().cloned().with_context(|| format!("{} has no figure", view.name))
}

/// A figure that gives way to the app's `island` of that name. `tools` is the HTML under its caption.
pub fn figure(engine: &mut Engine, view: &View, island: &str, tools: &str) -> anyhow::Result<String> {
    let (narrow, wide) = (drawn(engine, view, WIDTHS[0])?, drawn(engine, view, WIDTHS[1])?);
    Ok(format!(
        "<div class=\"island wide\"><div class=\"report still\"><figure><figcaption>{}</figcaption>\
         <div class=\"for-phones\">{}</div><div class=\"for-screens\">{}</div><p class=\"finding\">{}</p>{tools}</figure></div>\
         <div data-island=\"{}\"></div></div>",
        encode_text(&wide.table.title),
        narrow.svg,
        wide.svg,
        encode_text(&wide.description),
        attribute(island)
    ))
}

/// A view that has only tables and words.
pub fn tables(engine: &mut Engine, view: &View) -> anyhow::Result<String> {
    let mut html = String::new();
    for block in engine.draw(view, WIDTHS[1])?.blocks {
        html += &match block {
            Block::Table(table) => format!(
                "<figure class=\"wide\" data-name=\"{}\">{}<div class=\"tools\"><a class=\"button quiet\" href=\"{}\">Download or copy</a></div></figure>",
                table.name,
                table.to_html(),
                href(&Target::View(view.clone()))
            ),
            other => other.to_html(),
        };
    }
    Ok(html)
}

/// Table 1, with each phenomenon in words and a way into the playground.
pub fn phenomena() -> String {
    let mut rows = String::new();
    for classic in bundled::table1() {
        let phenomenon = classic.phenomenon();
        let [stronger, weaker] = classic.pair.arguments().map(|argument| capitalise(&argument.in_words()));
        rows += &format!(
            "<li><div><a href=\"{}\">{}</a><p>{}</p></div>\
             <div><p><small>Stronger</small>{stronger}</p><p><small>Weaker</small>{weaker}</p></div>\
             <p class=\"votes\"><span class=\"bar people\" style=\"--share:{}\"></span>{} of {VOTERS}</p></li>",
            href(&Target::Classic(phenomenon, figures::Shown::default())),
            phenomenon.title(),
            phenomenon.explanation(),
            classic.share(),
            classic.votes
        );
    }
    format!(
        "<figure class=\"wide\" data-name=\"table1\"><figcaption>Table 1. Eleven phenomena, and how many people chose the \
         stronger argument (published)</figcaption><ol class=\"phenomena\">{rows}</ol></figure>"
    )
}
