//! Records a model on every one-premise argument among some animals of each class, and on the story's.

use std::path::Path;

use anyhow::Context;
use induction::everyday::Everyday;
use induction::everyday::answers::{Contents, Index, Piece};
use induction::stored::Stored;
use induction::{Argument, Category, Prompt, Question, Taxonomy};
use workbench::Answerer;

use crate::files;
use crate::model::Model;

/// How many words each class has: its members, and then its commonest others. The cost grows with the square.
const CLASSES: [(&str, usize); 6] =
    [("mammal", 85), ("bird", 48), ("fish", 36), ("insect", 38), ("reptile", 30), ("sea creature", 30)];
/// The stand-in is fifteen times as slow, so it has only the rated members of these.
const STAND_IN_CLASSES: [&str; 2] = ["mammal", "bird"];
/// An answer takes about 22 bytes.
const ANSWERS_IN_A_PIECE: usize = 2_500;
/// The question that a newcomer is likeliest to type, with its property.
const HEADLINE: &str = "Mice have sesamoid bones. Do possums?";
const STORY: [(&str, &str); 9] = [
    ("mouse", "possum"),
    ("lion", "mammal"),
    ("lion + tiger", "mammal"),
    ("lion + hamster", "mammal"),
    ("lion + horse", "mammal"),
    ("tiger + hamster", "sheep"),
    ("tiger + lion", "sheep"),
    ("horse", "zebra"),
    ("horse", "bat"),
];

/// Writes the pieces and their index in a folder beside the words' file.
pub fn record(whose: Answerer, words_file: &Path) -> anyhow::Result<()> {
    let everyday = Everyday::from_json(&files::read(words_file)?).with_context(|| words_file.display().to_string())?;
    let folder = words_file.with_file_name(whose.folder());
    let (model, prompt) = (Model::open(whose.model())?, Prompt::default());
    let grids = match whose {
        Answerer::Gpt2 => commonest(&everyday)?,
        Answerer::StandIn => rated()?,
    };
    // The story comes first, so that it needs only one small piece.
    let index = Index::new(model.setup(&prompt)?, [vec![story()?], grids].concat());
    std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    for contents in &index.pieces {
        let questions: Vec<Question> = contents.arguments().iter().map(|argument| prompt.ask(argument)).collect();
        let piece = Piece::new(index.setup.clone(), contents, model.answer(&questions)?)?;
        let path = folder.join(format!("{}.json", contents.name));
        files::write(&path, piece.to_json())?;
        eprintln!("Wrote {} answers to {}", questions.len(), path.display());
    }
    files::write(&folder.join("index.json"), index.to_json())
}

fn story() -> anyhow::Result<Contents> {
    let story = STORY.iter().map(|(premises, conclusion)| Argument::parse(premises, conclusion));
    let story = story.chain([Argument::from_sentence(HEADLINE)]);
    Ok(Contents::new("story".to_owned(), Vec::new(), Vec::new(), story.collect::<Result<_, _>>()?))
}

fn rated() -> anyhow::Result<Vec<Contents>> {
    let mut pieces = Vec::new();
    for name in STAND_IN_CLASSES {
        let class = name.parse::<Category>()?.as_class();
        let members: Vec<Category> = Taxonomy::leuven().members_of(&class).into_iter().cloned().collect();
        let conclusions = [members.clone(), vec![class]].concat();
        pieces.push(Contents::new(format!("{name}-1"), members, conclusions, Vec::new()));
    }
    Ok(pieces)
}

fn commonest(everyday: &Everyday) -> anyhow::Result<Vec<Contents>> {
    let mut pieces = Vec::new();
    for (name, size) in CLASSES {
        let class = name.parse::<Category>()?.as_class();
        let mut words: Vec<Category> = everyday.members_of(&class).into_iter().cloned().collect();
        for listing in everyday.words() {
            if words.len() < size && !listing.is_class && listing.class == Some(&class) && !words.contains(listing.word)
            {
                words.push(listing.word.clone());
            }
        }
        let conclusions = [words.clone(), vec![class, "animal".parse()?]].concat();
        for (number, premises) in (1..).zip(words.chunks(ANSWERS_IN_A_PIECE / conclusions.len())) {
            let name = format!("{}-{number}", name.replace(' ', "-"));
            pieces.push(Contents::new(name, premises.to_vec(), conclusions.clone(), Vec::new()));
        }
    }
    Ok(pieces)
}
