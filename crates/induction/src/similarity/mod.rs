//! Tables of similarities, and the classes of their items.

pub(crate) mod norms;
mod stand_ins;
pub(crate) mod table;
pub mod taxonomy;
mod unknown;

pub use self::stand_ins::{STAND_INS, stand_in, with_stand_ins};
pub use self::unknown::{UnknownWord, unknown_words};
