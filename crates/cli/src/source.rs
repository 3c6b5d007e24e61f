//! What `--similarity` names: norms, a user's file, or a model's embeddings.

use std::path::Path;

use anyhow::bail;
use import::codebook::{Codebook, Entry, Hidden, Role, Shape, Wanted};
use induction::everyday::Placement;
use induction::{Category, Metric, Norms, Origin};
use studies::dataset::Content;
use workbench::ids::{SourceId, TableId};

pub use crate::codebook::SIMILARITIES;
use crate::codebook::{CodebookFlags, OfSimilarities};
use crate::session::Session;
use crate::{Usage, input, unused};

pub type TableFlags = CodebookFlags<OfSimilarities>;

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
    #[command(flatten)]
    pub table: TableFlags,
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
            input::report_unused(&TableFlags::names(), "they are for a file of similarities");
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
        if let (TableId::Own(_), Some(taxonomy)) = (&table, &taxonomy) {
            report_unclassed(session, &table, taxonomy)?;
        }
        Ok(SourceId { table, taxonomy })
    }

    /// The words of `--class`, for [`report_unnamed`] once those that an argument names are taken out.
    pub fn classed_words(&self) -> Vec<Category> {
        self.class.iter().map(|(word, _)| word.clone()).collect()
    }

    fn open_table(&self, session: &mut Session, name: &str) -> anyhow::Result<TableId> {
        let codebook = Codebook { metric: self.metric, ..self.table.codebook(Some(Wanted::Similarities))? };
        let (dataset, findings) = input::read_dataset(Path::new(name), &codebook)?;
        if dataset.similarities().is_none() {
            bail!(
                "{name} holds no similarities; expected a square table, item_1, item_2 and similarity, or items with features"
            );
        }
        match findings {
            None => input::report_unused(
                &[TableFlags::names(), vec!["metric".to_owned()]].concat(),
                &format!("{name} holds finished similarities"),
            ),
            Some(findings) => {
                let has_vectors = matches!(findings.shape, Some(Shape::FeaturesByColumn | Shape::FeatureList))
                    || findings.columns.iter().any(|column| matches!(column.role, Role::Feature | Role::Embedding));
                if !has_vectors {
                    unused::report(&["metric"], &format!("{name} holds no features or embeddings"));
                }
                if findings.scale.is_none() {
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
        input::report_unused(&TableFlags::names(), "they are for a file of similarities");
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

pub fn is_table_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["csv", "tsv", "txt", "xlsx", "zip", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn open_taxonomy(session: &mut Session, name: &str, sheet: Option<&str>) -> anyhow::Result<TableId> {
    if let Ok(norms) = name.parse::<Norms>() {
        return Ok(TableId::Norms(norms));
    }
    // A filter in the sheet hides no member from its class.
    let entries = sheet.map(|name| Entry::Sheet(name.to_owned())).into_iter().chain([Entry::Hidden(Hidden::Keep)]);
    let (dataset, _) =
        input::read_dataset(Path::new(name), &Codebook { wanted: Some(Wanted::Taxonomy), ..entries.collect() })?;
    if !matches!(dataset.content, Content::Taxonomy(_)) {
        bail!("{name} is not a taxonomy; it needs the columns item and class");
    }
    session.workbench.hold(name, dataset, Origin::Imported);
    Ok(TableId::Own(name.to_owned()))
}

/// A slip in the taxonomy would take an item out of its class's coverage unseen.
fn report_unclassed(session: &mut Session, table: &TableId, taxonomy: &TableId) -> anyhow::Result<()> {
    const LISTED: usize = 6;
    let mut unclassed: Vec<String> = session.get(|workbench| {
        let classes = workbench.taxonomy(taxonomy)?;
        let has_class = |item: &Category| classes.find(item).iter().any(|&node| classes.parent(node).is_some());
        Ok(workbench
            .taxonomy(table)?
            .items()
            .filter(|item| !has_class(item))
            .map(|item| format!("\"{item}\""))
            .collect())
    })?;
    if unclassed.len() > LISTED {
        let more = unclassed.drain(LISTED..).count();
        unclassed.push(format!("{more} more"));
    }
    if !unclassed.is_empty() {
        say!("The taxonomy gives no class to {}, so no coverage counts them.", induction::list_in_words(&unclassed));
    }
    Ok(())
}
