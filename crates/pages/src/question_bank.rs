//! Questions for Moodle, in its XML format. Each can be answered from its own text, and its key is computed.

use anyhow::Context;
use html_escape::encode_text;
use induction::digits::rounded;
use induction::stats::SEED;
use induction::{Argument, Category, Model, Norms, Parameter, Parameters, Phenomenon, Scorer, capitalise};
use studies::stimuli::VOTERS;
use studies::{Generator, RankedSet, bundled};

pub const PATH: &str = "teach/question-bank.xml";

/// The phenomena that a student must tell apart. A quiz can draw at random among each one's pairs.
const NAMED: [Phenomenon; 4] =
    [Phenomenon::Similarity, Phenomenon::Typicality, Phenomenon::MonotonicityGeneral, Phenomenon::DiversityGeneral];
/// Those on which the paper's verdict on GPT-3 is plain.
const CLEAR_CUT: [Phenomenon; 4] =
    [Phenomenon::Similarity, Phenomenon::Typicality, Phenomenon::DiversityGeneral, Phenomenon::DiversitySpecific];
const PAIRS_OF_EACH: usize = 3;
/// Allows for working from similarities that are printed to two decimals.
const TOLERANCE: f64 = 0.011;

enum Key {
    /// The options, and the place of the right one.
    Choice(Vec<String>, usize),
    Number(f64),
}

struct Question {
    name: String,
    /// HTML.
    text: String,
    key: Key,
    feedback: String,
}

pub fn moodle_xml() -> anyhow::Result<String> {
    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n".to_owned();
    for (category, questions) in [
        ("What people choose", peoples_choices()),
        ("Name the phenomenon", naming()),
        ("Work the SCM", arithmetic()?),
        ("What GPT-3 does", on_gpt3()),
    ] {
        xml += &format!(
            "<question type=\"category\"><category><text>$course$/top/Sesamoid/{category}</text></category></question>\n"
        );
        xml.extend(questions.iter().map(Question::to_xml));
    }
    Ok(xml + "</quiz>\n")
}

impl Question {
    fn to_xml(&self) -> String {
        let text = |content: &str| format!("<text>{}</text>", encode_text(content));
        let (kind, answers) = match &self.key {
            Key::Choice(options, right) => {
                let mut answers = "<single>true</single><shuffleanswers>true</shuffleanswers>".to_owned();
                for (at, option) in options.iter().enumerate() {
                    answers += &format!(
                        "<answer fraction=\"{}\" format=\"html\">{}</answer>",
                        if at == *right { 100 } else { 0 },
                        text(option)
                    );
                }
                ("multichoice", answers)
            }
            Key::Number(value) => (
                "numerical",
                format!("<answer fraction=\"100\"><text>{value:.3}</text><tolerance>{TOLERANCE}</tolerance></answer>"),
            ),
        };
        format!(
            "<question type=\"{kind}\"><name>{}</name><questiontext format=\"html\">{}</questiontext>\
             <generalfeedback format=\"html\">{}</generalfeedback><defaultgrade>1</defaultgrade>{answers}</question>\n",
            text(&self.name),
            text(&self.text),
            text(&self.feedback)
        )
    }
}

fn in_words(argument: &Argument) -> String {
    format!(
        "{} have a property. Therefore {} have it.",
        capitalise(&argument.premise_phrase()),
        argument.conclusion().phrase()
    )
}

/// Table 1, but for asymmetry, on which people were evenly split.
fn peoples_choices() -> Vec<Question> {
    let mut questions = Vec::new();
    for classic in bundled::table1().iter().filter(|classic| classic.phenomenon() != Phenomenon::Asymmetry) {
        let phenomenon = classic.phenomenon();
        questions.push(Question {
            name: format!("People's choice {}", questions.len() + 1),
            text: "<p>Which argument did most of Osherson's participants find the stronger?</p>".to_owned(),
            key: Key::Choice(classic.pair.arguments().map(in_words).into(), usize::from(classic.share() < 0.5)),
            feedback: format!(
                "{} of {VOTERS} chose it. {}: {}",
                classic.votes,
                phenomenon.title(),
                phenomenon.explanation()
            ),
        });
    }
    questions
}

fn naming() -> Vec<Question> {
    let (generator, mut questions) = (Generator::new(Norms::Leuven.similarities(), SEED), Vec::new());
    for (right, phenomenon) in NAMED.into_iter().enumerate() {
        for pair in generator.pairs(phenomenon, PAIRS_OF_EACH) {
            let [stronger, weaker] = pair.arguments().map(in_words);
            questions.push(Question {
                name: format!("Phenomenon {}", questions.len() + 1),
                text: format!("<p>A: {stronger}</p><p>B: {weaker}</p><p>The SCM finds A the stronger. Which phenomenon is that?</p>"),
                key: Key::Choice(NAMED.map(|one| one.title().to_owned()).into(), right),
                feedback: phenomenon.explanation().to_owned(),
            });
        }
    }
    questions
}

fn arithmetic() -> anyhow::Result<Vec<Question>> {
    let (table, mut questions) = (Norms::Osherson.similarities(), Vec::new());
    let (scorer, mammals): (_, Vec<&Category>) = (Scorer::new(table), table.taxonomy().items().collect());
    for premises in ["cow + chimp", "cow + rhino", "mouse + elephant", "squirrel + dolphin"] {
        let argument = Argument::known(premises, "horse");
        let mut rows =
            format!("<tr><th>Mammal</th><th>{}</th><th>{}</th></tr>", argument.premises()[0], argument.premises()[1]);
        for mammal in &mammals {
            rows += &format!("<tr><th>{mammal}</th>");
            for premise in argument.premises() {
                rows +=
                    &format!("<td>{}</td>", rounded(table.between(premise, mammal).context("all ten were rated")?, 2));
            }
            rows += "</tr>";
        }
        for (asked, alpha, method) in [
            ("the similarity term", 1.0, "Take the larger of the two similarities to the horse."),
            (
                "the coverage of these ten mammals",
                0.0,
                "For each mammal take the larger of its two similarities, and average the ten.",
            ),
            ("the strength, with α = 0.5", 0.5, "Average the similarity term and the coverage."),
        ] {
            let mut parameters = Parameters::default();
            parameters.set_value(&Parameter::ALPHA, alpha)?;
            questions.push(Question {
                name: format!("SCM {}", questions.len() + 1),
                text: format!(
                    "<p>{}</p><p>The table gives each mammal's similarity to the two premises.</p><table>{rows}</table>\
                     <p>In the SCM, what is {asked}? Give two decimals.</p>",
                    in_words(&argument)
                ),
                key: Key::Number(scorer.strength(Model::Scm.with(&parameters), &argument)?),
                feedback: method.to_owned(),
            });
        }
    }
    Ok(questions)
}

fn on_gpt3() -> Vec<Question> {
    let (published, mut questions) = (bundled::published(), Vec::new());
    for violin in published.figure1.iter().filter(|violin| CLEAR_CUT.contains(&violin.phenomenon)) {
        let options = ["It leans as people do.", "It does no better than a coin."];
        questions.push(Question {
            name: format!("GPT-3 {}", questions.len() + 1),
            text: format!(
                "<p>In Han et al. (2022), what does GPT-3 do on pairs that test {}?</p>",
                violin.phenomenon.title().to_lowercase()
            ),
            key: Key::Choice(options.map(str::to_owned).into(), usize::from(violin.median <= 0.5)),
            feedback: format!("Its median preference in Figure 1 is {}, where 0.5 is none.", rounded(violin.median, 2)),
        });
    }
    let [alone, hybrid] = [&published.figure2a, &published.figure2b].map(|fit| fit.on(RankedSet::General));
    questions.push(Question {
        name: format!("GPT-3 {}", questions.len() + 1),
        text: "<p>In Han et al. (2022), which follows people better on arguments about all mammals?</p>".to_owned(),
        key: Key::Choice(
            ["GPT-3's own answers", "The SCM, on GPT-3's similarities"].map(str::to_owned).into(),
            usize::from(hybrid > alone),
        ),
        feedback: format!(
            "GPT-3's own answers correlate with people's at {}, and the SCM on its similarities at {}.",
            rounded(alone, 2),
            rounded(hybrid, 2)
        ),
    });
    questions
}
