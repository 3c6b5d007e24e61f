//! Putting a study to a chat app by hand: one prompt to copy, and the reading of the reply that is pasted back.
//!
//! ```
//! use classroom::chatbot::{Format, read_reply};
//!
//! let read = read_reply("Sure!\n\nFinal answers\n1. **B**\n2. A, since robins are typical", Format::Letters(2), 2)?;
//! assert_eq!((read[0].answer, read[1].answer, read[1].proposal), (Some(2), None, Some(1)));
//! # Ok::<(), classroom::chatbot::ReplyError>(())
//! ```

mod entries;
mod questionnaire;
mod reply;

pub use self::entries::Format;
pub use self::questionnaire::Questionnaire;
pub use self::reply::{MAX_REPLY_CHARS, Read, ReplyError, read_reply};
