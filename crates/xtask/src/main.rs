//! `cargo xtask`: rebuilds the data that the site and the program hold.

mod bundle;
mod catalogue;
mod everyday;
mod features;
mod files;
mod model;
mod word_classes;

use clap::Parser;

/// Rebuilds Sesamoid's bundled data.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", max_term_width = 110)]
enum Task {
    /// Rebuild the tables that derive from the authors' files
    Bundle(bundle::Args),
    /// Rebuild the everyday words from WordNet, or record a language model on them
    Everyday(everyday::Args),
    /// Pool the tables of features, and list the words that tell a property's kind
    Features(features::Args),
    /// Rebuild the sentence reader's word classes from WordNet and the everyday words
    WordClasses(word_classes::Args),
    /// Rebuild a site's list of recorded runs, similarities and studies
    Catalogue(catalogue::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bundle(args) => bundle::run(&args),
        Task::Everyday(args) => everyday::run(&args),
        Task::Features(args) => features::run(&args),
        Task::WordClasses(args) => word_classes::run(&args),
        Task::Catalogue(args) => catalogue::run(&args),
    }
}
