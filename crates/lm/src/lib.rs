//! Text in, log-probabilities or vectors out.
