//! Renders the manual's methods chapter for the Methods page, so that it is written once.

use std::{env, fs, path::Path};

use pulldown_cmark::{Options, Parser, html};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=docs/methods.md");
    let markdown = fs::read_to_string("docs/methods.md")?;
    let without_title = markdown.split_once('\n').map_or("", |(_, rest)| rest);
    let mut page = String::new();
    html::push_html(&mut page, Parser::new_ext(without_title, Options::ENABLE_TABLES));
    // What scrolls sideways on a phone must be reachable by keyboard.
    let page =
        page.replace("<table>", "<div class=\"scroll\" tabindex=\"0\"><table>").replace("</table>", "</table></div>");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("methods.html"), page)?)
}
