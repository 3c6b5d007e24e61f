use std::collections::BTreeMap;

use classroom::class::{Census, ClassId, Settings, TaughtClasses};
use classroom::sitting::{LabProgress, LabRun, LabRuns, Paper};
use classroom::{Answers, Experiment};
use workbench::protocol::{Card, Use};

use super::slot::{Slot, Unreadable};
use super::*;
use crate::attempt::Attempt;
use crate::route::{Class, Page};

const CODE: &str = "SES1-003G-001G-742N-BAG2";
const FIRST_RELEASE: &str = include_str!("../../tests/fixtures/browser-storage-v1.json");
const SECOND_RELEASE: &str = include_str!("../../tests/fixtures/lab-storage-v1.json");

fn fixture<T: DeserializeOwned>(file: &str, key: &str) -> T {
    let all: serde_json::Value = serde_json::from_str(file).unwrap();
    decode(&all[key].to_string()).unwrap()
}

fn classic() -> Experiment {
    Experiment::classic(studies::bundled::table1())
}

#[test]
fn what_the_first_release_stored_opens_whole() {
    let mut runs = LabRuns::default();
    runs.adopt(&fixture(FIRST_RELEASE, "sesamoid:lab:0"));
    assert!(runs.0[0].is_finished());
    let result = runs.0[0].answers(&Paper { experiment: classic(), class: 0, ranking: false }).lab_result().unwrap();
    assert_eq!((result.student, result.chose_stronger[1], result.ranking), (7, false, Some([1, 0, 2, 3, 4, 5, 6, 7])));
    assert_eq!(
        fixture::<RelayChoice>(FIRST_RELEASE, "sesamoid:relay"),
        RelayChoice { address: Some("https://relay.example.edu/".into()), token: "otter".into() }
    );
    assert_eq!(fixture::<String>(FIRST_RELEASE, "sesamoid:codes:0"), "pasted codes");
    let card = fixture::<Card>(FIRST_RELEASE, "dataset card");
    assert_eq!((card.reasoner().to_string().as_str(), card.used_as), ("own:ratings", Use::Judgements));
}

#[test]
fn the_second_releases_runs_and_classes_open_whole() {
    let runs: LabRuns = fixture(SECOND_RELEASE, "sesamoid:runs:7");
    let run = runs.of(12345).unwrap();
    assert_eq!(
        (run.answer_to(10), run.answer_to(13), run.answer_to(11), run.is_finished()),
        (Some(2), Some(2), None, false)
    );
    assert_eq!((run.started, run.earlier_codes()), (Some(1_798_228_800_000.0), &[CODE.to_owned()][..]));

    let all: TaughtClasses = fixture(SECOND_RELEASE, keys::CLASSES);
    let [tuesday, collected] = &all.classes[..] else { panic!("there are two classes") };
    let form = Some("https://example.org/form".to_owned());
    let settings = Settings { name: "Tuesday".into(), ranking: true, form, others: [7].into(), vouched_for: 0 };
    assert_eq!((tuesday.id.number, &tuesday.settings.value), (7, &settings));
    assert_eq!(Census::of(tuesday, &classic()).codes(), CODE);
    let link = Page::Lab(Class { is_checked: false, ..Class::of(collected) }).href();
    assert_eq!(link, "#/lab?check=49&study=1abc&class=0008&inbox=k3j2h4g5&relay=https://relay.example.edu/");
    let collection = &collected.collections()[0];
    assert_eq!((collection.key.as_str(), collection.fetched, collection.expires), ("secret", 3, 1_800_820_800));
    assert_eq!(decode(&encode(&all)), Some(all));

    let waiting: Vec<Parcel> = fixture(SECOND_RELEASE, keys::OUTBOX);
    assert_eq!((waiting[0].inbox.id.as_str(), waiting[0].code.as_str()), ("k3j2h4g5", CODE));
}

#[test]
fn a_later_or_damaged_value_is_neither_guessed_at_nor_replaced() {
    let later = r#"{"version":3,"value":"x"}"#;
    assert_eq!(decode::<String>(later), None);
    assert_eq!(decode::<LabProgress>("{"), None);
    for key in [keys::CLASSES, "sesamoid:last-study"] {
        let mut slot = Slot { stored: None, text: Some(encode(&TaughtClasses::default())) };
        assert_eq!(slot.meet(key, Some(later.to_owned())), Err(Unreadable));
    }
}

/// What is stored once two tabs have each changed `base`, unaware of each other.
fn after_two_tabs<T: Serialize + DeserializeOwned + Clone>(
    key: &str,
    base: &T,
    first: impl FnOnce(&mut T),
    stale: impl FnOnce(&mut T),
) -> T {
    let (mut theirs, mut mine) = (base.clone(), base.clone());
    first(&mut theirs);
    stale(&mut mine);
    let mut slot = Slot { stored: Some(encode(base)), text: Some(encode(&mine)) };
    slot.meet(key, Some(encode(&theirs))).unwrap();
    decode(&slot.text.unwrap()).unwrap()
}

#[test]
fn a_stale_tab_adds_to_a_class_and_brings_back_no_deleted_one() {
    let [kept, deleted] = [7, 8].map(|number| ClassId { number, study: None });
    let mut base = TaughtClasses::default();
    [&kept, &deleted].into_iter().for_each(|id| _ = base.entry(id, &Settings::default()));
    let add = |all: &mut TaughtClasses, student| all.get_mut(&kept).unwrap().add([&Answers::new(7, student, 0, &[1])]);
    let first = |all: &mut TaughtClasses| {
        add(all, 1);
        all.delete(&deleted);
    };
    let merged = after_two_tabs(keys::CLASSES, &base, first, |all| _ = add(all, 2));
    assert!(merged.was_deleted(&deleted));
    assert_eq!(Census::of(merged.get(&kept).unwrap(), &classic()).students(), 2);
}

#[test]
fn two_tabs_keep_each_others_settings() {
    let mut base = TaughtClasses::default();
    base.begin(None, Settings::default(), || 7);
    let name = |all: &mut TaughtClasses| all.classes[0].settings.revise(|own| own.name = "Tuesday".into());
    let rank = |all: &mut TaughtClasses| all.classes[0].settings.revise(|own| own.ranking = true);
    let merged = after_two_tabs(keys::CLASSES, &base, name, rank);
    assert_eq!(
        merged.classes[0].settings.value,
        Settings { name: "Tuesday".into(), ranking: true, ..Settings::default() }
    );
}

#[test]
fn a_stale_tab_keeps_its_own_student_and_undoes_no_finished_run() {
    let finish = |runs: &mut LabRuns| {
        runs.0[0].answer(0, 1);
        runs.0[0].finish();
    };
    let stale = |runs: &mut LabRuns| {
        runs.0[0].answer(0, 2);
        runs.0.push(LabRun::new(8, 0.0));
    };
    let merged = after_two_tabs("sesamoid:runs:7", &LabRuns(vec![LabRun::new(7, 0.0)]), finish, stale);
    assert_eq!((merged.0[0].answer_to(0), merged.0[0].is_finished(), merged.0[1].student), (Some(1), true, 8));
}

#[test]
fn two_tabs_keep_each_others_homework() {
    let answer = |name: &'static str| {
        move |all: &mut BTreeMap<String, Attempt>| {
            all.entry(name.to_owned()).or_default().set_answer(0, name.to_owned())
        }
    };
    let merged = after_two_tabs(Attempt::KEY, &BTreeMap::new(), answer("one"), answer("other"));
    assert_eq!((merged["one"].answer(0), merged["other"].answer(0)), ("one", "other"));
}

#[test]
fn a_change_outlives_a_store_that_was_cleared_under_it() {
    let mut slot = Slot { stored: Some(encode(&"old")), text: Some(encode(&"new")) };
    slot.meet("sesamoid:last-study", None).unwrap();
    assert_eq!(slot, Slot { stored: None, text: Some(encode(&"new")) });
}
