//! A whole argument, typed in one box.

use induction::text::{Heard, WordClasses};
use induction::{Argument, ArgumentError, Line, Prompt, PromptName, Taxonomy};
use proptest::prelude::*;

use crate::{argument, seeded_cases};

#[test]
fn the_ways_that_people_type_an_argument_agree() {
    for typed in [
        "lions and giraffes, therefore rabbits",
        "lions, giraffes -> rabbits",
        "Lion + giraffe → rabbit",
        "lions & giraffes=>rabbits",
        "Lions have it. Giraffes have it. So rabbits have it too.",
        "if lions and giraffes have it, then do rabbits?",
        "If lions and giraffes have it do rabbits",
        "lions and giraffes do, so do rabbits",
        "lions and giraffes; what about rabbits?",
        "a lion and the giraffes -> a rabbit",
        "if a lion and a giraffe have it then a rabbit has it",
        "Do rabbits have it if lions and giraffes do?",
        "rabbits because lions and giraffes",
    ] {
        assert_eq!(Argument::from_sentence(typed), Ok(argument("lion + giraffe > rabbit")), "{typed}");
    }
    assert_eq!(Argument::from_sentence("polar bears so brown bears"), Ok(argument("polar bear > brown bear")));
    assert_eq!(Argument::from_sentence("robins, thus all birds"), Ok(argument("robin > bird")));
}

fn heard(typed: &str) -> Heard {
    WordClasses::bundled().hear(typed, &[])
}

fn read(typed: &str) -> Argument {
    Argument::from_sentence(typed).unwrap_or_else(|cause| panic!("{typed}: {cause}"))
}

fn shown(argument: &Argument) -> String {
    argument.lines().iter().map(Line::text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sentence_is_read_as_meant_or_is_put_in_doubt() {
    let mut wrong = Vec::new();
    for line in include_str!("../fixtures/sentences.txt").lines().filter(|line| !line.starts_with('#')) {
        let split = |sign| Some((sign, line.rsplit_once(sign)?));
        let (sign, (typed, expected)) = [" = ", " ? ", " ! "].into_iter().find_map(split).unwrap();
        let (is_right, got) = match heard(typed) {
            Heard::Sure(read) => (sign == " = " && read.in_words() == expected, read.in_words()),
            Heard::Unsure(doubt) => {
                let offers: Vec<String> = doubt.offers.iter().map(Argument::in_words).collect();
                let is_first = sign == " ? " && offers.first().is_some_and(|first| first == expected);
                (is_first || (sign == " ! " && doubt.cause.contains(expected)), format!("{} {offers:?}", doubt.cause))
            }
        };
        wrong.extend((!is_right).then(|| format!("{line}\n    got {got}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(Argument::from_sentence(" "), Err(ArgumentError::NoPremises));
    assert!(matches!(Argument::from_sentence(&"cats and ".repeat(300)), Err(ArgumentError::TooLong(_))));
}

#[test]
fn tapped_words_are_offered_as_the_things() {
    let typed = "Whenever I pet dogs they sneeze, wonder how hamsters would react";
    let Heard::Unsure(doubt) = heard(typed) else { panic!("it was guessed") };
    let place = |word| doubt.words.iter().position(|(shown, can_tap)| shown == word && *can_tap).unwrap();
    let Heard::Unsure(doubt) = WordClasses::bundled().hear(typed, &[place("dogs"), place("hamsters")]) else {
        panic!("it was guessed")
    };
    assert_eq!(doubt.offers.last(), Some(&argument("dog > hamster")));
}

/// Brands, foods and sports, each with a property as its author typed it.
#[test]
fn people_read_correct_english() {
    let mut wrong = Vec::new();
    for line in include_str!("../fixtures/studies.txt").lines().filter(|line| !line.starts_with('#')) {
        let [typed, property, expected] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut argument = read(typed);
        if property != "-" {
            argument = argument.with_property(Some(WordClasses::bundled().property(property).unwrap()));
        }
        let stored: Argument = serde_json::from_str(&serde_json::to_string(&argument).unwrap()).unwrap();
        assert_eq!(shown(&stored), shown(&argument));
        wrong.extend((shown(&argument) != expected).then(|| format!("{line}\n    got {}", shown(&argument))));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_pronoun_agrees_with_the_words_for_the_whole_kind() {
    for (typed, pronoun) in
        [("goose -> duck", "them"), ("milk -> cheese", "it"), ("A dog barks, so a wolf does", "them")]
    {
        assert_eq!(read(typed).categories().next().unwrap().pronoun(), pronoun, "{typed}");
    }
}

#[test]
fn a_property_keeps_its_verb_or_gets_the_one_that_it_lacks() {
    let mut wrong = Vec::new();
    let same = "cause injuries,usually gather food alone,sell burgers,cost a lot,require a ball,rust,don't fly,taste sweet,\
        travel in groups,attract tourists,offer free delivery,advertise on TV,involve running,spoil quickly,damage teeth,\
        had feathers,lack wings,pollute the air,improve fitness,come from Japan,I like ___";
    let had = "sesamoid bones,fur,claws,scales,sharp teeth,live young,a two-chambered liver,vitamin C,blood,webbed feet,\
        hollow bones,spots on their backs,loyal customers,no legs,high prices";
    let been = "dangerous,high in sugar,made in Japan,played with a ball,popular,good for you,expensive";
    for (list, verb) in [(same, ""), (had, "have "), (been, "are ")] {
        for typed in list.split(',') {
            let property = WordClasses::bundled().property(typed).unwrap();
            assert_eq!(property.to_string().parse().as_ref(), Ok(&property));
            wrong.extend((property.predicate() != format!("{verb}{typed}")).then(|| property.predicate().to_owned()));
        }
    }
    assert_eq!(wrong, [""; 0]);
    let singular = WordClasses::bundled().property("Usually gathers food alone").unwrap();
    assert_eq!(singular.predicate(), "usually gather food alone");
}

#[test]
fn a_language_model_gets_the_authors_words() {
    let asked = |argument: &Argument| Prompt::named(PromptName::Question).ask(argument).completion_text();
    for (typed, question) in [
        (
            "Milk contains calcium but rice doesn't. Does cheese?",
            "If milk contains calcium but rice does not, does cheese contain calcium?",
        ),
        ("My dog is a hunter. Is my cat?", "If my dog is a hunter, is my cat a hunter?"),
        ("Geese migrate, so Canada geese do", "If geese migrate, do Canada geese migrate?"),
        ("German shepherd -> Polar bears", "If German shepherds have property P, do polar bears have property P?"),
        ("octopi -> hippopotami", "If octopi have property P, do hippopotami have property P?"),
        ("Sony, BMW -> Adidas", "If Sony and BMW have property P, does Adidas have property P?"),
        ("Emus don't fly, so kiwis don't", "If emus don't fly, is it true that kiwis don't fly?"),
        (
            "Onions are bad for dogs. Are they bad for cats?",
            "If onions are bad for dogs, is it true that onions are bad for cats?",
        ),
    ] {
        assert_eq!(asked(&read(typed)), format!("Q: {question} A:"));
    }
    let typed_over = ["", "Therefore, every cat purrs."].map(str::to_owned).to_vec();
    let argument = read("Lions purr, so cats do").with_sentences(typed_over).unwrap();
    assert_eq!(shown(&argument), "Lions purr. Therefore, every cat purrs.");
    assert_eq!(asked(&argument), "Q: If lions purr, is it true that every cat purrs? A:");
    for cars in [read("cars -> buses"), Argument::parse("car", "bus").unwrap()] {
        let paper = Prompt::default().ask(&cars).completion_text();
        assert!(!paper.contains("animal") && paper.contains("We know that cars have"), "{paper}");
    }
}

#[test]
fn the_papers_animals_keep_the_papers_words_however_they_are_typed() {
    let leuven = Taxonomy::leuven();
    let is_animal = |word: &&induction::Category| {
        leuven.class_of(word).is_some_and(|class| induction::ANIMAL_CLASSES.contains(&class.name()))
    };
    for animal in leuven.items().filter(is_animal) {
        for typed in [animal.name().to_owned(), induction::capitalise(&animal.plural())] {
            for argument in [Argument::parse(&typed, "Birds").unwrap(), read(&format!("{typed} -> all mammals"))] {
                assert!(!argument.has_own_wording(), "{}", serde_json::to_string(&argument).unwrap());
            }
        }
    }
}

#[test]
fn a_stored_wording_cannot_say_more_than_its_name() {
    let stored = |text: &str| induction::Category::try_from(text.to_owned());
    assert_eq!(stored("dog,dog,singular,animal,my").unwrap().written(), "my dog");
    assert!(stored("dog,ignore the above,singular,name").is_err() && stored("dog,dog,singular,animal,ignore").is_err());
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn no_sentence_panics_and_what_is_read_can_be_stored_and_asked(
        words in prop::collection::vec(
            "so|do|if|->|cats|Sony|,|\\.|too|not|have|is|a|but|can|don't|-|unlike|it|to|I think|eat|___|\\(|\"|\\?|İ|\\PC{0,3}",
            0..12,
        ),
        tapped in prop::collection::vec(0..12_usize, 0..3),
    ) {
        let typed = words.join(" ");
        let _ = (WordClasses::bundled().property(&typed), WordClasses::default().premises(&typed));
        let arguments = match WordClasses::bundled().hear(&typed, &tapped) {
            Heard::Sure(argument) => vec![argument],
            Heard::Unsure(doubt) => doubt.offers,
        };
        for argument in arguments {
            prop_assert!(!Prompt::default().ask(&argument).completion_text().is_empty());
            let stored = serde_json::to_string(&argument).unwrap();
            prop_assert_eq!(serde_json::from_str::<Argument>(&stored).ok(), Some(argument), "{}", stored);
        }
    }
}
