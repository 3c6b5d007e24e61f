use sesamoid_lm::{Error, Generated, TextKind};

use crate::support::*;

#[test]
fn greedy_text_agrees_with_transformers() {
    for row in reference::<Continued>("continuations.jsonl") {
        let expected = Generated { text: row.text, finished: row.finished };
        assert_eq!(model(&row.model).generate(&[row.context], 16), [Ok(expected)], "{}", row.model);
    }
}

#[test]
fn a_text_that_is_enough_is_the_start_of_the_whole_one() {
    let (model, contexts) = (model(GPT2), strings(&["Mice have bones. Do possums?", "One, two, three,"]));
    let short = model.generate_until(TextKind::Plain, &contexts, 16, &|text| text.len() > 8);
    for (short, whole) in short.into_iter().zip(model.generate(&contexts, 16)) {
        let (short, whole) = (short.unwrap().text, whole.unwrap().text);
        assert!(whole.starts_with(&short) && (9..whole.len()).contains(&short.len()), "{short:?} of {whole:?}");
    }
}

#[test]
fn a_context_gets_the_same_text_alone_and_in_a_batch() {
    let model = model(TOY_LLAMA);
    let mut contexts: Vec<String> = ('a'..='z').rev().map(|letter| format!("ab{letter} ").repeat(12)).collect();
    contexts.extend(strings(&["ab", "aba", "ab", &"a".repeat(300)]));
    let together = model.generate(&contexts, 12);
    assert_eq!(together.iter().filter(|result| result.is_ok()).count(), contexts.len() - 1);
    assert_eq!(together.last(), Some(&Err(Error::TooLong { tokens: 301, limit: 256 })));
    for (context, together) in contexts.iter().zip(together) {
        assert_eq!(model.generate(std::slice::from_ref(context), 12), [together]);
    }
}

#[test]
fn writing_stops_unfinished_at_the_limit_and_at_the_end_of_the_context() {
    let nothing = Ok(Generated { text: String::new(), finished: false });
    let model = model(TOY_GPT2);
    assert_eq!(model.generate(&strings(&["a", ""]), 0), [nothing.clone(), Err(Error::NoContext)]);
    assert_eq!(model.generate(&["a".repeat(200)], 5), [nothing]);
    let nearly_full = ["a".repeat(198)];
    assert_eq!(model.generate(&nearly_full, usize::MAX), model.generate(&nearly_full, 2));
}
