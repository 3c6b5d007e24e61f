use classroom::{Answers, ClassResults, DesignLink, Experiment, FoundCodes, LinkError, Respondents, Screen, Wanted};
use induction::stored::Stored;
use induction::{Argument, CognitiveModel, Scorer};
use proptest::prelude::*;
use studies::analysis::Effects;
use studies::design::Design;
use studies::{Condition, Item, Study, Task, bundled};

use crate::{assert_rounds_to, seeded_cases, word};

const FILE: &[u8] = include_bytes!("../fixtures/design-v1.json");
/// The same study's link, and a student's and a chatbot's code for it.
const FROZEN: &str = include_str!("../fixtures/design-link-v1.txt");

fn item(sentence: &str, label: &str) -> Item {
    let mut item = Item::single(&Argument::from_sentence(sentence).expect("the test's study is valid"));
    item.label = Some(label.to_owned()).filter(|label| !label.is_empty());
    item
}

fn rating(sentences: &[&str]) -> Design {
    let items = sentences.iter().map(|sentence| item(sentence, "")).collect();
    Design::new("Mine", Task::Rating, vec![Condition::new("A", None, items)])
}

fn frozen() -> Experiment {
    Experiment::of(Design::from_file(FILE).expect("the test's study is valid")).expect("the test's study is valid")
}

fn pooled(experiment: &Experiment, codes: &[Answers]) -> Respondents {
    let text: Vec<String> = codes.iter().map(|code| format!("here: {code} thanks")).collect();
    Respondents::of(experiment, FoundCodes::in_text(&text.join("\n")), Wanted::Class(7))
}

#[test]
fn a_frozen_file_link_and_codes_keep_their_meaning() {
    let (experiment, lines) = (frozen(), FROZEN.lines().collect::<Vec<_>>());
    let student = Answers::new(7, 12345, experiment.id(), &[7, 1, 4, 0, 2]);
    let chatbot = Answers::new(7, 2, experiment.id(), &[5, 5]).by_chatbot("Näive 2");
    assert_eq!(lines[1..], [student.to_string(), chatbot.to_string()]);
    assert_eq!((lines[1].to_lowercase().parse(), lines[2].parse()), (Ok(student), Ok(chatbot)));
    assert_eq!(&Design::from_link(lines[0]).unwrap(), experiment.design());
    assert_eq!(experiment.design().to_json().as_bytes(), FILE);
    assert_eq!(experiment.condition(12345).name, "random");
    assert_eq!(
        experiment.compared_by(12345)[..2],
        [[&word("lion"), &word("tiger")], [&word("lion"), &word("hamster")]]
    );
}

#[test]
fn a_cut_or_altered_link_is_damaged() {
    let link = frozen().design().to_link();
    for at in 1..link.len() {
        let other = if &link[at..=at] == "A" { "B" } else { "A" };
        for damaged in [
            link[..at].to_owned(),
            format!("{}{other}{}", &link[..at], &link[at + 1..]),
            format!("{link}{}", &link[at..]),
        ] {
            assert_eq!(Design::from_link(&damaged), Err(LinkError::Damaged), "{damaged}");
        }
    }
    assert_eq!(Experiment::linked(Some(""), bundled::table1()), Err(LinkError::Damaged));
}

#[test]
fn an_edited_study_refuses_the_old_codes() {
    let mut edited = frozen().design().clone();
    edited.conditions[1].items.swap(0, 1);
    let found = pooled(&Experiment::of(edited).unwrap(), &[Answers::new(7, 1, frozen().id(), &[1, 2, 3])]);
    assert!(found.students.is_empty() && found.problems[0].reason.contains("before an edit"));
}

#[test]
fn votes_add_up_to_one_student_and_a_second_try_changes_nothing() {
    let classic = Experiment::classic(bundled::table1());
    let code = |given: &[u8]| Answers::new(7, 5, Answers::CLASSIC, given);
    let ranked = [&[1; 11][..], &[2, 1, 3, 4, 5, 6, 7, 8]].concat();
    let found = pooled(
        &classic,
        &[code(&[0, 1]), code(&[1, 2]), code(&[1]), code(&[1; 11]), code(&ranked), code(&[2; 11]), code(&[3])],
    );
    assert_eq!(found.students, [code(&ranked)]);
    assert!(code(&ranked).to_string().starts_with("SES1-"));
    assert_eq!(found.students[0].lab_result().unwrap().ranking, Some([1, 0, 2, 3, 4, 5, 6, 7]));
    assert_eq!(found.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [6, 7]);
}

#[test]
fn chatbots_are_pooled_by_name_and_are_no_students() {
    let experiment = frozen();
    let code = |student, given: &[u8]| Answers::new(7, student, experiment.id(), given);
    let found =
        pooled(&experiment, &[code(2, &[1]), code(2, &[7]).by_chatbot("Bot"), code(4, &[0, 3]).by_chatbot(" bot\n")]);
    let named = found.chatbots_by_name();
    assert_eq!((found.students.len(), named.len(), named[0].0), (1, 1, "Bot"));
    let means: Vec<_> = (0..3).map(|item| experiment.by_condition(&named[0].1)[0].mean_as_given(item)).collect();
    assert_eq!(means, [Some(7.0), Some(3.0), None]);
}

#[test]
fn answers_become_trials_by_condition_and_label() {
    let experiment = frozen();
    let given = [[2, 6, 1], [4, 5, 1], [3, 5, 2], [4, 4, 3], [1, 6, 0]];
    let students: Vec<Answers> =
        (0..).zip(given).map(|(student, given)| Answers::new(7, student, experiment.id(), &given)).collect();
    let observations = experiment.observations(&students);
    let (trials, first) = (observations.trials.as_ref().unwrap(), observations.arguments().next().unwrap());
    let found = Effects::of(&observations, [trials.factor("condition"), trials.factor("label")]).unwrap();
    let means: Vec<String> = found.cells.iter().map(|(_, cell, _)| format!("{} {:.3}", cell.n, cell.mean)).collect();
    assert_eq!(means, ["3 1.667", "3 5.667", "2 3.000", "2 4.500"]);
    assert_eq!(trials.len(), 14);
    assert_eq!(first.context().unwrap().text(), "A friend chose these, to <b>help</b> you.");
    assert_eq!(first.property().unwrap().predicate(), "need vitamin K");
}

#[test]
fn a_class_rates_the_similarities_of_anything_for_the_scm() {
    let mut design = rating(&["zorps and blicks -> all gadgets", "zorps -> daxes"]);
    design.rates_similarities = true;
    let experiment = Experiment::of(design).unwrap();
    // The pairs are zorp and blick, zorp and dax, and blick and dax.
    let students = [[1, 1, 7, 4, 1], [1, 1, 1, 4, 0]].map(|given| Answers::new(7, 0, experiment.id(), &given));
    let table = experiment.similarities("ours", &students).unwrap();
    assert_eq!(table.between(&word("blick"), &word("dax")), Some(0.0));
    let strength = |at: usize| {
        Scorer::new(&table)
            .strength(CognitiveModel::default(), experiment.design().conditions[0].items[at].stimulus.argument())
    };
    assert_rounds_to(strength(0).unwrap(), 2.5 / 3.0, 9);
    assert_rounds_to(strength(1).unwrap(), 0.5 * 0.5 + 0.5 * 2.0 / 3.0, 9);
}

#[test]
fn a_studys_own_classes_nest() {
    let taxonomy =
        rating(&["robins and crows -> animals", "robins and crows -> birds", "crows -> hens"]).taxonomy().unwrap();
    let above = ["robin", "hen", "bird"].map(|name| taxonomy.class_of(&word(name)).unwrap().name());
    assert_eq!(above, ["bird", "bird", "animal"]);
}

#[test]
fn power_agrees_with_the_noncentral_t() {
    // SciPy: a paired test of 34 at d = 0.5, and two groups of 17; 34 and 64 in each group reach 0.8.
    let chances = frozen().chances(34, 0.5);
    assert_rounds_to(chances[0].power.unwrap(), 0.8078, 4);
    assert_rounds_to(chances[1].power.unwrap(), 0.2930, 3);
    assert_eq!(chances.iter().map(|chance| chance.needed).collect::<Vec<_>>(), [Some(34), Some(128), Some(128)]);
    assert_eq!(frozen().chances(3, 0.5)[1].power, None);
}

#[test]
fn a_change_of_task_keeps_every_argument_and_a_fault_is_named() {
    let classic = Design::classic(bundled::table1());
    let mut design = classic.clone();
    design.set_task(Task::Ranking);
    assert!(design.arguments().eq(classic.arguments()));
    assert_eq!(design.faults(), ["The study needs 2 to 12 arguments to rank, and has 22."]);
    design.set_task(Task::Choice);
    assert_eq!(design, classic);
    let items = vec![item("cats, cows -> dogs", "diverse"), item("cats, lions -> dogs", "narrow")];
    let labelled = Design::new("Mine", Task::Rating, vec![Condition::new("A", None, items)]);
    let mut there_and_back = labelled.clone();
    there_and_back.set_task(Task::Choice);
    there_and_back.set_task(Task::Rating);
    assert_eq!(there_and_back, labelled);
    let mut odd = rating(&["cats -> dogs", "cats -> mice", "cats -> cows"]);
    odd.set_task(Task::Choice);
    assert_eq!(odd.faults(), ["The study has an item, number 2, that lacks its second argument."]);
}

#[test]
fn a_sampling_study_starts_a_design_that_asks_the_same() {
    let study = Study::from_json(include_bytes!("../../../../public/data/studies/hayes-2019.json")).unwrap();
    let design = Design::of_study(&study).unwrap();
    assert_eq!((design.faults(), design.conditions[1].name.as_str()), (vec![], "random"));
    assert_eq!(design.study().stimuli().sampled, study.stimuli().sampled);
    assert_eq!(Design::from_link(&design.to_link()), Ok(design));
}

#[test]
fn a_results_link_holds_every_answer_and_no_code_that_was_handed_in() {
    let experiment = frozen();
    let handed_in = [(81_723, [2, 6, 1]), (5_000_002, [4, 5, 1]), (977, [3, 5, 2])];
    let students = handed_in.map(|(student, given)| Answers::new(7, student, experiment.id(), &given));
    let shared = experiment.shared_codes(&pooled(&experiment, &students));
    let results = ClassResults::from_id(&ClassResults::id(Some(&experiment.design().to_link()), &shared)).unwrap();
    assert!(results.respondents.students.iter().all(|one| one.class == 0 && one.student < 10));
    assert_eq!(results.study().parts[0].observations.items, experiment.observations(&students).items);
}

#[test]
fn the_classic_lab_is_a_study_in_which_an_unfinished_sitting_counts() {
    let classic = Experiment::classic(bundled::table1());
    let ranked = [&[1; 11][..], &[2, 1, 3, 4, 5, 6, 7, 8]].concat();
    let study = classic.study("Us", &[Answers::new(7, 1, 0, &ranked), Answers::new(7, 2, 0, &[2, 1])]);
    let [choices, ranks] = [0, 1].map(|part| &study.parts[part].observations);
    let votes: Vec<_> = choices.items[..3].iter().map(|observed| (observed.mean, observed.count)).collect();
    assert_eq!(votes, [(Some(0.5), 2), (Some(1.0), 2), (Some(1.0), 1)]);
    assert_eq!((ranks.task, ranks.mean_as_given(0), ranks.items[1].mean), (Task::Ranking, Some(2.0), Some(1.0)));
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn any_design_reads_back_from_its_link(texts in prop::array::uniform6("[a-zé#,+<\\t\\n ]{0,12}"), rates: bool) {
        let [title, name, label, story, property, noun] = texts;
        let mut one = item("lions, not zebras -> all mammals", label.trim());
        one = one.map(|argument| argument.map(|old| noun.parse().ok().filter(|_| old.name() == "lion").unwrap_or(old.clone())).with_property(property.parse().ok()));
        let mut design = Design::new(&title, Task::Rating, vec![Condition::new(&name, story.parse().ok(), vec![one])]);
        (design.rates_similarities, design.consent) = (rates, story.parse().ok());
        let read = Design::from_link(&design.to_link()).unwrap();
        prop_assert!(read.arguments().eq(design.arguments()));
        prop_assert!(read.title.split_whitespace().eq(title.split_whitespace()));
        prop_assert_eq!((read.id(), &read.consent, read.rates_similarities), (design.id(), &design.consent, rates));
    }

    #[test]
    fn a_code_is_found_in_text_and_one_wrong_symbol_is_caught(
        student: u32, study in 1_u32.., given in prop::collection::vec(0..16_u8, 0..100), name in prop::option::of("\\PC{0,50}"), at in 10..14_usize,
    ) {
        let answers = Answers::new(7, student, study, &given);
        let answers = name.map_or(answers.clone(), |name| answers.by_chatbot(&name));
        let mut code = answers.to_string();
        prop_assert_eq!(FoundCodes::in_text(&format!("Ada,{code} {code},done")).codes, [(1, answers.clone()), (1, answers)]);
        code.replace_range(at..=at, if &code[at..=at] == "X" { "Y" } else { "X" });
        prop_assert!(code.parse::<Answers>().is_err());
    }

    #[test]
    fn each_student_meets_every_item_once_with_sides_balanced(student: u32) {
        let mut design = Design::classic(bundled::table1());
        design.conditions[0].items.truncate(4);
        design.rates_similarities = true;
        let experiment = Experiment::of(design).unwrap();
        let screens = experiment.screens(student);
        let mut slots: Vec<usize> = screens.iter().filter_map(Screen::slot).collect();
        slots.sort_unstable();
        prop_assert!(slots.into_iter().eq(0..4 + experiment.compared_by(student).len()));
        let as_written = screens.iter().filter(|screen| matches!(screen, Screen::Choice { options: [(_, 1), _], .. }));
        prop_assert_eq!(as_written.count(), 2);
    }
}

fn shown(design: &Design) -> Vec<String> {
    let items = design.framed(&design.conditions[0]);
    items.iter().flat_map(|item| item.stimulus.argument().lines()).map(|line| line.text()).collect()
}

/// The text of a link that 0.2.0 made from "football, Sony -> milk" and the property "cause injuries".
#[test]
fn a_released_link_shows_the_words_that_its_first_participants_saw() {
    let link = classroom::pack("Old\trating\thave cause injuries\n#\tA\n\t\tfootball+sony,milk");
    let design = Design::from_link(&link).unwrap();
    let seen =
        ["Footballs have cause injuries.", "Sonies have cause injuries.", "Therefore, milk have cause injuries."];
    assert_eq!((shown(&design), design.to_link()), (seen.map(str::to_owned).to_vec(), link));
}

#[test]
fn a_new_link_and_file_keep_the_authors_words() {
    let design = Design::from_file(include_bytes!("../fixtures/design-v2.json")).unwrap();
    let link = design.to_link();
    let read = Design::from_link(&link).unwrap();
    let seen = ["Sony sells phones.", "Adidas never has.", "Therefore, my dog sells phones."];
    assert_eq!((&link[..1], shown(&read), read.to_json()), ("2", seen.map(str::to_owned).to_vec(), design.to_json()));
    assert_eq!(read.conditions[0].instructions.as_ref().unwrap().text(), "Read.\n\nThen rate.");
    assert_eq!(read.taxonomy().unwrap().class_of(&word("sony")).unwrap().name(), "brand");
    assert_eq!(read.id(), 1_151_548_222);
}

#[test]
fn a_rabbit_among_birds_is_no_bird_and_all_cars_are_a_class() {
    let mut design = rating(&["crows, peacocks, rabbits -> all birds", "Fords, Toyotas -> all cars"]);
    let class_of = |design: &Design, name| design.taxonomy().unwrap().class_of(&word(name)).unwrap().name().to_owned();
    assert_eq!(["crow", "rabbit", "ford"].map(|name| class_of(&design, name)), ["bird", "mammal", "car"]);
    assert_eq!(design.species().len(), 5);
    design.set_class(&word("rabbit"), Some(word("bird")));
    assert_eq!(class_of(&design, "rabbit"), "bird");
}

#[test]
fn similarities_are_dealt_so_that_a_class_of_the_stated_size_rates_every_pair() {
    let sentences: Vec<String> = ('a'..='j').map(|letter| format!("{letter}orps -> {letter}axes")).collect();
    let mut design = rating(&sentences.iter().map(String::as_str).collect::<Vec<_>>());
    design.rates_similarities = true;
    // By inclusion and exclusion, 7 shares among 15 people, and then 3.
    assert_rounds_to(Experiment::of(design.clone()).unwrap().chance_of_unrated_pairs(15), 0.5661, 4);
    design.people = Some(15);
    let experiment = Experiment::of(design).unwrap();
    assert_rounds_to(experiment.chance_of_unrated_pairs(15), 0.0069, 4);
    let students =
        [0, 1, 2].map(|student| Answers::new(7, student, experiment.id(), &[1; 74][..74 - usize::from(student > 0)]));
    assert_eq!([experiment.unrated_pairs(&students[..2]), experiment.unrated_pairs(&students)], [63, 0]);
}

#[test]
fn labels_survive_a_change_of_task() {
    let labels = ["same", "same", "", "", "one", "", "", "other"];
    let items = ('a'..).zip(labels).map(|(letter, label)| item(&format!("{letter}orps -> cats"), label)).collect();
    let design = Design::new("Mine", Task::Rating, vec![Condition::new("A", None, items)]);
    let mut there_and_back = design.clone();
    there_and_back.set_task(Task::Choice);
    there_and_back.set_task(Task::Rating);
    assert_eq!(there_and_back, design);
}
