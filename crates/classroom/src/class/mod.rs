//! A class's state, with no browser and no server in it. A teacher's page and a relay each hold a copy.
//!
//! Every part of it merges: a [`PersonRecord`] for each person, and [`Revised`] settings and projector. Copies that have heard
//! the same things agree, in whatever order they heard them.

mod census;
mod first_format;
mod identity;
mod list;
mod projector;
mod record;
mod revised;
mod roll;
mod taught;

pub use self::census::{Census, Flood, Member, Sign};
pub use self::identity::{ClassId, Settings};
pub use self::list::TaughtClasses;
pub use self::projector::{Attendance, Projector, Showing, Slide, Vote};
pub use self::record::{Draft, Person, PersonRecord};
pub use self::revised::Revised;
pub use self::roll::Roll;
pub use self::taught::{Added, Collection, MAX_CODES, TaughtClass};
