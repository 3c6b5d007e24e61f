//! Any typed argument or property is refused, or can be stored, shown and put to a language model.
#![no_main]

use induction::text::{Heard, WordClasses};
use induction::{Argument, Prompt};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let classes = WordClasses::bundled();
    let mut arguments = match classes.hear(text, &[0, text.len() % 7]) {
        Heard::Sure(argument) => vec![argument],
        Heard::Unsure(doubt) => doubt.offers,
    };
    arguments.extend(Argument::parse(text, "cats").ok());
    arguments.push(Argument::known("dog", "cat").with_property(classes.property(text).ok()));
    for argument in arguments {
        let stored = serde_json::to_string(&argument).expect("an argument can be stored");
        assert_eq!(serde_json::from_str::<Argument>(&stored).expect("a stored argument reads"), argument);
        drop((Prompt::default().ask(&argument), argument.lines()));
    }
});
