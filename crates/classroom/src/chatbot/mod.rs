//! Putting a study to a chat app by hand: one prompt to copy, and the reading of the reply that is pasted back.
//!
//! ```
//! use crate::chatbot::{Format, read_reply};
//!
//! let read = read_reply("Sure!\n\n1. **B** – robins are typical\n2. It's a tie.", Format::Letters(2), 2)?;
//! assert_eq!((read[0].answer, read[1].answer), (Some(2), None));
//! # Ok::<(), crate::chatbot::ReplyError>(())
//! ```

mod questionnaire;
mod reply;
mod tables;
mod verdict;
mod words;

pub use self::questionnaire::Questionnaire;
pub use self::reply::{MAX_REPLY_CHARS, Read, ReplyError, read_reply};
pub use self::verdict::Format;
