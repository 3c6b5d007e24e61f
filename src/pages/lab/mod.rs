//! Experiments: building one, taking one before seeing anyone else's answers, and the teacher's page.

mod analysis;
mod arrival;
mod build;
mod class_file;
mod class_link;
mod class_list;
mod code_card;
mod collecting;
mod following;
mod hand_in;
mod in_step;
mod kept;
mod membership;
mod old_codes;
mod open_class;
mod outbox;
mod people;
mod pooling;
mod private;
mod projector;
mod qr;
mod questions;
mod results;
mod sitting;
mod student;
mod teacher;
mod voting;
mod wording;

pub use self::analysis::ResultsPage;
pub use self::build::BuildPage;
pub use self::code_card::HandIn;
pub use self::kept::Kept;
pub use self::outbox::resume as send_waiting_codes;
pub use self::private::PrivatePage;
pub use self::student::LabPage;
pub use self::teacher::TeacherPage;
