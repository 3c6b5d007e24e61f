//! How unlikely a way of reading some words is. The costs of a reading's parts add up, and the cheapest is the best.

pub(super) type Cost = u32;

/// It only breaks a tie.
pub(super) const SLIGHT: Cost = 3;
/// Ordinary English, but less usual than some other reading would be.
pub(super) const SOME: Cost = 8;
/// A reading is sure only if every other costs this much more.
pub(super) const MARGIN: Cost = 14;
/// Enough to put a reading behind, but not out of the running.
pub(super) const UNUSUAL: Cost = 17;
/// A reading with any one part that costs this much is never sure.
pub(super) const DOUBTFUL: Cost = 25;
