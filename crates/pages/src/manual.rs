//! Two chapters of the manual as pages, so that each is written once.

use anyhow::bail;
use figures::View;
use html_escape::encode_text;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use crate::engine::Engine;
use crate::frame::RealPage;
use crate::{figure_pages, prose, question_bank, still};

pub fn methods(engine: &mut Engine) -> anyhow::Result<RealPage> {
    let lede = "Where each number on this site comes from, how the models and the statistics are worked out, and whose work they rest on.";
    let tables: prose::Parts = |engine, words| still::tables(engine, &View::new(words[0].parse()?));
    page(engine, "methods", lede, include_str!("../../../docs/methods.md"), tables)
}

pub fn teach(engine: &mut Engine) -> anyhow::Result<RealPage> {
    let lede =
        "A two-week plan, an experiment for your students' phones, figures for slides, and a question bank for Moodle.";
    page(engine, "teach", lede, include_str!("../../../docs/teaching.md"), teachers_part)
}

fn teachers_part(_: &mut Engine, words: &[&str]) -> anyhow::Result<String> {
    let button =
        |class: &str, attributes: &str, label: &str| format!("<a class=\"button {class}\" {attributes}>{label}</a>");
    let buttons = match words {
        ["class-link"] => {
            button("primary", "href=\"#/lab/teacher\"", "Make a class link")
                + &button("", "href=\"#/lab\"", "Take the experiment yourself")
        }
        ["question-bank"] => {
            button("primary", &format!("href=\"{}\" download", question_bank::PATH), "Download the question bank")
        }
        ["slides"] => return Ok(slides()),
        _ => bail!("the teacher's page has no such part"),
    };
    Ok(format!("<div class=\"actions\">{buttons}</div>"))
}

fn slides() -> String {
    let mut items = String::new();
    for listed in figure_pages::ALL.iter().filter(|listed| listed.has_picture()) {
        items += &format!(
            "<li><a href=\"{}\">{}</a><a class=\"button\" href=\"{}.svg\" download aria-label=\"SVG of {1}\">SVG</a></li>",
            figure_pages::folder_of(listed.name),
            encode_text(View::new(listed.name).heading()),
            listed.file()
        );
    }
    format!("<ul class=\"slides\">{items}</ul>")
}

fn page(engine: &mut Engine, name: &str, lede: &str, chapter: &str, parts: prose::Parts) -> anyhow::Result<RealPage> {
    let (title, rest) = chapter.trim_start_matches("# ").split_once('\n').unwrap_or_default();
    let (mut contents, mut markdown) = (String::new(), String::new());
    for line in rest.lines() {
        if let Some(heading) = line.strip_prefix("## ") {
            let id = heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != ' ', "").replace(' ', "-");
            let link = format!("<a href=\"{name}/#{id}\">{heading}</a>");
            contents += &format!("<li>{link}</li>");
            markdown += &format!("<h2 id=\"{id}\">{link}</h2>");
        } else {
            markdown += line;
        }
        markdown.push('\n');
    }
    // A part stands in a comment, which a reader of the file does not see.
    let mut body = String::new();
    for (at, piece) in rendered(&markdown, name).split("<!-- ").enumerate() {
        let (part, text) = if at == 0 { ("", piece) } else { piece.split_once(" -->").unwrap_or_default() };
        body += &(prose::fill(engine, part, parts)? + text);
    }
    Ok(RealPage {
        folder: format!("{name}/"),
        link: format!("#/{name}"),
        title: title.to_owned(),
        description: lede.to_owned(),
        content: format!(
            "<article class=\"prose rendered\"><header><h1 tabindex=\"-1\">{title}</h1><p class=\"lede\">{lede}</p></header>\
             <nav class=\"contents\" aria-label=\"Contents\"><ol>{contents}</ol></nav>{body}</article>"
        ),
        ..RealPage::default()
    })
}

/// A link whose title is one of the site's pages leads there. One to a chapter that the site lacks keeps only its words.
fn rendered(markdown: &str, name: &str) -> String {
    let (mut events, mut is_in_link) = (Vec::new(), false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let written = |html: String| Event::InlineHtml(html.into());
        match event {
            Event::Start(Tag::Link { dest_url, title, .. }) => {
                let address = match dest_url.split_once(".md") {
                    _ if title.starts_with("#/") => encode_text(&title).into_owned(),
                    Some(("methods", anchor)) => format!("methods/{anchor}"),
                    Some(_) => continue,
                    None if dest_url.starts_with('#') => format!("{name}/{dest_url}"),
                    None => dest_url.to_string(),
                };
                is_in_link = true;
                events.push(written(format!("<a href=\"{address}\">")));
            }
            Event::End(TagEnd::Link) => {
                events.extend(std::mem::take(&mut is_in_link).then(|| written("</a>".to_owned())))
            }
            other => events.push(other),
        }
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    // What scrolls sideways on a phone must be reachable by keyboard.
    page.replace("<table>", "<div class=\"scroll\" tabindex=\"0\"><table>").replace("</table>", "</table></div>")
}
