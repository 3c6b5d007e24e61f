//! The real program, run in a temporary folder that holds the templates.

mod bad_days;
mod codebook;
mod commands;
mod conditions;
mod everyday;
mod evidence;
mod features;
mod files;
mod manual;
mod mock;
mod nothing_lost;
mod real_models;
mod record;
mod released;
mod reproduce;
mod score;
mod serve;
mod services;
mod support;
