use std::collections::BTreeMap;

use serde::Deserialize;
use sesamoid_lm::{Error, Query, TextKind};

use crate::support::*;

const TOLERANCE: f64 = 0.001;

fn assert_log_probs(name: &str, context: &str, expected: &BTreeMap<String, f64>) {
    let query = Query { context: context.to_owned(), continuations: expected.keys().cloned().collect() };
    let actual = model(name).log_probs(&[query]).remove(0).expect("the query is good");
    assert_eq!(actual.len(), expected.len());
    for (actual, (continuation, &expected)) in actual.into_iter().zip(expected) {
        assert_near(actual, expected, TOLERANCE, &format!("{name}: {context}[{continuation}]"));
    }
}

fn paper_prompt(premises: &str, conclusion: &str) -> String {
    let plural = |name: &str| match name {
        "mouse" => "mice".to_owned(),
        "all mammals" => name.to_owned(),
        _ => format!("{name}s"),
    };
    let premises: Vec<String> = premises.split(" + ").map(plural).collect();
    let (last, others) = premises.split_last().expect("there is a premise");
    format!(
        "You are an expert on the properties that animals have, and you understand how animals share properties in \
         common.\nRecently some animals have been discovered to have property P.\nWe know that {} and {last} have \
         property P. Does this mean that {} have property P? Please answer Yes or No.\nA:",
        others.join(", "),
        plural(conclusion),
    )
}

#[test]
fn gpt2_and_smollm2_agree_with_transformers() {
    #[derive(Deserialize)]
    struct Row {
        model: String,
        prompt: String,
        templated: Option<String>,
        log_probs: BTreeMap<String, f64>,
    }
    for row in reference::<Row>("log-probs.jsonl") {
        if let Some(templated) = &row.templated {
            assert_eq!(&model(&row.model).chat_text(&row.prompt).unwrap(), templated);
        }
        assert_log_probs(&row.model, &row.templated.unwrap_or(row.prompt), &row.log_probs);
    }
}

#[test]
fn distilgpt2_and_the_sharded_and_16_bit_toys_agree_with_transformers() {
    for row in reference::<Continued>("continuations.jsonl") {
        if let Some(message) = &row.message {
            assert_eq!(model(&row.model).chat_text(message).unwrap(), row.context);
        }
        assert_log_probs(&row.model, &row.context, &row.log_probs);
    }
}

#[test]
fn gpt_and_gpt2_agree_with_transformers_on_the_ranked_arguments() {
    #[derive(Deserialize)]
    struct Row {
        model: String,
        premises: String,
        conclusion: String,
        log_p_yes: f64,
        log_p_no: f64,
    }
    let mut reader = csv::Reader::from_path(test_data("reference/ranked-arguments.csv")).unwrap();
    let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
    for name in [GPT, GPT2] {
        let rows: Vec<&Row> = rows.iter().filter(|row| row.model == name).collect();
        assert_eq!(rows.len(), 81);
        let ask = |row: &&Row| query(&paper_prompt(&row.premises, &row.conclusion), &[" Yes", " No"]);
        let results = model(name).log_probs(&rows.iter().map(ask).collect::<Vec<_>>());
        assert_eq!(results.len(), 81);
        for (row, values) in rows.iter().zip(results) {
            let values = values.unwrap();
            assert_near(values[0], row.log_p_yes, TOLERANCE, &row.premises);
            assert_near(values[1], row.log_p_no, TOLERANCE, &row.premises);
        }
    }
}

#[test]
fn a_query_has_the_same_value_alone_and_in_any_batch() {
    let long = "Lions and tigers and bears. ".repeat(60);
    let queries = [
        query(&paper_prompt("cow + seal", "horse"), &[" Yes", " No"]),
        query("Robins have property P.", &[" Ostriches have property P.", " Ostriches", " All birds do."]),
        query(&long, &["Oh my"]),
        query("Robins have", &[" property P. Ostriches"]),
        query(&paper_prompt("cow + seal + mouse", "all mammals"), &[" Yes", " No"]),
        query("Robins have", &[" property P. Ostriches"]),
    ];
    for name in [GPT2, SMOL] {
        let model = model(name);
        for (query, together) in queries.iter().zip(model.log_probs(&queries)) {
            assert_eq!(model.log_probs(std::slice::from_ref(query))[0].as_ref().unwrap(), &together.unwrap());
        }
    }
}

#[test]
fn thousands_of_queries_keep_their_order() {
    let model = model(TOY_LLAMA);
    let spell =
        |number: usize| number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>();
    let queries: Vec<Query> = (0..5000).rev().map(|number| query(&spell(number), &["x", " yz"])).collect();
    let results = model.log_probs(&queries);
    assert_eq!(results.len(), queries.len());
    for (query, result) in queries.iter().zip(results).step_by(97) {
        assert_eq!(result.unwrap()[1], log_prob(&model, &query.context, " yz").unwrap());
    }
}

#[test]
fn a_token_that_spans_the_join_belongs_to_the_continuation() {
    let model = model(GPT2);
    let expected = log_prob(&model, "Lions hunt other", " animals").unwrap();
    assert_eq!(log_prob(&model, "Lions hunt other ", "animals"), Ok(expected));
    assert_eq!(log_prob(&model, "Lions hunt other anim", "als"), Ok(expected));
}

#[test]
fn log_probabilities_add_along_a_text() {
    let model = model(GPT2);
    for (first, second) in [(" café", " 🦒"), (" ", "\n")] {
        let steps = log_prob(&model, "A", first).unwrap() + log_prob(&model, &format!("A{first}"), second).unwrap();
        assert_near(log_prob(&model, "A", &format!("{first}{second}")).unwrap(), steps, 1e-9, first);
    }
}

#[test]
fn bad_queries_get_their_own_errors_and_spoil_nothing() {
    let model = model(GPT2);
    let results = model.log_probs(&[
        query("A:", &[" Yes", ""]),
        query("", &["Yes"]),
        query("Y", &["es"]),
        query(&" cat".repeat(1024), &[" Yes"]),
        query("A:", &[]),
        query("A:", &[" Yes"]),
    ]);
    let expected = [
        Err(Error::EmptyContinuation),
        Err(Error::NoContext),
        Err(Error::NoContext),
        Err(Error::TooLong { tokens: 1025, limit: 1024 }),
        Ok(vec![]),
        Ok(vec![log_prob(&model, "A:", " Yes").unwrap()]),
    ];
    assert_eq!(results, expected);
    assert_eq!(model.log_probs(&[]), []);
}

#[test]
fn a_continuation_that_the_tokenizer_drops_is_empty() {
    assert_eq!(log_prob(&model(GPT), "a:", " \n"), Err(Error::EmptyContinuation));
}

#[test]
fn a_start_token_is_added_once_and_counts_as_context() {
    let model = model(TOY_LLAMA);
    assert_eq!(log_prob(&model, "", "a").unwrap(), log_prob(&model, "<s>", "a").unwrap());
}

#[test]
fn a_chat_templates_text_has_only_the_start_token_that_it_wrote() {
    let model = model(TOY_LLAMA);
    let in_chat = |context| model.log_probs_as(TextKind::Chat, &[query(context, &["c"])]).remove(0).map(|all| all[0]);
    assert_eq!(in_chat("<s>ab"), log_prob(&model, "ab", "c"));
    assert_ne!(in_chat("ab").unwrap(), in_chat("<s>ab").unwrap());
    assert_eq!(in_chat(""), Err(Error::NoContext));
    assert_eq!(model.generate_until(TextKind::Chat, &strings(&[""]), 1, &|_| false), [Err(Error::NoContext)]);
    let next = model.next_tokens_as(TextKind::Chat, "ab", usize::MAX).unwrap();
    assert!(next.contains(&("c".to_owned(), in_chat("ab").unwrap())));
}

#[test]
fn a_chat_template_is_known_before_and_after_loading() {
    for (name, expected) in [(GPT2, false), (SMOL, true), (TOY_LLAMA, true)] {
        assert_eq!((files(name).has_chat_template(), model(name).has_chat_template()), (expected, expected));
    }
    assert_eq!(model(GPT2).chat_text("Hello"), Err(Error::NoChatTemplate));
}

#[test]
fn next_tokens_are_ranked_and_agree_with_scoring() {
    let (model, context) = (model(GPT2), paper_prompt("cow + seal", "horse"));
    let next = model.next_tokens(&context, 5).unwrap();
    assert_eq!(next.len(), 5);
    assert!(next.is_sorted_by(|left, right| left.1 >= right.1));
    assert!(next.contains(&(" Yes".to_owned(), log_prob(&model, &context, " Yes").unwrap())));
    assert_eq!(model.next_tokens("", 5), Err(Error::NoContext));
}

#[test]
fn all_next_tokens_sum_to_one() {
    let next = model(TOY_GPT2).next_tokens("abc", usize::MAX).unwrap();
    assert_near(next.iter().map(|(_, log_prob)| log_prob.exp()).sum(), 1.0, 1e-6, "the total");
}
