//! Words, prompts and replies.

use induction::{
    Answer, Argument, ArgumentError, Category, Prompt, PromptError, PromptName, Question, Reading, Rule, Taxonomy,
};
use proptest::prelude::*;

use crate::{argument, assert_rounds_to, seeded_cases, word};

#[test]
fn plurals_are_right_both_ways() {
    for (singular, phrase) in [
        ("mouse", "mice"),
        ("goose", "geese"),
        ("deer", "deer"),
        ("wolf", "wolves"),
        ("fish", "all fish"),
        ("rhino", "rhinos"),
        ("rhinoceros", "rhinoceroses"),
        ("field mouse", "field mice"),
        ("wallaby", "wallabies"),
    ] {
        assert_eq!((word(singular).phrase().as_str(), word(&phrase.to_uppercase()).name()), (phrase, singular));
    }
    for known in Taxonomy::leuven().items().chain(Taxonomy::leuven().classes()) {
        assert_eq!(&word(&known.phrase()), known);
        assert_eq!(Argument::parse(&known.phrase(), known.name()).unwrap().premises(), std::slice::from_ref(known));
    }
}

#[test]
fn arguments_are_read_as_people_write_them() {
    for premises in [
        "Wolves, Lions",
        "wolves and lions",
        "(wolves), (lions)",
        "[[wolves, lions]].",
        "('Wolves', 'Lions',)",
        "['Wolves', 'Lions']",
        "Wolves have fur. Lions have fur.",
        "Wolves have fur and lions have fur.",
    ] {
        assert_eq!(Argument::parse(premises, "Therefore all mammals have fur."), Ok(argument("wolf + lion > mammal")));
    }
    let with_claws = |conclusion| Argument::parse("Wolves have fur and claws, lions have fur and claws", conclusion);
    assert_eq!(with_claws("All mammals have fur and claws"), Ok(argument("wolf + lion > mammal")));
    assert!(matches!(with_claws("All mammals have fur"), Err(ArgumentError::DifferentProperties(..))));
    assert_eq!(argument("St. Bernards > St. Bernard").unworded().to_string(), "st. bernard → st. bernard");
    let movers = Argument::parse("('All things that can move',)", "All cars").unwrap();
    assert_eq!(movers.lines()[0].text(), "All things that can move have property P.");
    for denial in ["Cats do not have fur.", "Cats don't have fur", "No cats have fur", "Cats have no fur"] {
        assert!(matches!(Argument::parse(denial, "dog"), Err(ArgumentError::Negated(_))), "{denial}");
    }
    assert!(matches!(
        Argument::parse("Cats have fur and cows eat grass", "dog"),
        Err(ArgumentError::DifferentProperties(..))
    ));
    for nested in ["so '".repeat(40_000) + "cat", "(".repeat(100_000) + "cat"] {
        assert!(matches!(Argument::parse(&nested, "dog"), Err(ArgumentError::NameTooLong(_))));
    }
    assert_eq!(Argument::parse(" ", "cat"), Err(ArgumentError::NoPremises));
    assert_eq!(Argument::parse(&"cat + ".repeat(501), "cat"), Err(ArgumentError::TooManyPremises));
    assert!(matches!(Argument::parse("cat", "dog and cow"), Err(ArgumentError::SeveralConclusions(_))));
    assert!(matches!(Argument::parse("cat", &"x".repeat(101)), Err(ArgumentError::NameTooLong(_))));
}

#[test]
fn the_papers_prompts_are_exact() {
    let message = "You are an expert on the properties that animals have, and you understand how animals share properties in common.\n\
        Recently some animals have been discovered to have property P.\n\
        We know that horses, cows and mice have property P. Does this mean that all mammals have property P? Please answer Yes or No.";
    let paper = Prompt::default().ask(&argument("horse + cow + mouse > mammal"));
    assert_eq!((paper.chat_message(), paper.completion_text()), (Some(message), format!("{message}\nA:")));
    let ask = |name| Prompt::named(name).ask(&argument("lion + giraffe > rabbit"));
    let scored =
        |context: &str, end: &str| Question::Continuation { context: context.into(), continuation: end.into() };
    assert_eq!(
        ask(PromptName::Question).completion_text(),
        "Q: If lions and giraffes have property P, do rabbits have property P? A:"
    );
    assert_eq!(
        ask(PromptName::Conditional),
        scored("Lions and giraffes have property P.", " Rabbits have property P.")
    );
    assert_eq!(ask(PromptName::List), scored("Lions, giraffes,", " rabbits"));
}

#[test]
fn a_template_is_checked_and_filled_once() {
    let own = Prompt::from_template("{Premises} have {property}; {conclusion}?")
        .unwrap()
        .with_property("{premises}")
        .unwrap();
    assert_eq!(own.ask(&argument("goose > bird")).completion_text(), "Geese have {premises}; all birds?");
    assert_eq!(Prompt::from_template("{premises}"), Err(PromptError::MissingPlaceholder));
    assert_eq!(Prompt::from_template("{premise} {conclusion}"), Err(PromptError::UnknownPlaceholder("premise".into())));
    assert_eq!(Prompt::from_template(&"x".repeat(10_001)), Err(PromptError::TooLong));
}

#[test]
fn a_reply_is_read_from_its_last_line_or_is_missing() {
    let rating = |reply: &str| Answer::Reply(reply.to_owned()).score(Reading::Rating).strength();
    for reply in ["70", "On a scale of 0 to 100:\n\n**70**.\n", "<think>30</think>Rating: 70/100"] {
        assert_eq!(rating(reply), Some(0.7), "{reply}");
    }
    for reply in ["On a scale of 0 to 100, I'd say 70", "60-70", "170", "-5", "1e1", "", "<think>\n70"] {
        assert_eq!(rating(reply), None, "{reply}");
    }
    let choices = ["Hmm.\nA", "Answer: Argument B.", "A or B", "A lion is big"]
        .map(|reply| Answer::Reply(reply.into()).chose_first());
    assert_eq!(choices, [Some(true), Some(false), None, None]);
}

#[test]
fn alternatives_are_pooled_or_exact_and_an_unlisted_answer_is_no_strength() {
    let listed =
        [("Yes", 0.4), (" yes", 0.2), ("No", 0.2), ("Maybe", 0.1)].map(|(token, p)| (token.to_owned(), f64::ln(p)));
    let strength = |listed, rule| Answer::from_alternatives(listed, rule, true).score(Reading::YesNo).strength();
    assert_rounds_to(strength(&listed[..], Rule::Pooled).unwrap(), 0.75, 12);
    assert_rounds_to(strength(&listed[..], Rule::Exact).unwrap(), 2.0 / 3.0, 12);
    assert_eq!([strength(&listed[..2], Rule::Pooled), strength(&listed[3..], Rule::Pooled)], [None, None]);
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn a_name_reads_back_as_it_prints(text in "(all )?[a-zA-Zéİ .'-]{0,8}(s|es|ies|ice|)") {
        if let Ok(name) = text.parse::<Category>() {
            prop_assert_eq!(name.to_string().parse(), Ok(name));
        }
    }
}
