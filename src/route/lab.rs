//! What the lab's links carry. A study stays packed here, so that the story's download needs no code to unpack it.

use classroom::class::{ClassId, TaughtClass};
use classroom::protocol::Inbox;

use super::query::{Reader, Writer};

/// A QR code of a longer address would be too dense to scan from the back of a room.
const MAX_FORM_CHARS: usize = 500;
const MAX_INBOX_CHARS: usize = 40;
/// Servers refuse addresses of about twice this length, and a sign-on wraps ours in its own.
const MAX_QUERY_CHARS: usize = 4_000;
const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// What a class link carries.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Class {
    /// Someone's own study, in place of the classic lab.
    pub study: Option<String>,
    /// 0 for a student on their own.
    pub id: u16,
    /// Whether the classic lab's ranking block is part of the task.
    pub ranking: bool,
    /// The teacher's own form, where students hand in their codes.
    pub form: Option<String>,
    pub inbox: Option<Inbox>,
    /// Whether the link has a checksum, as every one that is made for students now does.
    pub is_checked: bool,
    /// For the teacher's own try, which is neither kept nor counted.
    pub is_trial: bool,
}

/// Only a web address may be opened for a student: anything else could run as a script.
pub fn checked_form(address: &str) -> Result<String, String> {
    let address = address.trim();
    let is_web = ["https://", "http://"]
        .iter()
        .any(|scheme| address.len() > scheme.len() && address.to_lowercase().starts_with(scheme));
    match address.len() {
        0..=MAX_FORM_CHARS if is_web && !address.contains(char::is_whitespace) => Ok(address.to_owned()),
        0..=MAX_FORM_CHARS => Err("a form's address starts with https:// and has no spaces".to_owned()),
        _ => Err(format!("a form's address may have at most {MAX_FORM_CHARS} characters")),
    }
}

/// Even an empty value is kept, since a link that was cut there must not open the classic lab.
fn packed(query: &mut Reader, key: &str) -> Option<String> {
    query.read(key, |text| Ok(text.to_owned()))
}

fn read_inbox(query: &mut Reader) -> Option<Inbox> {
    let is_id =
        |text: &str| (1..=MAX_INBOX_CHARS).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric());
    let id = query.read("inbox", |text| is_id(text).then(|| text.to_owned()).ok_or("it is damaged".to_owned()))?;
    let problems = query.problems.len();
    let relay = query.read("relay", |text| checked_form(text).map_err(|_| "it is no web address".to_owned()));
    (query.problems.len() == problems).then_some(Inbox { relay, id })
}

fn write_inbox(query: &mut Writer, inbox: Option<&Inbox>) {
    query.put("inbox", inbox.map(|inbox| &inbox.id)).put("relay", inbox.and_then(|inbox| inbox.relay.as_ref()));
}

impl Class {
    /// What a class's students are given.
    pub fn of(class: &TaughtClass) -> Self {
        Self {
            study: class.id.study.clone(),
            id: class.id.number,
            ranking: class.settings.value.ranking,
            form: class.settings.value.form.clone(),
            inbox: class.collections().first().map(|collection| collection.inbox.clone()),
            is_checked: true,
            is_trial: false,
        }
    }

    pub fn class_id(&self) -> ClassId {
        ClassId { number: self.id, study: self.study.clone() }
    }

    /// A sign-on drops what follows `#`, so the class goes before it. The start-up script moves it back.
    pub fn address_for_students(&self, site: &str) -> String {
        let mut query = Writer::default();
        self.write(&mut query);
        match query.to_string() {
            long if long.len() > MAX_QUERY_CHARS => format!("{site}#/lab{long}"),
            query => format!("{site}{}lab{}", if site.contains('?') { '&' } else { '?' }, query.replacen('?', "&", 1)),
        }
    }

    pub(super) fn read(query: &mut Reader) -> Self {
        let id = query.read("class", |text| {
            u16::from_str_radix(text, 16).map_err(|_| "a class is four letters or digits, such as 3fa9".to_owned())
        });
        let class = Self {
            study: packed(query, "study"),
            id: id.unwrap_or_default(),
            ranking: query.flag("rank"),
            form: query.read("form", checked_form),
            inbox: read_inbox(query),
            is_checked: false,
            is_trial: query.flag("trial"),
        };
        match packed(query, "check") {
            None => class,
            Some(check) if check == class.checksum() => Self { is_checked: true, ..class },
            Some(check) if check == class.first_check().to_string() && class.study.is_some() && class.id != 0 => class,
            // An empty study is refused as damaged.
            Some(_) => Self { study: Some(String::new()), ..Self::default() },
        }
    }

    /// It starts with a letter, so that no cut of it can pass for the older check.
    fn checksum(&self) -> String {
        let mut query = Writer::default();
        self.write_settings(&mut query);
        format!("c{:06x}", CHECKSUM.checksum(query.to_string().as_bytes()) >> 8)
    }

    /// Release 0.2.0's, for a class with a study of its own: a number that any cut makes smaller.
    fn first_check(&self) -> usize {
        let inbox = self.inbox.iter().flat_map(|inbox| inbox.relay.iter().chain([&inbox.id]));
        let texts = self.study.iter().chain(&self.form).chain(inbox);
        usize::from(self.id) + texts.map(|text| text.len() + 1).sum::<usize>()
    }

    /// The check and the study come first, so that no cut can leave another class's link, or one to the classic lab.
    pub(super) fn write(&self, query: &mut Writer) {
        let older = (self.study.is_some() && self.id != 0).then(|| self.first_check().to_string());
        query.put("check", if self.is_checked { Some(self.checksum()) } else { older });
        self.write_settings(query);
        query.flag("trial", self.is_trial);
    }

    fn write_settings(&self, query: &mut Writer) {
        query
            .put("study", self.study.as_ref())
            .put("class", (self.id != 0).then(|| format!("{:04x}", self.id)))
            .flag("rank", self.ranking);
        write_inbox(query, self.inbox.as_ref());
        query.put("form", self.form.as_ref());
    }
}

/// Opens a class that lives on a relay, with all the teacher's rights.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PrivateLink {
    pub inbox: Option<Inbox>,
    pub key: String,
}

impl PrivateLink {
    pub(super) fn read(query: &mut Reader) -> Self {
        let key = packed(query, "key").filter(|key| key.chars().all(|c| c.is_ascii_alphanumeric()));
        Self { inbox: read_inbox(query), key: key.unwrap_or_default() }
    }

    /// The key comes last, so that a link that was cut sends it to no other relay.
    pub(super) fn write(&self, query: &mut Writer) {
        write_inbox(query, self.inbox.as_ref());
        query.put("key", Some(&self.key));
    }
}

/// The study builder's state. Each edit is a new link, so Back undoes it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Building {
    pub study: Option<String>,
    /// The condition that is being tried out, from 1.
    pub preview: Option<u32>,
}

impl Building {
    pub(super) fn read(query: &mut Reader) -> Self {
        Self { study: packed(query, "study"), preview: query.optional("preview") }
    }

    pub(super) fn write(&self, query: &mut Writer) {
        query.put("study", self.study.as_ref()).put("preview", self.preview);
    }
}

/// A study, or else the classic lab, with its respondents' codes packed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pooled {
    pub study: Option<String>,
    pub codes: String,
}

impl Pooled {
    pub(super) fn read(query: &mut Reader) -> Self {
        Self { study: packed(query, "study"), codes: packed(query, "codes").unwrap_or_default() }
    }

    pub(super) fn write(&self, query: &mut Writer) {
        query.put("study", self.study.as_ref()).put("codes", Some(&self.codes));
    }
}
