//! Puts the engine's questions to a language model in this process.
