//! Real and toy models against values from Transformers. One program, so that each model loads once.

mod damaged;
mod embedding;
mod generating;
mod manual;
mod scoring;
mod support;
