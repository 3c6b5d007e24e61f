//! A teacher's classes, with no relay.

use std::time::Duration;

use classroom::class::{Attendance, Census, ClassId, Person, Settings, Sign, Slide, TaughtClass, TaughtClasses};
use classroom::{Answers, Experiment, FoundCodes};
use proptest::prelude::*;
use studies::bundled::table1;

use crate::seeded_cases;

fn student(class: u16, number: u32) -> Answers {
    let given: Vec<u8> = (0..11).map(|row| 1 + (number >> row & 1) as u8).collect();
    Answers::new(class, number, Answers::CLASSIC, &given)
}

fn class_of(number: u16, students: &[Answers]) -> TaughtClass {
    let mut class = TaughtClass::new(ClassId { number, study: None }, Settings::default());
    class.add(students);
    class
}

fn census(class: &TaughtClass) -> Census {
    Census::of(class, &Experiment::classic(table1()))
}

#[test]
fn people_are_counted_and_not_their_codes() {
    let votes = |number| (1..=8).map(move |pairs| Answers::new(7, number, Answers::CLASSIC, &[1; 8][..pairs]));
    let class = class_of(7, &(0..4).flat_map(votes).collect::<Vec<_>>());
    assert_eq!((class.roll().size(), census(&class).students()), (32, 4));
}

#[test]
fn with_several_classes_and_no_link_nobody_counts_until_the_teacher_chooses() {
    let mut class = class_of(0, &[student(2, 1), student(2, 2), student(4, 3)]);
    assert!(census(&class).needs_choice && census(&class).counted.is_empty());
    class.settings.revise(|settings| settings.others = [4].into());
    assert_eq!(census(&class).codes(), student(4, 3).to_string());
    assert_eq!(census(&class_of(0, &[student(2, 1)])).counted.len(), 1);
}

#[test]
fn an_export_holds_only_its_own_class() {
    let thursday = class_of(4, &[student(2, 1), student(2, 2), student(4, 3)]);
    let exported: Vec<Answers> = FoundCodes::in_text(&census(&thursday).export()).answers().cloned().collect();
    assert_eq!(exported, [student(4, 3)]);
}

#[test]
fn someone_who_was_removed_stays_out_until_they_are_put_back() {
    let all = [student(7, 1), student(7, 2)];
    let mut class = class_of(7, &all);
    let saved_earlier = class.clone();
    class.remove([Person::of(&all[0])]);
    class.merge(&saved_earlier);
    assert_eq!((class.add(&all).removed, census(&class).students()), (1, 1));
    assert_eq!((class.put_back(&all).new, census(&class).students()), (1, 2));
}

#[test]
fn the_same_answers_from_hundreds_are_a_flood_until_the_teacher_vouches_for_them() {
    let real: Vec<Answers> = (1..=30).map(|number| student(7, number)).collect();
    let mut class = class_of(7, &real);
    assert_eq!(census(&class).flood, None);
    class.add(&(1_000..1_500).map(|number| Answers { student: number, ..student(7, 0) }).collect::<Vec<_>>());
    let flood = census(&class).flood.unwrap();
    assert_eq!((flood.sign, flood.people.len()), (Sign::SameAnswers, 500));
    class.settings.revise(|settings| settings.vouched_for = 500);
    assert_eq!(census(&class).flood, None);
}

#[test]
fn a_new_class_takes_only_its_own_studys_unlinked_codes() {
    let mut all = TaughtClasses::default();
    let other = ClassId { number: 0, study: Some("another".to_owned()) };
    all.entry(&other, &Settings::default()).add([&Answers::new(0, 1, 99, &[3])]);
    all.take_in(&class_of(0, &[student(0, 2)]));
    let id = all.begin(None, Settings::default(), || 7);
    all.move_unlinked_to(&id, &Experiment::classic(table1()));
    assert_eq!(census(all.get(&id).unwrap()).codes(), student(0, 2).to_string());
    assert_eq!((all.get(&other).unwrap().roll().size(), all.classes.len()), (1, 2));
}

#[test]
fn a_projector_holds_the_phones_until_its_last_tab_leaves_or_falls_silent() {
    let (mut tabs, second) = (Attendance::default(), Duration::from_secs(1));
    tabs.hear(1, Duration::ZERO);
    tabs.hear(2, second);
    assert!(tabs.is_attended(Attendance::SILENCE) && !tabs.is_attended(Attendance::SILENCE + second));
    assert_eq!([3, 1, 2].map(|tab| tabs.leave(tab, second)), [false, false, true]);
}

#[test]
fn the_slides_run_through_each_pair_and_back() {
    let slides = [Slide::Asking(0), Slide::Revealed(0), Slide::Asking(1), Slide::Revealed(1), Slide::Summary];
    for pair in slides.windows(2) {
        assert_eq!((pair[0].next(2), pair[1].previous(2)), (pair[1], pair[0]));
    }
    assert_eq!(Slide::default().among(0), Slide::Summary);
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn two_copies_merge_to_everyone_once(office in prop::collection::btree_set(0..30_u32, 0..20), hall in prop::collection::btree_set(0..30_u32, 0..20)) {
        let [mut one, mut other] = [&office, &hall].map(|numbers| class_of(7, &numbers.iter().map(|&number| student(7, number)).collect::<Vec<_>>()));
        one.merge(&other);
        other.merge(&one);
        one.merge(&other);
        for copy in [one, other] {
            let mut counted: Vec<u32> = census(&copy).codes().lines().map(|code| code.parse::<Answers>().unwrap().student).collect();
            counted.sort_unstable();
            prop_assert!(counted.iter().eq(office.union(&hall)));
        }
    }
}
