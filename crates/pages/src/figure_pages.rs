//! A page for each of the paper's figures and of the later ones, with its picture and its data as files.

use anyhow::Context;
use figures::{FILE_WIDTH, View, ViewName};
use html_escape::encode_text;
use sesamoid_site::route::Page;

use crate::engine::Engine;
use crate::frame::RealPage;
use crate::still;

pub struct FigurePage {
    pub name: ViewName,
    /// Where the paper's page discusses it.
    section: &'static str,
    /// For a reader who comes straight to it.
    lede: &'static str,
}

const fn listed(name: ViewName, section: &'static str, lede: &'static str) -> FigurePage {
    FigurePage { name, section, lede }
}

pub const ALL: [FigurePage; 10] = [
    listed(
        ViewName::Table1,
        "phenomena",
        "In 1990, people were asked which of two arguments is the stronger. Each pair shows one habit of thought.",
    ),
    listed(
        ViewName::Figure1,
        "figure1",
        "GPT-3 leans as people do where similarity decides, and not where the variety of the examples does.",
    ),
    listed(
        ViewName::Figure2a,
        "figure2a",
        "GPT-3 follows people on arguments about horses, and not on arguments about all mammals.",
    ),
    listed(
        ViewName::Figure2b,
        "hybrids",
        "Given GPT-3's own sense of which animals are alike, a simple formula follows people far better than GPT-3 does.",
    ),
    listed(
        ViewName::Figure2c,
        "figure2c",
        "GPT-3's sense of which things are alike agrees moderately with people's ratings.",
    ),
    listed(ViewName::Figure3, "figure3", "From GPT to GPT-3, the fit to people does not grow steadily with size."),
    listed(
        ViewName::Violin,
        "violins",
        "One pair of arguments can go either way by luck of wording, so a model is given many.",
    ),
    listed(
        ViewName::Diversity,
        "since",
        "Later work: in 2024 GPT-4 preferred diverse evidence about a whole class, and a new group of people did not.",
    ),
    listed(
        ViewName::Sampling,
        "sampling",
        "Later work: one more example weakens an argument if people think that it was picked as a hint.",
    ),
    listed(
        ViewName::Crossing,
        "properties",
        "Other work: people carry anatomy over to relatives, and behaviour to animals that live alike.",
    ),
];

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|listed| listed.name.name()).collect()
}

pub fn folder_of(name: ViewName) -> String {
    format!("figures/{name}/")
}

impl FigurePage {
    /// Without its extension.
    pub fn file(&self) -> String {
        format!("{}{}", folder_of(self.name), self.name)
    }

    pub fn has_picture(&self) -> bool {
        self.name != ViewName::Table1
    }

    pub fn downloads(&self, engine: &mut Engine) -> anyhow::Result<Vec<(String, String)>> {
        let report = engine.draw(&View::new(self.name), FILE_WIDTH)?;
        let table = report.tables().next().context("a figure has data")?;
        let mut files = vec![(format!("{}.csv", self.file()), table.to_csv_file())];
        files.extend(report.figures().next().map(|figure| (format!("{}.svg", self.file()), figure.file())));
        Ok(files)
    }

    fn download_link(&self, format: &str) -> String {
        format!("<a class=\"button quiet\" href=\"{}.{}\" download>{format}</a>", self.file(), format.to_lowercase())
    }

    pub fn page(&self, engine: &mut Engine) -> anyhow::Result<RealPage> {
        let view = View::new(self.name);
        let figure = if self.has_picture() {
            let tools = format!(
                "<div class=\"tools\">{}{}</div><details><summary>The data</summary>{}</details>",
                self.download_link("SVG"),
                self.download_link("CSV"),
                still::drawn(engine, &view, FILE_WIDTH)?.table.to_html()
            );
            still::figure(engine, &view, "linked", &tools)?
        } else {
            format!("{}<div class=\"tools\">{}</div>", still::phenomena(), self.download_link("CSV"))
        };
        let content = format!(
            "<article class=\"page narrow\"><header><h1 tabindex=\"-1\">{}</h1><p class=\"lede\">{}</p></header>{figure}\
             <p class=\"context\"><a href=\"paper/#{}\">Read about it, in our retelling of Han et al. (2022)</a>.</p></article>",
            encode_text(view.heading()),
            encode_text(self.lede),
            self.section
        );
        Ok(RealPage {
            folder: folder_of(self.name),
            title: view.heading().to_owned(),
            description: self.lede.to_owned(),
            link: Page::Figure(view).href(),
            content,
            ..RealPage::default()
        })
    }
}
