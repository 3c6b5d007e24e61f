//! The relay's flags, and the settings file that can hold the same.

use std::net::{IpAddr, Ipv4Addr};
use std::num::{NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use induction::text::WordClasses;
use induction::{Context, PromptName, Property};
use ipnet::IpNet;
use serde::Deserialize;

use crate::{Cache, Error, ModelFlags, ModelSpec, Secret};

const DEFAULT_MODEL: &str = "openai-community/gpt2";
const DEFAULT_EMBEDDING_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// Short batches give a student's one argument its turn soon.
const LOCAL_BATCH_SIZE: usize = 16;

/// How to run the relay. A flag overrides the settings file, and adds to its lists.
#[derive(Debug, Clone, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ServeOptions {
    /// The port to listen on; 0 picks a free one [default: 8080]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The address to listen on, such as 0.0.0.0 for every network [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    pub host: Option<String>,
    /// A language model to offer; the first is the default [default: openai-community/gpt2]
    #[arg(long, value_name = "M")]
    #[serde(skip)]
    pub model: Vec<String>,
    /// An embedding model to offer [default: sentence-transformers/all-MiniLM-L6-v2, if no model is named]
    #[arg(long, value_name = "M")]
    #[serde(skip)]
    pub embedding_model: Vec<String>,
    /// Offer no model, so that nothing is ever downloaded: only serve the site and collect classes' codes
    #[arg(long)]
    pub no_models: bool,
    /// The prompt for requests that name none [default: paper]
    #[arg(long)]
    pub prompt: Option<PromptName>,
    #[command(flatten)]
    #[serde(skip)]
    pub model_flags: ModelFlags,
    /// The service costs nothing, so it needs no budget and pages may ask it without a click
    #[arg(long)]
    #[serde(skip)]
    pub free: bool,
    /// Another site whose pages may use the relay, such as https://example.edu, or * for any
    #[arg(long = "allow-origin", value_name = "ORIGIN")]
    pub allowed_origins: Vec<String>,
    /// A name under which visitors reach the relay, besides localhost and numeric addresses
    #[arg(long = "allow-host", value_name = "NAME")]
    pub allowed_hosts: Vec<String>,
    /// A property that visitors may ask about, such as "can bite through wire" [default: Sesamoid's own]
    #[arg(long = "allow-property", value_name = "TEXT", value_parser = |text: &str| WordClasses::bundled().property(text))]
    pub allowed_properties: Vec<Property>,
    /// A cover story that visitors may use [default: Sesamoid's own]
    #[arg(long = "allow-context", value_name = "TEXT")]
    pub allowed_contexts: Vec<Context>,
    /// Also take short properties and cover stories that visitors write themselves; a relay on loopback takes any
    #[arg(long)]
    pub free_text: bool,
    /// A password that visitors need in order to ask a model or open a class
    #[arg(long, value_name = "TOKEN", env = "SESAMOID_CLASS_TOKEN", hide_env_values = true)]
    pub class_token: Option<Secret>,
    /// Whether pages may offer to send a visitor's own data here [default: true on loopback, and otherwise false]
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    pub own_data: Option<bool>,
    /// Whether teachers may collect their classes' result codes here [default: true on loopback, and otherwise false]
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true")]
    pub classes: Option<bool>,
    /// The folder for classes [default: the cache's if you name one, or else the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    pub class_folder: Option<PathBuf>,
    /// Days after its opening at which a class is deleted [default: 30]
    #[arg(long, value_name = "N")]
    pub class_days: Option<NonZeroU16>,
    /// The most classes that the relay holds at a time [default: 200]
    #[arg(long, value_name = "N")]
    pub max_classes: Option<NonZeroU16>,
    /// Requests to models a minute from one address; a batch counts once for each answer not yet cached [default: 12000]
    #[arg(long, value_name = "N")]
    pub rate: Option<NonZeroU32>,
    /// The most requests that the relay sends to paid services in a day (UTC)
    #[arg(long, value_name = "N")]
    pub daily_budget: Option<u32>,
    /// The address or network of a reverse proxy whose X-Forwarded-For header is believed
    #[arg(long = "trusted-proxy", value_name = "ADDRESS")]
    pub trusted_proxies: Vec<Network>,
    /// Requests that may wait for one model before the relay answers 429 [default: 256]
    #[arg(long, value_name = "N")]
    pub max_waiting: Option<NonZeroU16>,
    /// The longest that a visitor's request may take [default: 120]
    #[arg(long, value_name = "SECONDS")]
    pub deadline: Option<NonZeroU16>,
    /// The cache's folder [default: SESAMOID_CACHE, or the user's cache folder]
    #[arg(long, value_name = "FOLDER")]
    pub cache: Option<PathBuf>,
    /// The cache's size, past which the oldest answers that visitors got from free models are dropped [default: 1000]
    #[arg(long, value_name = "MEGABYTES")]
    pub cache_limit: Option<NonZeroU32>,
    /// If that is not enough, drop the oldest of all answers, even paid ones, and do not refuse paid questions
    #[arg(long)]
    pub drop_paid_answers: bool,
    /// For tests, in place of the number that the system's limit on open files allows.
    #[doc(hidden)]
    #[arg(skip)]
    #[serde(skip)]
    pub max_connections: Option<usize>,
    /// A TOML file with these settings, and with settings for each model
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub config: Option<PathBuf>,
    /// Language models with settings of their own, offered after those named by `model`.
    #[arg(skip)]
    #[serde(rename = "model")]
    pub language_specs: Vec<ModelSpec>,
    /// Embedding models with settings of their own.
    #[arg(skip)]
    #[serde(rename = "embedding-model")]
    pub embedding_specs: Vec<ModelSpec>,
}

/// One address, or a range such as `10.0.0.0/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Network(pub(super) IpNet);

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "it must be an address such as 127.0.0.1, or a network such as 10.0.0.0/8")
    }
}

impl TryFrom<String> for Network {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl ServeOptions {
    /// These options with the settings file read in, and every model in the two lists of specs.
    pub(super) fn resolve(self) -> Result<Self, Error> {
        let file = self.config.as_deref().map(Self::read).transpose()?.unwrap_or_default();
        let (mut language, mut embedding) = (self.model.clone(), self.embedding_model.clone());
        let specs = [&self.language_specs, &self.embedding_specs, &file.language_specs, &file.embedding_specs];
        if self.no_models || file.no_models {
            let names_one =
                !language.is_empty() || !embedding.is_empty() || specs.iter().any(|specs| !specs.is_empty());
            if names_one || self.model_flags != ModelFlags::default() || self.free {
                return Err(Error::Settings("no-models cannot go with a model or a model's flags".to_owned()));
            }
        } else if language.is_empty() && embedding.is_empty() {
            if self.model_flags.name_a_service() {
                return Err(Error::Settings(
                    "--service or --base-url needs --model with the service's name for the model".to_owned(),
                ));
            }
            if specs.iter().all(|specs| specs.is_empty()) {
                (language, embedding) = (vec![DEFAULT_MODEL.to_owned()], vec![DEFAULT_EMBEDDING_MODEL.to_owned()]);
            } else if self.model_flags != ModelFlags::default() || self.free {
                return Err(Error::Settings(
                    "a model's flags need --model; the file's models have their own".to_owned(),
                ));
            }
        }

        let (prompt, daily_budget) = (self.prompt.or(file.prompt), self.daily_budget.or(file.daily_budget));
        let finish = |spec: ModelSpec| {
            let batch_size = if spec.is_service() { spec.batch_size } else { spec.batch_size.min(LOCAL_BATCH_SIZE) };
            ModelSpec { prompt: spec.prompt.or(prompt).or(spec.prompt_of_service()), daily_budget, batch_size, ..spec }
        };
        let named = |name: &String| ModelSpec { free: self.free, ..self.model_flags.spec(name) };
        // An embedding model has no chat form to insist on.
        let embedding = embedding.iter().map(|name| ModelSpec { chat: None, ..named(name) });
        Ok(Self {
            language_specs: language
                .iter()
                .map(named)
                .chain(self.language_specs)
                .chain(file.language_specs)
                .map(finish)
                .collect(),
            embedding_specs: embedding.chain(self.embedding_specs).chain(file.embedding_specs).map(finish).collect(),
            port: self.port.or(file.port),
            host: self.host.or(file.host),
            allowed_origins: [self.allowed_origins, file.allowed_origins].concat(),
            allowed_hosts: [self.allowed_hosts, file.allowed_hosts].concat(),
            allowed_properties: [self.allowed_properties, file.allowed_properties].concat(),
            allowed_contexts: [self.allowed_contexts, file.allowed_contexts].concat(),
            free_text: self.free_text || file.free_text,
            class_token: self.class_token.or(file.class_token),
            own_data: self.own_data.or(file.own_data),
            classes: self.classes.or(file.classes),
            class_folder: self.class_folder.or(file.class_folder),
            class_days: self.class_days.or(file.class_days),
            max_classes: self.max_classes.or(file.max_classes),
            rate: self.rate.or(file.rate),
            daily_budget,
            trusted_proxies: [self.trusted_proxies, file.trusted_proxies].concat(),
            max_waiting: self.max_waiting.or(file.max_waiting),
            deadline: self.deadline.or(file.deadline),
            cache: self.cache.or(file.cache),
            cache_limit: self.cache_limit.or(file.cache_limit),
            drop_paid_answers: self.drop_paid_answers || file.drop_paid_answers,
            max_connections: self.max_connections,
            ..Self::default()
        })
    }

    pub(super) fn listen_address(&self) -> Result<IpAddr, Error> {
        match self.host.as_deref() {
            None | Some("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
            Some(host) => host.parse().map_err(|_| {
                Error::Settings(format!("the host must be a numeric address such as 0.0.0.0, and \"{host}\" is not"))
            }),
        }
    }

    pub(super) fn is_public(&self) -> Result<bool, Error> {
        // A relay on loopback is public too, once a proxy stands before it.
        let is_behind_proxy = !self.trusted_proxies.is_empty() || !self.allowed_hosts.is_empty();
        Ok(is_behind_proxy || !self.listen_address()?.is_loopback())
    }

    /// Whether only its operator can reach it, and has set no bounds to what it takes.
    pub(super) fn takes_any_words(&self) -> Result<bool, Error> {
        let is_open_to_any_site = self.allowed_origins.iter().any(|origin| origin == "*");
        let has_lists = !self.allowed_properties.is_empty() || !self.allowed_contexts.is_empty();
        Ok(!self.is_public()? && !is_open_to_any_site && !has_lists && self.own_data != Some(false))
    }

    /// Whether the relay collects classes' codes.
    pub(super) fn collects(&self) -> Result<bool, Error> {
        let collects = self.classes.unwrap_or(!self.is_public()?);
        if !collects && self.classes.is_none() && (self.class_days.is_some() || self.max_classes.is_some()) {
            return Err(Error::Settings(
                "class-days and max-classes need --classes, since this relay can be reached beyond loopback".to_owned(),
            ));
        }
        Ok(collects)
    }

    /// Systems clean the usual cache folder, so classes go there only if the operator has named it.
    pub(super) fn class_folder(&self) -> PathBuf {
        let named = self.class_folder.clone().or_else(|| self.cache.clone()).or_else(Cache::named_folder);
        named.unwrap_or_else(|| dirs::data_local_dir().unwrap_or_else(|| ".local/share".into()).join("sesamoid"))
    }

    /// Refuses to let strangers spend without limit.
    pub(super) fn check_budget(&self) -> Result<(), Error> {
        let is_public = self.is_public()?;
        let paid = self.language_specs.iter().chain(&self.embedding_specs).find(|spec| spec.is_paid());
        match paid {
            Some(spec) if is_public && self.daily_budget.is_none() => Err(Error::Settings(format!(
                "\"{}\" may cost money and this relay can be reached beyond loopback, so it needs a budget; \
                 set --daily-budget, or --free if the service costs nothing",
                spec.name
            ))),
            _ => Ok(()),
        }
    }

    fn read(path: &Path) -> Result<Self, Error> {
        let failed = |problem: String| Error::Settings(format!("{}: {problem}", path.display()));
        let text = std::fs::read_to_string(path).map_err(|error| failed(error.to_string()))?;
        toml::from_str(&text).map_err(|error| {
            // The parser's own message quotes the line, which may hold a secret.
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            failed(format!("line {line}: {}", error.message()))
        })
    }
}
