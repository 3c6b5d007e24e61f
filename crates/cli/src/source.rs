//! What `--similarity` names: norms, a user's file, or a model's embeddings.

use std::path::{Path, PathBuf};

use anyhow::bail;
use import::corrections::{Purpose, Wanted};
use import::layout::{Options, Role, Shape};
use induction::everyday::Placement;
use induction::{Category, Metric, Norms, Origin};
use studies::Scale;
use studies::dataset::Content;
use workbench::ids::{SourceId, TableId};

use crate::session::Session;
use crate::{Usage, input, unused};

pub const SIMILARITIES: &str = "Similarities";
const FOR_A_TABLE: [&str; 5] =
    ["similarity-shape", "similarity-scale", "similarity-column", "similarity-sheet", "similarity-questions"];

#[derive(Debug, clap::Args)]
#[command(next_help_heading = SIMILARITIES)]
pub struct SourceFlags {
    /// leuven, leuven-features, osherson, everyday, a file, or an embedding model's hub id or folder [default: leuven; for eval, the study's own; for features, everyday]
    #[arg(long, value_name = "S")]
    similarity: Option<String>,
    /// leuven, osherson, or a file of items and classes [default: the source's own]
    #[arg(long, value_name = "T")]
    taxonomy: Option<String>,
    /// How vectors are compared: cosine, dot or distance
    #[arg(long, default_value_t)]
    metric: Metric,
    /// The class of a word that nobody rated, for everyday or an embedding model, such as quokka=mammal
    #[arg(long, value_name = "WORD=CLASS", value_parser = input::two_words)]
    class: Vec<(Category, Category)>,
    /// What a table holds, if the guess is wrong: similarities, distances, features or features-by-column
    #[arg(long, value_name = "SHAPE")]
    similarity_shape: Option<Shape>,
    /// The ends of a table's scale, least similar first, such as 1:20
    #[arg(long, value_name = "LOW:HIGH", allow_hyphen_values = true)]
    similarity_scale: Option<Scale>,
    /// Give a column of the similarities' table a role: "SimLex999=similarity", "legs=ignored", "id=feature"
    #[arg(long, value_name = "HEADER=ROLE", value_parser = input::header_and_purpose)]
    similarity_column: Vec<(String, Purpose)>,
    /// The sheet of a workbook that holds the similarities [default: the first that fits]
    #[arg(long, value_name = "NAME")]
    similarity_sheet: Option<String>,
    /// For a survey of similarities, a table that says what its columns ask: column, item_1 and item_2
    #[arg(long, value_name = "FILE")]
    similarity_questions: Option<PathBuf>,
    /// The sheet of a workbook that holds the taxonomy [default: the first that fits]
    #[arg(long, value_name = "NAME")]
    taxonomy_sheet: Option<String>,
    /// Take embeddings from this known service [default: --service, for a cognitive model]
    #[arg(long, value_name = "NAME")]
    similarity_service: Option<relay::ServiceName>,
    /// Take embeddings from the service at this address [default: --base-url, for a cognitive model]
    #[arg(long, value_name = "URL")]
    similarity_url: Option<relay::Secret>,
    /// The environment variable that holds that service's key [default: a known service's own]
    #[arg(long, value_name = "NAME")]
    similarity_key_variable: Option<String>,
}

impl SourceFlags {
    /// Whether the flags choose a source, as against leaving it to the study.
    pub fn is_named(&self) -> bool {
        self.similarity.is_some() || self.taxonomy.is_some()
    }

    /// The source for one of several models, given the one that was opened for them all.
    pub fn for_model(&self, model: induction::Model, opened: &SourceId) -> SourceId {
        match opened.table {
            TableId::Norms(usual) if self.similarity.is_none() => {
                SourceId { taxonomy: opened.taxonomy.clone(), ..SourceId::default_for(model, usual) }
            }
            _ => opened.clone(),
        }
    }

    /// The flag's value, as another command would need it.
    pub fn name(&self) -> &str {
        self.similarity.as_deref().unwrap_or(Norms::default().name())
    }

    /// `service` holds the flags of a service that no language model on this command line is using.
    pub fn open(
        &self,
        session: &mut Session,
        default: &TableId,
        service: Option<&relay::ModelFlags>,
    ) -> anyhow::Result<SourceId> {
        let name = &self.similarity.clone().unwrap_or_else(|| default.to_string());
        let taxonomy = self
            .taxonomy
            .as_deref()
            .map(|name| open_taxonomy(session, name, self.taxonomy_sheet.as_deref()))
            .transpose()?;
        if !matches!(taxonomy, Some(TableId::Own(_))) {
            unused::report(&["taxonomy-sheet"], "no file was given as the taxonomy");
        }
        let placed =
            |(word, class): &(Category, Category)| Placement::new(word.clone(), Some(class.clone()), Vec::new());
        session.workbench.placements = self.class.iter().map(placed).collect();
        let path = Path::new(name);
        let mut spec = service.map_or_else(|| relay::ModelSpec::new(name), |flags| flags.spec(name));
        spec.service = self.similarity_service.or(spec.service);
        spec.base_url = self.similarity_url.clone().or(spec.base_url);
        spec.key_variable = self.similarity_key_variable.clone().or(spec.key_variable);
        let table = if let Ok(table @ (TableId::Norms(_) | TableId::Everyday)) = name.parse() {
            if self.metric != Metric::default() {
                bail!(Usage(format!(
                    "--metric is for a file of features or an embedding model, and {table} is a fixed table"
                )));
            }
            unused::report(&FOR_A_TABLE, "they are for a file of similarities");
            table
        } else if name == "-" || (path.exists() && !path.join("config.json").exists()) {
            self.open_table(session, name)?
        } else if spec.is_service() || path.exists() || (name.contains('/') && !is_table_name(path)) {
            return self.open_embedding(session, spec, taxonomy);
        } else {
            bail!(Usage(format!(
                "\"{name}\" is no file, and no similarity source; choose leuven, leuven-features, osherson, everyday, or a model's \
                 full id such as sentence-transformers/all-MiniLM-L6-v2"
            )));
        };
        if !self.class.is_empty() && table != TableId::Everyday {
            bail!(Usage(
                "--class is for everyday or an embedding model; give a table its classes with --taxonomy".to_owned()
            ));
        }
        unused::report(
            &["similarity-service", "similarity-url", "similarity-key-variable"],
            "the similarities are not a model's",
        );
        Ok(SourceId { table, taxonomy })
    }

    /// The words of `--class`, for [`report_unnamed`] once those that an argument names are taken out.
    pub fn classed_words(&self) -> Vec<Category> {
        self.class.iter().map(|(word, _)| word.clone()).collect()
    }

    fn open_table(&self, session: &mut Session, name: &str) -> anyhow::Result<TableId> {
        let options = Options {
            shape: self.similarity_shape,
            scale: self.similarity_scale,
            metric: self.metric,
            ..Options::default()
        };
        let reading = input::Reading {
            wanted: Some(Wanted::Similarities),
            options,
            columns: &self.similarity_column,
            sheet: self.similarity_sheet.as_deref(),
            questions: self.similarity_questions.as_deref(),
        };
        let (dataset, layout) = input::read_dataset(Path::new(name), &reading)?;
        if dataset.similarities().is_none() {
            bail!(
                "{name} holds no similarities; expected a square table, item_1, item_2 and similarity, or items with features"
            );
        }
        match layout {
            None => unused::report(
                &["metric", FOR_A_TABLE[0], FOR_A_TABLE[1]],
                &format!("{name} holds finished similarities"),
            ),
            Some(layout) => {
                let has_vectors =
                    matches!(layout.shape, Shape::Features | Shape::FeaturesByColumn | Shape::FeatureList)
                        || (layout.shape == Shape::Records
                            && layout.scale.is_none()
                            && layout.columns.iter().all(|column| column.role != Role::Distance));
                if !has_vectors {
                    unused::report(&["metric"], &format!("{name} holds no features or embeddings"));
                }
                if layout.scale.is_none() {
                    unused::report(&["similarity-scale"], &format!("{name} holds no ratings of similarity"));
                }
            }
        }
        session.workbench.hold(name, dataset, Origin::Imported);
        Ok(TableId::Own(name.to_owned()))
    }

    fn open_embedding(
        &self,
        session: &mut Session,
        spec: relay::ModelSpec,
        taxonomy: Option<TableId>,
    ) -> anyhow::Result<SourceId> {
        let known = session.get(|workbench| {
            Ok(workbench.taxonomy(taxonomy.as_ref().unwrap_or(&TableId::Norms(Norms::Leuven)))?.clone())
        })?;
        for (word, class) in &self.class {
            if !known.classes().any(|known| known.name() == class.name()) {
                bail!(Usage(format!("the taxonomy has no class \"{class}\"")));
            }
            if known.items().any(|item| item == word) {
                say!("--class {word}={class} had no effect: the taxonomy already places it.");
            }
        }
        unused::report(&FOR_A_TABLE, "they are for a file of similarities");
        let name = spec.name.clone();
        session.open_embedder(spec, self.metric)?;
        Ok(SourceId { table: TableId::Live(name), taxonomy })
    }
}

/// The source to open for some models if none is named: the one that they agree on, or else `usual`.
pub fn default_for(models: &[induction::Model], usual: Norms) -> TableId {
    let mut defaults = models.iter().map(|&model| SourceId::default_for(model, usual).table);
    let first = defaults.next().filter(|first| defaults.all(|other| other == *first));
    first.unwrap_or(TableId::Norms(usual))
}

pub fn report_unnamed(classed_words: &[Category]) {
    for word in classed_words {
        say!("--class names \"{word}\", which is in no argument.");
    }
}

fn is_table_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["csv", "tsv", "txt", "xlsx", "zip", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn open_taxonomy(session: &mut Session, name: &str, sheet: Option<&str>) -> anyhow::Result<TableId> {
    if let Ok(norms) = name.parse::<Norms>() {
        return Ok(TableId::Norms(norms));
    }
    let reading = input::Reading { wanted: Some(Wanted::Taxonomy), sheet, ..Default::default() };
    let (dataset, _) = input::read_dataset(Path::new(name), &reading)?;
    if !matches!(dataset.content, Content::Taxonomy(_)) {
        bail!("{name} is not a taxonomy; it needs the columns item and class");
    }
    session.workbench.hold(name, dataset, Origin::Imported);
    Ok(TableId::Own(name.to_owned()))
}
