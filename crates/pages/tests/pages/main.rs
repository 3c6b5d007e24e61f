//! The real pages, as they are written from the project's own `index.html` and data.

mod links;
mod question_bank;
mod words;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

const PUBLIC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../public");

static FILES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    // Trunk takes its own lines out.
    let lines = include_str!("../../../../index.html").lines().filter(|line| !line.contains("data-trunk"));
    sesamoid_pages::files(&lines.collect::<Vec<_>>().join("\n"), Path::new(PUBLIC)).expect("the pages are written")
});

/// Each text that stands between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).filter_map(|rest| Some(rest.split_once(end)?.0)).collect()
}

fn pages() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().filter_map(|(path, html)| Some((path.strip_suffix("index.html")?, html.as_str())))
}
