//! No reply from a service makes a parser panic, or gives a strength outside 0 to 1.
#![no_main]

// Included by path, which spares building the relay's language models and HTTP stack.
#[allow(dead_code, unused_imports)]
#[path = "../../crates/relay/src/service/replies/mod.rs"]
mod replies;

use induction::{Reading, Rule};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    for (rule, chat) in [(Rule::Pooled, true), (Rule::Exact, false)] {
        let answers = [replies::yes_no(body, rule, chat), replies::written(body, chat, 256)];
        for strength in answers.iter().flatten().filter_map(|answer| answer.score(Reading::Rating).strength()) {
            assert!((0.0..=1.0).contains(&strength), "{strength}");
        }
    }
    let (context, continuation) = ("Émus,", " rabbits");
    for log_p in [replies::echoed(body, context, continuation), replies::forced(body, 1)].into_iter().flatten() {
        assert!(log_p.is_finite());
    }
    drop((replies::tokenised(body, context, continuation), replies::complaint(400, body), replies::signature(body)));
    replies::vectors(body, 2).into_iter().for_each(|vectors| assert_eq!(vectors.len(), 2));
});
