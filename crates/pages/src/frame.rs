//! Puts a page inside `index.html`'s header and footer, with the tags that search engines and previews read.

use anyhow::ensure;
use html_escape::encode_double_quoted_attribute as attribute;

const SITE: &str = "Sesamoid";
const ABOUT: &str = "<!-- about -->";
const CONTENT: &str = "<!-- content -->";

#[derive(Default)]
pub struct RealPage {
    /// Empty for the front page. Any other ends in a slash.
    pub folder: String,
    /// The app's link for the same page.
    pub link: String,
    pub title: String,
    pub description: String,
    /// More tags, each a name and its content.
    pub tags: Vec<(&'static str, &'static str)>,
    pub content: String,
}

impl RealPage {
    /// `figures` names those that have a page, to which their plain links then lead.
    pub fn framed(&self, frame: &str, figures: &[&str]) -> anyhow::Result<String> {
        ensure!(frame.contains(ABOUT) && frame.contains(CONTENT), "index.html must hold {ABOUT} and {CONTENT}");
        let mut root = format!("<html data-figures=\"{}\" ", figures.join(" "));
        if !self.folder.is_empty() {
            root += &format!("data-folder=\"{}\" data-link=\"{}\" ", self.folder, attribute(&self.link));
        }
        Ok(frame.replacen("<html ", &root, 1).replacen(ABOUT, &self.about(), 1).replacen(CONTENT, &self.content, 1))
    }

    fn about(&self) -> String {
        let (title, description) = (attribute(&self.title), attribute(&self.description));
        let mut tags = match self.folder.matches('/').count() {
            0 => vec![format!("<title>{SITE}: {title}</title>")],
            // Every address in a page then starts from the top of the site, as it does in the app.
            depth => {
                vec![format!("<base href=\"{}\" />", "../".repeat(depth)), format!("<title>{title} · {SITE}</title>")]
            }
        };
        let preview = [("type", "website"), ("title", &title), ("description", &description), ("image", "preview.png")];
        for (property, content) in preview {
            tags.push(format!("<meta property=\"og:{property}\" content=\"{content}\" />"));
        }
        for (name, content) in
            [("description", &*description), ("twitter:card", "summary_large_image")].iter().chain(&self.tags)
        {
            tags.push(format!("<meta name=\"{name}\" content=\"{content}\" />"));
        }
        tags.join("\n    ")
    }
}

/// Each address starts with `./`, which gives way to the site's own address once that is known.
pub fn sitemap(pages: &[RealPage]) -> String {
    let mut xml =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n"
            .to_owned();
    for page in pages {
        xml += &format!("<url><loc>./{}</loc></url>\n", page.folder);
    }
    xml + "</urlset>\n"
}
