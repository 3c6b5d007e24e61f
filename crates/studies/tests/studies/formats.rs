//! Files of each version, which every later release must open. The fixtures are frozen: add to them, and never edit them.

use induction::stored::{Bundled, FormatError, Stored};
use induction::{Origin, Outcome, Representation, Similarities};
use studies::analysis::Catalogue;
use studies::dataset::Dataset;
use studies::{Run, Study};

use crate::{argument, assert_rounds_to, word};

const RUN: &str = include_str!("../fixtures/run-v1.json");

/// Opens the file, and checks that saving it again loses and adds nothing.
fn opened<T: Stored>(json: &str) -> T {
    let stored = T::from_json(json.as_bytes()).expect("the fixture opens");
    let value = |text: &str| serde_json::from_str::<serde_json::Value>(text).expect("it is JSON");
    assert_eq!(value(&stored.to_json()), value(json));
    stored
}

#[test]
fn a_run_gives_its_strengths_its_prompts_and_what_is_left_to_ask() {
    let run: Run = opened(RUN);
    let responses = run.responses(Origin::Imported);
    assert_rounds_to(responses.strength(&argument("robin > bird")).unwrap(), 0.731059, 6);
    assert_eq!(responses.preference(&run.stimuli.pairs[0]).outcome(), Outcome::Won);
    let [left] = &run.remaining()[..] else { panic!("one argument is unanswered") };
    assert_eq!(run.setup.exact_prompt(&run.question(left)), "<user>mice, so all marsupials?</user>");
}

#[test]
fn every_kind_of_dataset_opens() {
    let summaries: Vec<String> =
        include_str!("../fixtures/datasets-v1.jsonl").lines().map(|json| opened::<Dataset>(json).summary()).collect();
    let expected = [
        "1 arguments",
        "4 ratings of 1 arguments",
        "1 pairs of arguments",
        "2 similarities among 3 items",
        "GPT-2's similarities for Figures 2B and 2C",
        "3 items in 1 classes",
        "6 answers from toy, custom prompt",
    ];
    assert_eq!(summaries, expected);
}

#[test]
fn a_dataset_with_trials_opens_unless_its_columns_disagree() {
    let json = include_str!("../fixtures/dataset-v2.json");
    let dataset: Dataset = opened(json);
    let trials = dataset.observations().unwrap().trials.as_ref().unwrap();
    assert_eq!(
        (dataset.arguments(), &trials.participants[..]),
        (vec![&argument("cow > horse")], &["Ann".to_owned()][..])
    );
    assert_eq!(
        trials.rating_of_trial.iter().flatten().map(|&share| trials.on_scale(share)).collect::<Vec<_>>(),
        [7.0, 4.0]
    );
    assert_eq!(trials.conditions().next().unwrap().levels, ["teacher", "random"]);
    for (sound, spoilt) in [("[0,1]", "[0,2]"), ("[0,0]", "[0]"), ("[0,null]", "[1,null]"), ("[1.0,0.5]", "[7.0,4.0]")]
    {
        assert!(matches!(
            Dataset::from_json(json.replace(sound, spoilt).as_bytes()),
            Err(FormatError::Malformed { .. })
        ));
    }
}

#[test]
fn a_models_similarities_open_with_their_gaps() {
    let table = opened::<Representation>(include_str!("../fixtures/similarities-v1.json")).leuven;
    let between = |a, b| table.between(&word(a), &word(b));
    assert_eq!(
        [between("cow", "horse"), between("horse", "possum"), between("cow", "possum")],
        [Some(0.75), Some(0.25), None]
    );
}

#[test]
fn a_newer_cut_off_or_foreign_file_is_refused() {
    assert!(matches!(
        Run::from_json(RUN.replace("\"version\":1", &format!("\"version\":{}", Run::VERSION + 1)).as_bytes()),
        Err(FormatError::Newer { .. })
    ));
    assert!(matches!(Run::from_json(&RUN.as_bytes()[..RUN.len() / 2]), Err(FormatError::Malformed { .. })));
    assert!(Dataset::from_json(RUN.as_bytes()).unwrap_err().to_string().contains("its format is \"sesamoid-run\""));
}

#[test]
fn a_catalogue_a_table_and_a_study_open() {
    let catalogue: Catalogue = opened(include_str!("../fixtures/catalogue-v1.json"));
    assert_eq!((catalogue.runs[0].id.as_str(), catalogue.runs[0].classic.answers.len()), ("gpt2", 102));
    let table: Bundled<Similarities> = opened(include_str!("../fixtures/table-v1.json"));
    assert_eq!(table.table.between(&word("horse"), &word("cow")), Some(0.93));
    let study: Study = opened(include_str!("../fixtures/study-v1.json"));
    assert_eq!((study.stimuli().pairs.len(), study.responses().strength(&argument("cow > horse"))), (3, Some(0.6)));
}

#[test]
fn a_negative_premise_a_property_or_a_story_makes_a_file_version_2() {
    let run: Run = opened(include_str!("../fixtures/run-v2.json"));
    let asked = &run.answers[0].shown.first;
    assert_eq!(
        run.setup.exact_prompt(&run.setup.prompt.ask(asked)),
        "Picked by lot.\nLions can swim but zebras cannot; horses?"
    );
    let dataset: Dataset = opened(include_str!("../fixtures/arguments-v2.json"));
    assert_eq!(dataset.arguments(), [asked]);
    let study: Study = opened(include_str!("../fixtures/study-v2.json"));
    assert_eq!(study.stimuli().arguments().len(), 4);

    let mut only_in_the_prompt: Run = opened(RUN);
    only_in_the_prompt.setup.prompt = only_in_the_prompt.setup.prompt.with_property("can swim").unwrap();
    assert_eq!(
        [only_in_the_prompt.version_needed(), run.version_needed(), dataset.version_needed(), study.version_needed()],
        [2; 4]
    );
}

#[test]
fn repeated_ratings_make_a_run_version_3_and_give_their_mean() {
    let run: Run = opened(include_str!("../fixtures/run-v3.json"));
    let [(argument, rating)] = &run.repeated_ratings()[..] else { panic!("one argument was repeated") };
    let [mean, sd] = [run.responses(Origin::Recorded).strength(argument), rating.sd()].map(Option::unwrap);
    assert_eq!(
        format!("{mean:.6} {sd:.6} from {} of {}", rating.count(), rating.asked),
        "0.600000 0.200000 from 3 of 4"
    );
    assert!(run.remaining().is_empty());
}

#[test]
fn an_authors_own_words_make_a_run_version_4_and_a_study_version_3() {
    let run: Run = opened(include_str!("../fixtures/run-v4.json"));
    let study: Study = opened(include_str!("../fixtures/study-v3.json"));
    let asked = &run.stimuli.sampled[0];
    assert!(run.setup.exact_prompt(&run.setup.prompt.ask(asked)).contains("Adidas"));
    assert_rounds_to(run.responses(Origin::Recorded).strength(study.stimuli().arguments()[0]).unwrap(), 0.656, 3);
}
