//! A class on a relay, as its teacher and its students reach it.

use classroom::class::{ClassId, Collection, Settings, Showing, TaughtClass};
use classroom::protocol::{Codes, HandIn, Inbox, KEY_HEADER, Opened, Tab};
use classroom::sitting::Paper;
use classroom::{Experiment, LabResult};
use reqwest::{Method, RequestBuilder};
use serde::de::DeserializeOwned;

use super::{Relay, options};

pub const AT_THE_DESK: Tab = Tab { number: 1, is_projecting: false };

pub fn classic_paper() -> Paper {
    Paper { experiment: Experiment::classic(studies::bundled::table1()), class: 7, ranking: false }
}

/// What a private link gives a computer that has never seen the class.
pub fn copy_of(class: &Opened) -> TaughtClass {
    let mut copy = TaughtClass::new(ClassId { number: 7, study: None }, Settings::default());
    copy.collect(Collection::new(Inbox { relay: None, id: class.id.clone() }, class.key.clone(), class.expires));
    copy
}

pub fn code(student: u32) -> String {
    LabResult { class: 7, student, chose_stronger: std::array::from_fn(|row| row % 2 == 0), ranking: None }.to_string()
}

pub async fn collector(flags: &str) -> Relay {
    Relay::start(options(&format!("--no-models {flags}"))).await
}

pub async fn reply<T: DeserializeOwned>(request: RequestBuilder) -> T {
    let response = request.send().await.unwrap();
    let (status, text) = (response.status(), response.text().await.unwrap());
    assert_eq!(status, 200, "{text}");
    serde_json::from_str(&text).unwrap()
}

impl Relay {
    pub fn about(&self, method: Method, class: &Opened, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}api/v1/classes/{}{path}", self.url, class.id))
    }

    pub fn as_teacher(&self, method: Method, class: &Opened, path: &str) -> RequestBuilder {
        self.about(method, class, path).header(KEY_HEADER, &class.key)
    }

    pub fn hand_in(&self, class: &Opened, code: &str) -> RequestBuilder {
        self.about(Method::POST, class, "/codes").json(&HandIn { code: code.to_owned() })
    }

    pub async fn open_class(&self) -> Opened {
        reply(self.post("classes")).await
    }

    pub async fn codes(&self, class: &Opened, after: u64) -> Codes {
        reply(self.as_teacher(Method::GET, class, &format!("/codes?after={after}"))).await
    }

    /// One round of a teacher's page. True if it brought or sent anything.
    pub async fn keep_in_step(&self, class: &Opened, copy: &mut TaughtClass, tab: Tab) -> bool {
        let collection = copy.collections()[0].clone();
        let changes = copy.changes_for(&collection, tab);
        let news = reply(self.as_teacher(Method::POST, class, "/changes").json(&changes)).await;
        let is_news = copy.is_news(&changes, &news);
        copy.receive(&collection.inbox, &changes, &news);
        is_news
    }

    pub async fn showing(&self, class: &Opened) -> Showing {
        reply(self.about(Method::GET, class, "/showing")).await
    }

    pub fn edit_classes(&self, sql: &str) {
        rusqlite::Connection::open(self.folder.path().join("classes.sqlite")).unwrap().execute_batch(sql).unwrap();
    }

    pub fn has_on_disk(&self, text: &str) -> bool {
        let mut files = std::fs::read_dir(self.folder.path()).unwrap();
        files.any(|file| String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).contains(text))
    }
}
