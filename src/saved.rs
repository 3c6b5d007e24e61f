//! What the site keeps in the browser's local storage. Each format is versioned, and must open in every later release.

pub mod classes;
pub mod runs;

use classroom::{PAIRS, RANKED};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::route::Inbox;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    value: T,
}

pub fn encode<T: Serialize>(value: &T) -> String {
    crate::json::print(&Versioned { version: VERSION, value })
}

/// `None` if the text is damaged, or from a later release.
pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    crate::json::parse::<Versioned<T>>(text).filter(|saved| saved.version <= VERSION).map(|saved| saved.value)
}

/// A student's way through the lab, as release 0.1.0 kept it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabProgress {
    pub student: u32,
    /// By row of Table 1.
    pub chose_stronger: [Option<bool>; PAIRS],
    /// The ranking block as it now stands, strongest first.
    pub order: [u8; RANKED],
    /// Whether the student ranked; `None` until they finish the block or skip it.
    pub ranked: Option<bool>,
}

/// A code on its way to a relay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parcel {
    pub inbox: Inbox,
    pub code: String,
}

/// A relay that the visitor entered and confirmed, or the class token for the site's own.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RelayChoice {
    pub address: Option<String>,
    pub token: String,
}

#[cfg(test)]
mod tests {
    use classroom::Answers;
    use workbench::protocol::{Card, Use};

    use super::*;

    fn fixture<T: DeserializeOwned>(key: &str) -> T {
        let all: serde_json::Value =
            serde_json::from_str(include_str!("../tests/fixtures/browser-storage-v1.json")).unwrap();
        decode(&all[key].to_string()).unwrap()
    }

    #[test]
    fn version_1_opens_whole() {
        let mut runs = runs::LabRuns::default();
        runs.adopt(&fixture("sesamoid:lab:0"));
        assert!(runs.0[0].is_finished);
        let result = Answers::new(0, runs.0[0].student, Answers::CLASSIC, &runs.0[0].given).lab_result().unwrap();
        assert_eq!(
            (result.student, result.chose_stronger[1], result.ranking),
            (7, false, Some([1, 0, 2, 3, 4, 5, 6, 7]))
        );
        assert_eq!(
            fixture::<RelayChoice>("sesamoid:relay"),
            RelayChoice { address: Some("https://relay.example.edu/".into()), token: "otter".into() }
        );
        assert_eq!(fixture::<String>("sesamoid:codes:0"), "pasted codes");
        let card = fixture::<Card>("dataset card");
        assert_eq!((card.reasoner().to_string().as_str(), card.used_as), ("own:ratings", Use::Judgements));
    }

    #[test]
    fn version_1_of_runs_and_classes_opens_whole() {
        const CODE: &str = "SES1-003G-001G-742N-BAG2";
        let all: serde_json::Value =
            serde_json::from_str(include_str!("../tests/fixtures/lab-storage-v1.json")).unwrap();
        let runs: runs::LabRuns = decode(&all["sesamoid:runs:7"].to_string()).unwrap();
        let run = runs.of(12345).unwrap();
        assert_eq!(
            (run.answer_to(10), run.answer_to(13), run.answer_to(11), run.is_finished),
            (Some(2), Some(2), None, false)
        );
        assert_eq!((run.started, &run.earlier_codes), (Some(1_798_228_800_000.0), &vec![CODE.to_owned()]));
        let classes: classes::SavedClasses = decode(&all["sesamoid:classes"].to_string()).unwrap();
        let tuesday = classes::SavedClass {
            id: 7,
            name: "Tuesday".into(),
            ranking: true,
            form: Some("https://example.org/form".into()),
            counts_other_classes: true,
            codes: vec![CODE.into()],
            ..classes::SavedClass::default()
        };
        assert_eq!(classes.0[0], tuesday);
        let link = crate::route::Page::Lab(classes.0[1].link()).href();
        assert_eq!(link, "#/lab?check=49&study=1abc&class=0008&inbox=k3j2h4g5&relay=https://relay.example.edu/");
        assert_eq!(classes.0[1].collection.as_ref().map(|own| (own.key.as_str(), own.fetched)), Some(("secret", 3)));
        let waiting: Vec<Parcel> = decode(&all["sesamoid:outbox"].to_string()).unwrap();
        assert_eq!((waiting[0].inbox.id.as_str(), waiting[0].code.as_str()), ("k3j2h4g5", CODE));
    }

    #[test]
    fn a_stale_view_of_a_run_changes_nothing() {
        let stale = runs::LabRun::new(7, 0.0);
        let mut runs = runs::LabRuns(vec![stale.clone()]);
        runs.change(&stale, &|run| run.answer(0, 1));
        runs.change(&stale, &|run| run.answer(0, 2));
        assert_eq!(runs.0[0].answer_to(0), Some(1));
    }

    #[test]
    fn a_later_or_damaged_value_is_not_guessed_at() {
        assert_eq!(decode::<String>(r#"{"version":2,"value":"x"}"#), None);
        assert_eq!(decode::<LabProgress>("{"), None);
    }
}
