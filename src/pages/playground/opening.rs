//! The answer to the argument that the playground opens on. The workbench gives it as the site is built, so that a first
//! visit has a worked example to read while the worker is still on its way.

use std::sync::{Arc, LazyLock};

use induction::Argument;
use leptos::prelude::document;
use workbench::protocol::{Examined, Setting};
use workbench::requests::Examine;

static PREPARED: LazyLock<Option<(Examine, Arc<Examined>)>> = LazyLock::new(|| {
    let (request, reply) = crate::json::parse(&document().get_element_by_id("opening")?.get_attribute("value")?)?;
    Some((request, Arc::new(reply)))
});

pub fn answer_to(setting: &Setting, argument: &Argument) -> Option<Arc<Examined>> {
    let (request, reply) = PREPARED.as_ref()?;
    (request.setting == *setting && request.argument == *argument).then(|| reply.clone())
}
