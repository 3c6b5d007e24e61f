//! A student's chats with their own chatbot, as the browser keeps them.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    /// Decides the prompt's order and sides. It is stored at once, since a phone may close the tab for the chat app.
    pub number: u32,
    pub name: String,
    pub reply: String,
    /// Each question whose answer the student set by hand, with that answer.
    pub corrections: Vec<(usize, Option<u8>)>,
    /// The result code, once the student has confirmed the reading.
    pub code: Option<String>,
}

impl Chat {
    /// Of the list of chats on one study in one class.
    pub fn key(study: u32, class: u16) -> String {
        format!("{}{study}:{class}", crate::saved::keys::CHATS)
    }

    pub fn correction(&self, question: usize) -> Option<Option<u8>> {
        self.corrections.iter().find(|(corrected, _)| *corrected == question).map(|&(_, answer)| answer)
    }

    pub fn correct(&mut self, question: usize, answer: Option<u8>) {
        self.corrections.retain(|(corrected, _)| *corrected != question);
        self.corrections.push((question, answer));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_whole() {
        let stored: serde_json::Value =
            serde_json::from_str(include_str!("../tests/fixtures/chatbot-storage-v1.json")).unwrap();
        let chats: Vec<Chat> = crate::saved::decode(&stored[Chat::key(0, 7)].to_string()).unwrap();
        let (name, reply, code) = ("Le Chat".to_owned(), "1: A\n2: tie".to_owned(), Some("a code".to_owned()));
        assert_eq!(chats, [Chat { number: 41, name, reply, corrections: vec![(1, Some(2)), (4, None)], code }]);
    }
}
