//! Checks of what is true of clean data, whatever wrote the file. Each failure is a doubt, put as one question.
//!
//! | What is true of clean data | Where |
//! |---|---|
//! | Each person answers each of their items equally often, and has one row in a survey | [`people`] |
//! | Ids seldom differ only in capitals, spaces or leading zeros | [`people`] |
//! | The answers fill one run of values, the same for every question | [`values`] |
//! | No person and no question stays on a shorter scale than the rest | [`mixed_scales`] |
//! | No row is hidden, and no unused column sets a few people or trials apart | [`rows`] |
//! | A table's features share one range | [`values`] |

pub(crate) mod mixed_scales;
pub(crate) mod people;
pub(crate) mod rows;
pub(crate) mod values;
