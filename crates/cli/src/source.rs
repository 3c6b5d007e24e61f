//! What `--similarity` names: norms, a user's file, or a model's embeddings.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::bail;
use induction::dataset::Content;
use induction::layout::{Options, Scale, Shape};
use induction::{Category, Metric, Norms, Representation, Similarities, Taxonomy};

use crate::asking::Model;
use crate::{Usage, input};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Similarities")]
pub struct SourceFlags {
    /// leuven, leuven-features, osherson, a file, or an embedding model's hub id or folder [default: leuven; for eval of the 2022 study, leuven-features]
    #[arg(long, value_name = "S")]
    pub similarity: Option<String>,
    /// leuven, osherson, or a file of items and classes [default: the source's own]
    #[arg(long, value_name = "T")]
    taxonomy: Option<String>,
    /// How vectors are compared: cosine, dot or distance
    #[arg(long, default_value_t)]
    metric: Metric,
    /// The class of a word outside the taxonomy, for an embedding model, such as possum=mammal
    #[arg(long, value_name = "WORD=CLASS", value_parser = crate::flags::two_words)]
    class: Vec<(Category, Category)>,
    /// What a table holds, if the guess is wrong: similarities, distances, features or features-by-column
    #[arg(long, value_name = "SHAPE")]
    similarity_shape: Option<Shape>,
    /// The ends of a table's scale, least similar first, such as 1:20
    #[arg(long, value_name = "LOW:HIGH", allow_hyphen_values = true)]
    similarity_scale: Option<Scale>,
    /// Take embeddings from the service at this address [default: --base-url, for a cognitive model]
    #[arg(long, value_name = "URL")]
    similarity_url: Option<relay::Secret>,
}

pub enum Source {
    Table(Box<Cow<'static, Similarities>>),
    /// A stored model's similarities, which have a table for Osherson's mammals too.
    Recorded(Box<Representation>),
    Embedding(Box<Embedding>),
}

pub struct Embedding {
    name: String,
    model: Model,
    metric: Metric,
    taxonomy: Taxonomy,
    classes: Vec<(Category, Category)>,
}

impl SourceFlags {
    /// `service` holds the flags of a service that no language model on this command line is using.
    pub fn open(&self, default: Norms, service: Option<&relay::ModelFlags>) -> anyhow::Result<Source> {
        let name = self.similarity.as_deref().unwrap_or(default.name());
        let taxonomy = self.taxonomy.as_deref().map(read_taxonomy).transpose()?;
        let path = Path::new(name);
        let mut spec = service.map_or_else(|| relay::ModelSpec::new(name), |flags| flags.spec(name));
        spec.base_url = self.similarity_url.clone().or(spec.base_url);
        let table = if let Some(norms) = Norms::ALL.iter().find(|norms| norms.name().eq_ignore_ascii_case(name)) {
            if self.metric != Metric::default() {
                bail!(Usage(format!(
                    "--metric is for a file of features or an embedding model, and {norms} is a fixed table"
                )));
            }
            Cow::Borrowed(norms.similarities())
        } else if name == "-" || (path.exists() && !path.join("config.json").exists()) {
            let options = Options {
                shape: self.similarity_shape,
                scale: self.similarity_scale,
                metric: self.metric,
                ..Options::default()
            };
            match input::read_dataset(path, &options)?.content {
                Content::Similarities(table) => Cow::Owned(table),
                Content::Representation(both) if self.taxonomy.as_deref() == Some(Norms::Osherson.name()) => {
                    Cow::Owned(both.osherson)
                }
                Content::Representation(both) if taxonomy.is_none() => return Ok(Source::Recorded(both)),
                Content::Representation(both) => Cow::Owned(both.leuven),
                _ => bail!(
                    "{name} holds no similarities; expected a square table, item_1, item_2 and similarity, or items with features"
                ),
            }
        } else if spec.base_url.is_some() || path.exists() || (name.contains('/') && !is_table_name(path)) {
            let taxonomy = taxonomy.unwrap_or_else(|| Taxonomy::leuven().clone());
            if let Some((_, class)) =
                self.class.iter().find(|(_, class)| !taxonomy.classes().any(|known| known.name() == class.name()))
            {
                bail!(Usage(format!("the taxonomy has no class \"{class}\"")));
            }
            let embedding = Embedding {
                name: name.to_owned(),
                model: Model::open(spec)?,
                metric: self.metric,
                taxonomy,
                classes: self.class.clone(),
            };
            return Ok(Source::Embedding(Box::new(embedding)));
        } else {
            bail!(Usage(format!(
                "\"{name}\" is no file, and no similarity source; choose leuven, leuven-features, osherson, or a model's full id such as sentence-transformers/all-MiniLM-L6-v2"
            )));
        };
        if !self.class.is_empty() {
            bail!(Usage("--class is for an embedding model; give a table its classes with --taxonomy".to_owned()));
        }
        Ok(Source::Table(Box::new(match taxonomy {
            Some(taxonomy) => Cow::Owned(table.with_taxonomy(&taxonomy)?),
            None => table,
        })))
    }
}

fn is_table_name(path: &Path) -> bool {
    path.extension().is_some_and(|found| {
        ["csv", "tsv", "txt", "xlsx", "json"].iter().any(|known| found.eq_ignore_ascii_case(known))
    })
}

fn read_taxonomy(name: &str) -> anyhow::Result<Taxonomy> {
    if let Ok(norms) = name.parse::<Norms>() {
        return Ok(norms.similarities().taxonomy().clone());
    }
    match input::read_dataset(Path::new(name), &Options::default())?.content {
        Content::Taxonomy(taxonomy) => Ok(taxonomy),
        _ => bail!("{name} is not a taxonomy; it needs the columns item and class"),
    }
}

impl Source {
    /// The table that covers `words`, as far as this source can.
    pub fn table<'a>(&self, words: impl IntoIterator<Item = &'a Category>) -> anyhow::Result<Cow<'_, Similarities>> {
        Ok(match self {
            Self::Table(table) => Cow::Borrowed(&***table),
            Self::Recorded(both) => Cow::Borrowed(&both.leuven),
            Self::Embedding(embedding) => {
                let taxonomy = embedding.taxonomy.with_guests(words, &embedding.classes)?;
                let (vectors, _) = embedding.vectors(taxonomy.items())?;
                Cow::Owned(Similarities::from_vectors(&embedding.name, taxonomy, embedding.metric, |word| {
                    vectors.get(word).map(Vec::as_slice)
                }))
            }
        })
    }

    /// What Figures 2B and 2C need, if this is a model's similarities.
    pub fn representation(&self) -> anyhow::Result<Option<Representation>> {
        Ok(match self {
            Self::Table(_) => None,
            Self::Recorded(both) => Some((**both).clone()),
            Self::Embedding(embedding) => {
                let (vectors, origin) = embedding.vectors(Representation::words().iter())?;
                Some(Representation::from_vectors(
                    &embedding.name,
                    origin.revision,
                    origin.method,
                    embedding.metric,
                    |word| vectors.get(word).map(Vec::as_slice),
                ))
            }
        })
    }
}

impl Embedding {
    fn vectors<'a>(
        &self,
        words: impl Iterator<Item = &'a Category> + Clone,
    ) -> anyhow::Result<(BTreeMap<Category, Vec<f32>>, relay::Embeddings)> {
        let mut embeddings = self.model.embed(&words.clone().map(|word| word.name().to_owned()).collect::<Vec<_>>())?;
        Ok((words.cloned().zip(std::mem::take(&mut embeddings.vectors)).collect(), embeddings))
    }
}
