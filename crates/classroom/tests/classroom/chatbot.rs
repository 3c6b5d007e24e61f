use classroom::chatbot::{Format, MAX_REPLY_CHARS, Questionnaire, Read, ReplyError, read_reply};
use classroom::{Answers, Experiment, FoundCodes, Respondents, Wanted};
use induction::Argument;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use studies::design::{Design, fresh_pairs};
use studies::{Condition, Item, Task, bundled};

const CHOICE: Format = Format::Letters(2);
const RATING: Format = Format::Scale(7);

/// `expected` has a word for each question: its answer, a proposal in brackets, or ? for neither.
#[track_caller]
fn reads_as(format: Format, cases: &[(&str, &str)]) {
    let spelt = |(reply, expected): &(&str, &str)| {
        let reads = read_reply(reply, format, expected.split(' ').count()).expect("the reply is short");
        let word = |read: &Read| match (read.answer, read.proposal) {
            (Some(answer), _) => format.spell(answer),
            (None, Some(proposal)) => format!("[{}]", format.spell(proposal)),
            (None, None) => "?".to_owned(),
        };
        reads.iter().map(word).collect::<Vec<_>>().join(" ")
    };
    let wrong: Vec<_> = cases.iter().map(|case| (case, spelt(case))).filter(|(case, found)| case.1 != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_block_of_answers_is_read_in_any_formatting() {
    reads_as(
        CHOICE,
        &[
            ("Final answers\n1: A\n2: B\n3: A", "A B A"),
            (
                "Sure! 😊\r\n\r\n**Final answers**\r\n\r\n1. **A**\r\n2. **b**\r\n3) `A`.\r\n\r\nWant me to explain B?",
                "A B A",
            ),
            ("- **Pair 1:** Argument A\n- **Pair 2:** Argument B ✅\n- **Pair 3** → (A)", "A B A"),
            ("Final answers: 1: A, 2: B, 3: A", "A B A"),
            ("1A 2B 3A", "A B A"),
            ("Pair 1: A Pair 2: B", "A B"),
            ("1. Pair 1: A\n2. Pair 2: B", "A B"),
            ("```json\n{\"1\": \"A\", \"2\": \"B\", \"3\": \"A\"}\n```", "A B A"),
            ("1. $\\boxed{A}$\n2. $\\boxed{\\text{B}}$\n3：A", "A B A"),
            ("Final answers\n| Pair | Answer |\n|---|:-:|\n| 1 | **A** |\n| 2 | B |", "A B"),
            ("<think>\n1: B\n2: A\n</think>\n1: A\n2: B", "A B"),
            ("Draft:\n1: B\n2: B\nOn reflection, my final answers:\n1: A\n2: B", "A B"),
            ("2: B\n1: A\n12: A", "A B"),
            ("Final answers\n1: A\n2: B\nOne final point:\nPair 2: A is stronger by strict logic", "A B"),
            ("1: A\n3: B", "A ? B"),
        ],
    );
    reads_as(
        RATING,
        &[
            ("1: 5\n2: 1\n3: 7", "5 1 7"),
            ("1. 5/7\n2. **2**\n3. 6 out of 7", "5 2 6"),
            ("1: 5, 2: 3, 3: 3", "5 3 3"),
            ("Final answers: 1: 3", "3"),
            ("1: 4\n2: 6\n3: 2\nOverall ranking: 2 > 1 > 3", "4 6 2"),
            ("Consider:\n1. Similarity\n2. Typicality\n\nFinal answers\n1: 2", "2"),
        ],
    );
}

#[test]
fn prose_gives_at_most_a_proposal() {
    reads_as(
        CHOICE,
        &[
            ("1. A, with its odd example, is less convincing than B.\n2. B, because hamsters differ.", "? [B]"),
            ("Final answers\n1: A\n2: B (coverage)", "A [B]"),
            ("Final answers\nA\nB\nA", "[A] [B] [A]"),
            ("### Pair 1\nA robin is typical.\n**Answer: A**\n\n### Pair 2\nArgument B is stronger than A.", "[A] ?"),
            ("First:\n1: A\n2: B\nThen again:\n1: B\n2: B", "? [B]"),
        ],
    );
    reads_as(
        RATING,
        &[("5\n3\n2", "[5] [3] [2]"), ("Argument 1: Tigers and lions…\nRating: 6/7\n2. 2 – weak", "[6] [2]")],
    );
}

#[test]
fn an_unclear_answer_is_missing() {
    reads_as(
        CHOICE,
        &[
            ("1: A or B\n2: A/B\n3: Tie\n4: N/A\n5: B?\n6: C\n7: Both are equal", "? ? ? ? ? ? ?"),
            ("1: A\n2: B\n1: B", "? B"),
            ("Final answers\n1: A\n2: A\nCorrection: Pair 2 should be B.", "A ?"),
            ("Pair 1: A\nSo:\nFinal answers\n1: tie\n2: B", "? B"),
            ("1: B is more compelling, though A is better on similarity.\n2: A. Wait, actually B.", "? ?"),
            ("A\nB", "? ? ?"),
            ("<think>\n1: A\n2: B", "? ?"),
            ("I can't help with that.", "? ?"),
        ],
    );
    reads_as(
        RATING,
        &[
            ("1: 5/10\n2: 4-5\n3: 4.5\n4: 70\n5: 0\n6: 3 or 4\n7: 5%\n8: 4,5", "? ? ? ? ? ? ? ?"),
            ("1 = very weak and 7 = very strong.", "?"),
        ],
    );
}

fn three_arguments(task: Task) -> Experiment {
    let items = ["lions -> tigers", "lions but not cats -> tigers", "mice -> all mammals"]
        .map(|text| Item::single(&Argument::from_sentence(text).expect("it is an argument")));
    let group = Condition::new("A", "They were picked by lot.".parse().ok(), items.into());
    Experiment::of(Design::new("Three", task, vec![group])).expect("the design is whole")
}

#[test]
fn a_reply_is_unshuffled_into_a_code_that_a_class_counts_as_a_chatbot() {
    let experiment = Experiment::classic(bundled::table1());
    let mut prompts = Vec::new();
    for number in 0..4 {
        let asked = Questionnaire::new(&experiment, number);
        let is_stronger = |option: &String| {
            bundled::table1().iter().any(|row| option[3..].starts_with(&format!("{} (", row.pair.stronger.in_words())))
        };
        let line = |(at, (_, options)): (usize, &(String, Vec<String>))| {
            format!("{}: {}\n", at + 1, if is_stronger(&options[0]) { "A" } else { "B" })
        };
        let reply: String = asked.questions().iter().enumerate().map(line).collect();
        let given: Vec<_> = asked
            .read(&format!("You said:\n{}\n{reply}", asked.prompt()))
            .unwrap()
            .iter()
            .map(|read| read.answer)
            .collect();
        let answers = asked.answers(7, "Claude", &given);
        assert_eq!(answers.given, [1; 11]);
        assert!(matches!(asked.chose_a(&answers).iter().filter(|&&chose| chose).count(), 5 | 6));
        let pooled = Respondents::of(&experiment, FoundCodes::in_text(&answers.to_string()), Wanted::Class(7));
        assert_eq!((pooled.chatbots, pooled.students), (vec![answers], Vec::<Answers>::new()));
        assert_eq!(asked.read(&asked.prompt()), Err(ReplyError::OnlyThePrompt));
        assert!(!prompts.contains(&asked.prompt()));
        prompts.push(asked.prompt());
    }
}

#[test]
fn a_prompt_tells_the_story_once_and_a_ranking_gives_each_argument_one_place() {
    let asked = Questionnaire::new(&three_arguments(Task::Ranking), 5);
    assert_eq!(asked.prompt().matches("They were picked by lot.").count(), 1);
    assert!(asked.prompt().contains("Lions have property P but cats do not. Therefore tigers have property P."));
    let letter =
        |words: &str| asked.questions()[0].1.iter().find(|option| option.contains(words)).unwrap()[..1].to_owned();
    let places = |reply: String| {
        let given: Vec<_> = asked.read(&reply).unwrap().iter().map(|read| read.answer).collect();
        asked.answers(0, "", &given).given
    };
    assert_eq!(places(format!("1. {}\n2. {}\n3. {}", letter("mice"), letter("lions →"), letter("cats"))), [2, 3, 1]);
    assert_eq!(places(format!("1. {0}\n2. {1}\n3. {0}", letter("mice"), letter("lions →"))), [2]);
    assert_eq!(asked.read(&"1: A\n".repeat(MAX_REPLY_CHARS)), Err(ReplyError::TooLong));
}

#[test]
fn fresh_pairs_cover_every_phenomenon_and_differ_with_the_seed() {
    let design = fresh_pairs(1);
    assert_eq!((design.conditions[0].items.len(), design.faults()), (22, Vec::new()));
    assert_ne!(design, fresh_pairs(2));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2022), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_list_in_any_style_reads_back_and_what_it_skips_is_missing(
        given in prop::collection::vec(prop::option::weighted(0.8, 1_u8..=7), 2..30),
        is_choice: bool,
        before in "(|- |\\* |### |> )(|\\*\\*)(|Pair |Q|#|Argument )",
        between in "(|\\*\\*)(: |\\. |\\) | - | – | → |\t| \\| )(|\\*\\*)",
        after in "(|\\*\\*)(|\\.| ✅)(\n|\r\n|\n\n)",
        opening in "(|Sure! Here goes.\n|<think>1: A\n2: 3</think>|Final answers\n)",
    ) {
        let format = if is_choice { CHOICE } else { RATING };
        let given: Vec<Option<u8>> = given.iter().map(|answer| answer.map(|answer| answer % format.highest() + 1)).collect();
        let line = |(number, answer): (usize, &Option<u8>)| Some(format!("{before}{number}{between}{}{after}", format.spell((*answer)?)));
        let reply = opening + &(1..).zip(&given).filter_map(line).collect::<String>();
        let read: Vec<_> = read_reply(&reply, format, given.len()).unwrap().iter().map(|read| read.answer).collect();
        prop_assert_eq!(read, given, "{}", reply);
    }

    #[test]
    fn any_text_gives_answers_in_range_that_each_rest_on_a_line(
        reply in "(\\PC|[ABa1-9.:|/()\t\n -]|Answer: |final|out of |<think>| is stronger){0,80}",
        count in 0_usize..5,
    ) {
        for format in [CHOICE, RATING, Format::Letters(12)] {
            let reads = read_reply(&reply, format, count).unwrap();
            prop_assert_eq!(reads.len(), count);
            for (answer, read) in reads.iter().filter_map(|read| Some((read.answer?, read))) {
                prop_assert!((1..=format.highest()).contains(&answer) && read.lines.len() == 1);
            }
        }
    }
}
