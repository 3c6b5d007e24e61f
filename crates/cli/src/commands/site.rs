//! `sesamoid site`: the static site that the program holds, with the user's own settings, data and studies.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use classroom::{DesignLink, Experiment};
use import::codebook::{Codebook, Role};
use import::{Waits, title_of};
use induction::names::squash;
use induction::prompt::public_name;
use induction::stored::{Stored, format_of};
use induction::{Origin, Representation, list_in_words};
use serde_json::Value;
use studies::Study;
use studies::dataset::{Content, Dataset};
use studies::design::Design;
use workbench::Listing;
use workbench::protocol::{Card, SITES_CARDS, sites_dataset};

use crate::embedded::Site;
use crate::{Usage, input, output};

/// A build's own folder is this and a digest of its content.
const BUILD_PREFIX: &str = "app-";
const SETTINGS: &str = "config.json";
const CATALOGUE: &str = "data/catalogue.json";

type Settings = serde_json::Map<String, Value>;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write: a new or empty one, or one that holds an earlier site
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The name in the header and the tab
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A relay's address, for live answers and for collecting a class's
    #[arg(long, value_name = "URL", value_parser = web_address)]
    relay: Option<String>,
    /// The address that the site will have, for its sitemap and for the preview image of shared links
    #[arg(long, value_name = "URL", value_parser = web_address)]
    url: Option<String>,
    /// Also publish this column of the tables, or with `participant` people's own ids; may be repeated
    #[arg(long, value_name = "COLUMN")]
    publish: Vec<String>,
    /// Runs, similarities, tables of data and studies to add. Each is known by its file's name. A folder's tables are one study
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// An address that the page's content security policy allows, with a slash at its end.
fn web_address(text: &str) -> anyhow::Result<String> {
    let rest = ["https://", "http://localhost:", "http://127.0.0.1:"].iter().find_map(|start| text.strip_prefix(start));
    let is_plain = |rest: &str| !rest.is_empty() && !rest.contains(|c: char| c.is_whitespace() || "\"<>?#".contains(c));
    ensure!(
        rest.is_some_and(is_plain),
        "give a whole address that starts with https://, unless it is on this computer"
    );
    Ok(format!("{}/", text.trim_end_matches('/')))
}

/// What goes in the build's folder, besides or in place of what it has.
#[derive(Default)]
struct Additions {
    files: BTreeMap<String, String>,
    cards: Vec<Card>,
    studies: Vec<(String, String)>,
    /// The columns that `--publish` names, and those of them that some file has.
    chosen: Vec<String>,
    found: Vec<String>,
}

impl Additions {
    /// Says how a link reaches what was added.
    fn add(&mut self, path: &Path) -> anyhow::Result<String> {
        if path.is_dir() {
            return self.add_data(path);
        }
        let (bytes, name) = (input::read_file(path)?, title_of(&path.to_string_lossy()));
        match format_of(&bytes).as_deref() {
            Some(Design::FORMAT) => {
                let design = Experiment::of(Design::from_file(&bytes)?)?.design().clone();
                Ok(format!(
                    "{}, and to take it #/lab?study={}",
                    self.add_study(&name, &design.study())?,
                    design.to_link()
                ))
            }
            Some(Study::FORMAT) => self.add_study(&name, &Study::from_json(&bytes)?),
            _ => self.add_data(path),
        }
    }

    fn add_study(&mut self, name: &str, study: &Study) -> anyhow::Result<String> {
        let words: Vec<&str> =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let id = words.join("-").to_lowercase();
        let path = format!("data/studies/{id}.json");
        let is_taken = ["", "2022", "lab"].contains(&id.as_str()) || crate::embedded::file(&path).is_ok();
        ensure!(
            !is_taken && self.files.insert(path, study.to_json()).is_none(),
            "the name \"{id}\" is not free; rename the file"
        );
        self.studies.push((id.clone(), study.title.clone()));
        Ok(format!("#/figure?name=study&study={id}"))
    }

    fn add_data(&mut self, path: &Path) -> anyhow::Result<String> {
        let codebook = Codebook { kept: self.chosen.clone(), ..Codebook::default() };
        let settle = "to settle a doubt, open the file on the Data page, and add what its Export JSON saves";
        let (findings, outcome) = input::interpret(&[path.to_owned()], &codebook)?;
        if let Some(doubt) = findings.iter().flat_map(|findings| findings.holding_up(Waits::Tests)).next() {
            bail!("{} ({settle})", doubt.question);
        }
        let imported = outcome?;
        imported.notes.iter().for_each(|note| say!("{}: {note}", path.display()));
        let mut chosen = self.chosen.clone();
        for column in
            findings.iter().flat_map(|findings| &findings.columns).filter(|column| column.role == Role::Participant)
        {
            if chosen.iter().any(|name| squash(name) == squash(&column.name)) {
                chosen.push("participant".to_owned());
                self.found.push(column.name.clone());
            }
        }
        let is_alone = imported.datasets.len() == 1;
        let mut names = Vec::new();
        for dataset in imported.datasets {
            let name = Card::free_name(
                &[],
                &if is_alone { title_of(&input::name_of(&[path.to_owned()])) } else { dataset.name.clone() },
            );
            ensure!(self.cards.iter().all(|known| known.name != name), "the name \"{name}\" is taken; rename the file");
            let dataset = self.published(dataset.renamed(&name), &chosen);
            let json = dataset.to_json();
            self.cards.push(Card::of(&dataset, Origin::Imported).stored_as(&json));
            self.files.insert(sites_dataset(self.cards.len() - 1), json);
            names.push(format!("own:{name}"));
        }
        Ok(format!("{}, on the Data page", names.join(" and ")))
    }

    /// What may be public of a dataset, which is said too.
    fn published(&mut self, Dataset { name, content }: Dataset, chosen: &[String]) -> Dataset {
        let mut details = Vec::new();
        let content = match content {
            Content::Observations(all) => {
                let public = all.for_publication(chosen);
                let kept: Vec<String> = public.factors().iter().map(|factor| factor.name.clone()).collect();
                let left: Vec<String> = all
                    .factors()
                    .iter()
                    .map(|factor| factor.name.clone())
                    .filter(|name| !kept.contains(name))
                    .collect();
                if let Some(trials) = public.trials.as_ref().filter(|trials| !trials.participants.is_empty()) {
                    let how = if chosen.iter().any(|name| squash(name) == "participant") {
                        "under their own ids"
                    } else {
                        "as numbers"
                    };
                    details.push(format!("{} people, {how}.", trials.participants.len()));
                    self.found.push("participant".to_owned());
                }
                details.extend((!kept.is_empty()).then(|| format!("Columns: {}.", list_in_words(&kept))));
                details.extend(
                    (!left.is_empty())
                        .then(|| format!("Left out, unless --publish names them: {}.", list_in_words(&left))),
                );
                self.found.extend(kept);
                Content::Observations(public)
            }
            Content::Run(run) => {
                details.push("Its prompt and the model's replies, without any address.".to_owned());
                Content::Run(Box::new(run.for_publication()))
            }
            Content::Representation(both) => {
                let model = public_name(&both.model).to_owned();
                let (leuven, osherson) = (both.leuven.renamed(&model), both.osherson.renamed(&model));
                Content::Representation(Box::new(Representation { model, leuven, osherson, ..*both }))
            }
            other => other,
        };
        let dataset = Dataset { name, content };
        say!("Now public, as own:{}: {}. {}", dataset.name, dataset.summary(), details.join(" "));
        dataset
    }

    fn into_files(mut self) -> anyhow::Result<BTreeMap<String, String>> {
        if !self.cards.is_empty() {
            self.files.insert(SITES_CARDS.to_owned(), serde_json::to_string(&self.cards)?);
        }
        if !self.studies.is_empty() {
            let mut listing = Listing::from_json(&crate::embedded::file(CATALOGUE).map_err(anyhow::Error::msg)?)?;
            listing.studies.append(&mut self.studies);
            self.files.insert(CATALOGUE.to_owned(), listing.to_json());
        }
        Ok(self.files)
    }
}

/// The build folders of the site that is there now. Any other folder with files in it is refused.
fn earlier_builds(out: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries: Vec<PathBuf> =
        std::fs::read_dir(out).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_build = |path: &&PathBuf| name(path).starts_with(BUILD_PREFIX) && path.join(CATALOGUE).is_file();
    let builds: Vec<PathBuf> = entries.iter().filter(is_build).cloned().collect();
    if builds.is_empty() && entries.iter().any(|path| !name(path).starts_with('.')) {
        bail!(Usage(format!("{} holds files that are no Sesamoid site; name a new folder", out.display())));
    }
    Ok(builds)
}

/// The settings that the folder has now, or else the program's, with those of the flags.
fn settings(args: &Args, built_in: &[u8]) -> anyhow::Result<Settings> {
    let path = args.out.join(SETTINGS);
    let earlier = std::fs::read(&path).ok();
    let mut settings: Settings =
        serde_json::from_slice(earlier.as_deref().unwrap_or(built_in)).with_context(|| path.display().to_string())?;
    for (key, value) in [("title", &args.title), ("relay", &args.relay), ("url", &args.url)] {
        settings.extend(value.as_deref().map(|value| (key.to_owned(), value.into())));
    }
    Ok(settings)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let built = Site::iter().find_map(|path| {
        Some(path.split_once('/').filter(|(folder, _)| folder.starts_with(BUILD_PREFIX))?.0.to_owned())
    });
    let built =
        built.context("this program was built without the site; take one from a release, or use ./run install")?;
    let (earlier, mut additions, mut links) =
        (earlier_builds(&args.out)?, Additions { chosen: args.publish.clone(), ..Additions::default() }, String::new());
    for path in &args.files {
        links += &format!(
            "{}: {}\n",
            path.display(),
            additions.add(path).with_context(|| format!("cannot add {}", path.display()))?
        );
    }
    if let Some(absent) =
        args.publish.iter().find(|name| additions.found.iter().all(|found| squash(found) != squash(name)))
    {
        bail!(Usage(format!("--publish names \"{absent}\", and no file has such a column")));
    }
    let added = additions.into_files()?;
    // Browsers keep a build's folder for good, so other content needs another name.
    let mut digest = DefaultHasher::new();
    (&built, &added).hash(&mut digest);
    let folder = if added.is_empty() { built.clone() } else { format!("{BUILD_PREFIX}{:012x}", digest.finish() >> 16) };

    let settings = settings(args, &Site::get(SETTINGS).context("the built site has no settings")?.data)?;
    let mut files: BTreeMap<String, Vec<u8>> = BTreeMap::new();
    for (path, file) in Site::iter().filter_map(|path| Some((path.clone(), Site::get(&path)?))) {
        let renamed = || String::from_utf8_lossy(&file.data).replace(&built, &folder);
        let bytes = match path.as_ref() {
            SETTINGS => (serde_json::to_string_pretty(&settings)? + "\n").into(),
            "sw.js" => kept_offline(&renamed(), added.keys()).into(),
            "sitemap.xml" => sitemap(&renamed(), &settings).into(),
            name if name.ends_with("index.html") => page(renamed(), &settings, added.contains_key(SITES_CARDS)).into(),
            _ => file.data.to_vec(),
        };
        files.insert(path.replacen(&built, &folder, 1), bytes);
    }
    files.extend(added.into_iter().map(|(path, text)| (format!("{folder}/{path}"), text.into())));
    // The build's folder sorts first, so a failure leaves each earlier page with all of its files.
    for (path, bytes) in files {
        output::write_file(&args.out.join(path), bytes)?;
    }
    for build in earlier.iter().filter(|build| !build.ends_with(&folder)) {
        std::fs::remove_dir_all(build).with_context(|| format!("cannot remove {}", build.display()))?;
    }
    say!("Wrote the site to {}. Put that folder on any static host.", args.out.display());
    output::print(&links)
}

fn setting<'a>(settings: &'a Settings, key: &str) -> Option<Cow<'a, str>> {
    settings.get(key)?.as_str().filter(|text| !text.is_empty()).map(html_escape::encode_quoted_attribute)
}

fn sitemap(xml: &str, settings: &Settings) -> String {
    xml.replace("<loc>./", &format!("<loc>{}", setting(settings, "url").unwrap_or("./".into())))
}

/// Sites that show a link's preview run no script, so the title and the image's address must be in the page itself.
fn page(mut html: String, settings: &Settings, has_data: bool) -> String {
    let url = setting(settings, "url").unwrap_or_default();
    html = html.replace("content=\"preview.png\"", &format!("content=\"{url}preview.png\""));
    if let Some(title) = setting(settings, "title") {
        html = html.replacen("<title>Sesamoid:", &format!("<title>{title}:"), 1);
        html = html.replacen("· Sesamoid</title>", &format!("· {title}</title>"), 1);
        html = html.replacen("og:title\" content=\"", &format!("og:title\" content=\"{title}: "), 1);
    }
    if has_data { html.replacen("<html ", "<html data-own-data ", 1) } else { html }
}

/// The service worker, with what was added among the files that it keeps from the first visit.
fn kept_offline<'a>(script: &str, added: impl Iterator<Item = &'a String>) -> String {
    const LIST: &str = "KEPT_FROM_THE_START = \"";
    let paths: String = added.filter(|path| *path != CATALOGUE).map(|path| format!("{path} ")).collect();
    script.replacen(LIST, &format!("{LIST}{paths}"), 1)
}

#[test]
fn a_folder_is_one_study() {
    let desk = tempfile::tempdir().unwrap();
    let folder = desk.path().join("sessions/");
    std::fs::create_dir(&folder).unwrap();
    for person in ["ann", "ben"] {
        let rows = format!("participant,premises,conclusion,rating\n{person},lion,tiger,7\n{person},bat,cow,1\n");
        std::fs::write(folder.join(format!("{person}.csv")), rows).unwrap();
    }
    let mut additions = Additions::default();
    assert_eq!(additions.add(&folder).unwrap(), "own:sessions, on the Data page");
    let dataset = Dataset::from_json(additions.files[&sites_dataset(0)].as_bytes()).unwrap();
    assert_eq!(dataset.summary(), "4 ratings of 2 arguments");
}
