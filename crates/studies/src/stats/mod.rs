//! Tests and their power, on top of `statrs`.

mod binomial;
mod density;
mod resampler;
mod t_test;

pub use self::binomial::{exact_interval, fishers_test, sign_test, sign_test_power};
pub use self::density::violin_outline;
pub use self::t_test::{Difference, TTest, holm, t_test_power};

pub(crate) use self::resampler::Resampler;
