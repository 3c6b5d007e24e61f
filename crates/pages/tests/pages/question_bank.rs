//! Each key is worked out again from what the student is shown, or from the published results.

use std::collections::BTreeMap;

use crate::{FILES, between};

struct Question {
    text: String,
    /// The answers that earn the mark.
    key: Vec<String>,
    feedback: String,
    tolerance: Option<f64>,
}

fn by_group() -> BTreeMap<String, Vec<Question>> {
    let xml = roxmltree::Document::parse(&FILES["teach/question-bank.xml"]).expect("it is XML");
    let (mut groups, mut group) = (BTreeMap::<String, Vec<Question>>::new(), String::new());
    for question in xml.root_element().children().filter(|node| node.has_tag_name("question")) {
        let inside = |name: &'static str| question.descendants().filter(move |node| node.has_tag_name(name));
        let text = |node: roxmltree::Node| {
            node.descendants().find_map(|node| node.text().filter(|_| node.is_text())).map(str::to_owned)
        };
        let first = |name| inside(name).next().and_then(text).unwrap_or_default();
        if question.attribute("type") == Some("category") {
            group = first("category").replace("$course$/top/Sesamoid/", "");
            continue;
        }
        groups.entry(group.clone()).or_default().push(Question {
            text: first("questiontext"),
            key: inside("answer")
                .filter(|answer| answer.attribute("fraction") == Some("100"))
                .filter_map(text)
                .collect(),
            feedback: first("generalfeedback"),
            tolerance: first("tolerance").parse().ok(),
        });
    }
    groups
}

#[test]
fn the_bank_has_as_many_questions_as_the_manual_says_and_each_has_one_key() {
    let all: Vec<Question> = by_group().into_values().flatten().collect();
    assert!(FILES["teach/index.html"].contains(&format!("holds {} questions", all.len())), "{}", all.len());
    for question in all {
        assert!(question.key.len() == 1 && !question.feedback.is_empty(), "{}", question.text);
    }
}

#[test]
fn a_student_who_works_from_the_printed_table_earns_the_mark() {
    let questions = &by_group()["Work the SCM"];
    assert_eq!(questions.len(), 12);
    for Question { text, key, tolerance, .. } in questions {
        let mut nearest = BTreeMap::new();
        for row in between(text, "<tr>", "</tr>").into_iter().skip(1) {
            let similarities = between(row, "<td>", "</td>").into_iter().map(|cell| cell.parse().expect("a number"));
            nearest.insert(between(row, "<th>", "</th>")[0], similarities.fold(0.0, f64::max));
        }
        let (similarity, coverage) = (nearest["horse"], nearest.values().sum::<f64>() / 10.0);
        let worked = match between(text, "what is ", "?")[0] {
            "the similarity term" => similarity,
            "the coverage of these ten mammals" => coverage,
            _ => (similarity + coverage) / 2.0,
        };
        let typed = (worked * 100.0).round() / 100.0;
        let key: f64 = key[0].parse().expect("a number");
        assert!((typed - key).abs() <= tolerance.expect("it has one"), "{typed} for {key}: {text}");
    }
}

#[test]
fn a_phenomenon_can_be_named_from_the_shape_of_its_pair() {
    let questions = &by_group()["Name the phenomenon"];
    assert_eq!(questions.len(), 12);
    for Question { text, key, .. } in questions {
        let premises = ["A: ", "B: "]
            .map(|side| between(text, side, " have a property")[0].replace(" and ", ", ").split(", ").count());
        let is_general = text.contains("Therefore all ");
        let expected = match premises {
            [stronger, weaker] if stronger > weaker => "monotonicity",
            _ if !is_general => "similarity",
            [1, 1] => "typicality",
            _ => "diversity",
        };
        assert!(key[0].to_lowercase().contains(expected), "{key:?} for {text}");
    }
}

#[test]
fn the_keys_on_people_and_gpt3_are_the_published_results() {
    let groups = by_group();
    let chosen: Vec<&str> = groups["What people choose"].iter().map(|question| question.key[0].as_str()).collect();
    for expected in [
        "Robins have a property. Therefore all birds have it.",
        "Hippopotamuses and hamsters have a property. Therefore all mammals have it.",
        "Lions and giraffes have a property. Therefore rabbits have it.",
    ] {
        assert!(chosen.contains(&expected), "{expected}: {chosen:#?}");
    }
    for Question { text, key, .. } in &groups["What GPT-3 does"] {
        let expected = match text {
            _ if text.contains("similarity") || text.contains("typicality") => "It leans as people do.",
            _ if text.contains("pairs that test") => "It does no better than a coin.",
            _ => "The SCM, on GPT-3's similarities",
        };
        assert_eq!(key[0], expected, "{text}");
    }
}
