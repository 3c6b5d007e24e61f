//! Negative premises, real properties and cover stories: how they are read, and how they reach a prompt.

use induction::text::phrases::{ArgumentReader, categories_in};
use induction::{Argument, ArgumentError, Context, FramingError, Prompt, PromptName, Property};
use proptest::prelude::*;

use crate::{argument, seeded_cases};

fn about(text: &str, property: &str) -> Argument {
    argument(text).with_property(Some(property.parse().expect("the test's property is valid")))
}

#[test]
fn every_way_to_say_that_zebras_lack_it_is_read_alike() {
    let mut wrong = Vec::new();
    for premises in [
        "lion + not zebra",
        "lion + -zebra",
        "+lion -zebra",
        "lion + − zebra",
        "¬zebra + lion",
        "['lion', '-zebra']",
        "lions, not zebras",
        "lions but not zebras",
        "lions (but not zebras)",
        "Lions have fur but zebras do not",
        "Lions have fur, and zebras don't",
        "Lions have fur and zebras don’t have fur.",
        "Lions have fur unlike zebras",
        "Lions have fur, unlike zebras.",
        "Unlike zebras, lions have fur",
        "Lions, unlike zebras, have fur",
        "Lions have fur. Zebras have no fur.",
        "Zebras lack fur, whereas lions have it",
        "Lions have fur and claws, zebras don't",
        "Lions eat cows and deer, but zebras don't",
        "Lions can swim but zebras can't",
        "Lions do; zebras do not",
        "Lions have fur as opposed to zebras",
        "lions yes, zebras no",
        "Lions have fur and claws and zebras don't",
        "Lions have fur zebras don't",
        "Lions are striped. No zebras are striped.",
    ] {
        let read = Argument::parse(premises, "horse").map(|argument| argument.to_string());
        wrong.extend((read.as_deref() != Ok("lion + not zebra → horse")).then_some((premises, read)));
    }
    for premises in [
        "lion + tiger + not zebra + not cow",
        "lions and tigers but not zebras or cows",
        "lions, tigers, but not zebras, cows",
        "Lions have fur, as do tigers, but zebras and cows don't",
        "Lions have fur, tigers too. Zebras don't, nor do cows.",
        "Lions and tigers have fur, and zebras and cows do not",
        "Lions and tigers have fur but neither zebras nor cows do",
    ] {
        let read = Argument::parse(premises, "horse").map(|argument| argument.joined_premises());
        wrong.extend((read.as_deref() != Ok("lion + tiger + not zebra + not cow")).then_some((premises, read)));
    }
    assert_eq!(wrong, []);
    assert_eq!(argument("oil can, can opener, forget-me-not, fruit fly > tool").premises().len(), 4);
}

#[test]
fn what_cannot_be_understood_is_named() {
    let mut wrong = Vec::new();
    for (premises, conclusion, named) in [
        ("Lions have fur", "Rabbits have wings", "\"have fur\" and \"have wings\""),
        ("Lions have fur. Tigers have stripes.", "cat", "\"have fur\" and \"have stripes\""),
        ("Lions have property P", "Cats have property Q", "property Q"),
        ("Lions have fur but zebras do not have wings", "cat", "one property"),
        ("lion + not lions", "cat", "\"lions\" cannot both have the property and lack it"),
        ("hippo + -hippopotamus", "cat", "cannot both"),
        ("-zebra", "horse", "at least one premise"),
        ("penguins don't", "ostrich", "at least one premise"),
        ("lion", "not zebra", "\"not zebra\" is a denial"),
        ("lion", "-zebra", "\"-zebra\" is a denial"),
        ("lion - zebra", "horse", "unclear who has the property in \"lion - zebra\""),
        ("Lions have fur like tigers", "horse", "unclear"),
        ("Lions have fur, tigers", "horse", "unclear"),
        ("Lions have fur but zebras", "horse", "unclear"),
        ("lion + not (zebra, cow)", "horse", "unclear"),
        ("lion + zebra-", "horse", "unclear"),
        ("lion + -(zebra)", "horse", "unclear"),
        ("lion + not -zebra", "horse", "unclear"),
    ] {
        let read = Argument::parse(premises, conclusion).map(|read| read.in_words()).map_err(|cause| cause.to_string());
        if !read.as_ref().is_err_and(|refusal| refusal.contains(named)) {
            wrong.push(format!("{premises}: {read:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(matches!(categories_in("penguins don't"), Err(ArgumentError::Negated(_))));
    assert_eq!("x".repeat(101).parse::<Property>(), Err(FramingError::BadProperty));
    assert_eq!("can swim\nA: Yes".parse::<Property>(), Err(FramingError::BadProperty));
    assert!(matches!("can't fly".parse::<Property>(), Err(FramingError::DeniedProperty(_))));
    assert_eq!("x".repeat(1_001).parse::<Context>(), Err(FramingError::BadContext));
}

#[test]
fn a_sentences_property_is_kept_only_where_it_is_asked_for() {
    let mut reader = ArgumentReader::default();
    assert_eq!(reader.read_about(None, ["Lions need vitamin K"], "cats"), Ok(about("lion > cat", "need vitamin K")));
    assert!(reader.read_about("wings".parse().ok(), ["Lions have fur"], "cats").is_err());
    assert_eq!(reader.read(["Lions have property P"], "cats"), Ok(argument("lion > cat")));
    assert_eq!(reader.read(["Lions have fur"], "cats"), Ok(argument("lion > cat")));
}

#[test]
fn a_plain_argument_keeps_its_stored_form() {
    let stored = |argument: &Argument| serde_json::to_string(argument).unwrap();
    assert_eq!(stored(&about("lion + cow > cat", "property P")), r#"{"premises":["lion","cow"],"conclusion":"cat"}"#);
    assert!(serde_json::to_string(&Prompt::default()).unwrap().ends_with(r#"A:","property":"property P"}"#));
    let both = r#"{"premises":["lion"],"conclusion":"cat","lacking":["lion"]}"#;
    assert!(serde_json::from_str::<Argument>(both).unwrap_err().to_string().contains("cannot both"));
}

#[test]
fn each_prompt_keeps_its_grammar() {
    let text = |name, argument: &Argument| Prompt::named(name).ask(argument).completion_text();
    let story = "A friend picked {premises}.".parse().ok();
    let paper =
        text(PromptName::Paper, &about("lion + not zebra > mammal", "can bite through wire").with_context(story));
    assert_eq!(
        paper.lines().skip(1).collect::<Vec<_>>(),
        [
            "Recently some animals have been discovered to be able to bite through wire.",
            "A friend picked {premises}.",
            "We know that lions can bite through wire but zebras cannot. Does this mean that all mammals can bite through wire? Please answer Yes or No.",
            "A:"
        ]
    );
    for (property, asked) in [
        ("property P", "If lions have property P but birds do not, do cats have property P?"),
        ("Sesamoid bones.", "If lions have Sesamoid bones but birds do not, do cats have Sesamoid bones?"),
        ("is striped", "If lions are striped but birds are not, are cats striped?"),
        ("eats meat", "If lions eat meat but birds do not, do cats eat meat?"),
        ("live young", "If lions have live young but birds do not, do cats have live young?"),
        ("they gallop", "If lions gallop but birds do not, do cats gallop?"),
    ] {
        assert_eq!(text(PromptName::Question, &about("lion + not bird > cat", property)), format!("Q: {asked} A:"));
    }
    let swim = about("lion + cow + not zebra > cat", "can swim");
    assert_eq!(text(PromptName::List, &swim), "Some things can swim.\nNot zebras, but lions, cows,");
    assert_eq!(text(PromptName::Conditional, &swim), "Lions and cows can swim but zebras cannot.");
    let choice = Prompt::named(PromptName::Choice).ask_choice(&swim, &about("dog > fox", "fur")).completion_text();
    assert!(choice.contains("cannot. Therefore cats can swim.\nArgument B: Dogs have fur. Therefore foxes have fur."));
    let flagged = Prompt::named(PromptName::Question).with_property("can swim").unwrap();
    assert_eq!(flagged.ask(&argument("lion > cat")).completion_text(), "Q: If lions can swim, can cats swim? A:");
    assert_eq!(
        flagged.ask(&about("lion > cat", "fur")),
        Prompt::named(PromptName::Question).ask(&about("lion > cat", "fur"))
    );
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn a_property_reads_back_as_it_prints(words in prop::collection::vec("they|Has|can|lives|young|bites|no|[a-zé.{}]{1,4}", 1..4)) {
        if let Ok(property) = words.join(" ").parse::<Property>() {
            prop_assert_eq!(property.to_string().parse(), Ok(property));
        }
    }

    /// Whatever else is typed, an animal is among the categories or in the property, and "don't" is never passed over.
    #[test]
    fn no_animal_and_no_denial_is_dropped(
        words in prop::collection::vec("lions|zebras|cows|have fur|don't|but|,|and|unlike|too|can|so do", 1..8),
    ) {
        let typed = words.join(" ");
        if let Ok(read) = ArgumentReader::default().read_about(None, [typed.as_str()], "horse") {
            for animal in ["lion", "zebra", "cow"].into_iter().filter(|animal| typed.contains(animal)) {
                prop_assert!(read.in_words().contains(animal), "{typed}: {}", read.in_words());
            }
            prop_assert!(!typed.contains("don't") || !read.lacking().is_empty(), "{typed}: {}", read.in_words());
        }
    }
}
