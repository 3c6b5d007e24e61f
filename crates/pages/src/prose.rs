//! Fills in prose. `{name}` is a fact from the engine, and `{{name | detail | …}}` a part that the page supplies.

use anyhow::Context;
use html_escape::encode_text;

use crate::engine::Engine;

/// Gives the HTML for a part's name and details.
pub type Parts = fn(&mut Engine, &[&str]) -> anyhow::Result<String>;

pub fn fill(engine: &mut Engine, prose: &str, parts: Parts) -> anyhow::Result<String> {
    let (mut html, mut rest) = (String::new(), prose);
    while let Some((before, after)) = rest.split_once('{') {
        html += before;
        if let Some(after) = after.strip_prefix('{') {
            let (call, after) = after.split_once("}}").context("a part has no end")?;
            let words: Vec<&str> = call.split('|').map(str::trim).collect();
            html += &parts(engine, &words).with_context(|| format!("in the part {}", words[0]))?;
            rest = after;
        } else {
            let (name, after) = after.split_once('}').context("a fact has no end")?;
            html += &encode_text(engine.fact(name)?);
            rest = after;
        }
    }
    Ok(html + rest)
}
