//! The pages that can be read without scripts. Their words are in `prose/` and `docs/`, and every number and figure in
//! them comes from the workbench.

mod engine;
mod figure_pages;
mod frame;
mod front;
mod manual;
mod paper;
mod prose;
mod question_bank;
mod still;

use std::collections::BTreeMap;
use std::path::Path;

use self::engine::Engine;

/// Each file's text, by its path in the site. `frame` is `index.html`, and `public` the folder that holds `data/`.
pub fn files(frame: &str, public: &Path) -> anyhow::Result<BTreeMap<String, String>> {
    let (mut engine, mut files) = (Engine::open(public)?, BTreeMap::new());
    let mut pages = vec![
        front::page(&mut engine)?,
        paper::page(&mut engine)?,
        manual::methods(&mut engine)?,
        manual::teach(&mut engine)?,
    ];
    for listed in &figure_pages::ALL {
        pages.push(listed.page(&mut engine)?);
        files.extend(listed.downloads(&mut engine)?);
    }
    for page in &pages {
        files.insert(format!("{}index.html", page.folder), page.framed(frame, &figure_pages::names())?);
    }
    files.insert(question_bank::PATH.to_owned(), question_bank::moodle_xml()?);
    files.insert("sitemap.xml".to_owned(), frame::sitemap(&pages));
    Ok(files)
}
