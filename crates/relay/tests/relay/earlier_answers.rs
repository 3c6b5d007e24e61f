//! What releases 0.1.0 and 0.2.0 cached is kept, unless it could have been misread.

use induction::{Answer, Question, Rule};
use relay::{ModelSpec, ServiceName};
use sha2::{Digest, Sha256};

use crate::support::mock::{Mock, chat, written};
use crate::support::*;

/// Saves an answer as those releases did. `parts` is what their key held besides the model and its address.
fn save_as_released(scratch: &Scratch, mock: &Mock, parts: &str, answer: &Answer) {
    let hash = |text: String| Sha256::digest(text).to_vec();
    let identity = serde_json::to_string(&hash(format!(r#"["{}",[],{{}}]"#, mock.url))).unwrap();
    let entry = (hash(format!(r#"[1,"mock",null,{identity},{parts}]"#)), serde_json::to_vec(answer).unwrap());
    let file = rusqlite::Connection::open(scratch.cache.path()).unwrap();
    file.execute("INSERT INTO entries VALUES (?1, ?2)", entry).unwrap();
}

fn parts(rule: Rule, question: &Question) -> String {
    format!(r#"["answer",true,"{rule}",null,{}]"#, serde_json::to_string(question).unwrap())
}

#[tokio::test]
async fn only_what_could_have_been_misread_is_asked_again_and_only_once() {
    let both = |log_p_yes, log_p_no| Answer::YesNo { log_p_yes, log_p_no };
    let only_yes = Answer::OnlyYes { log_p_yes: -0.5, log_p_no_at_most: -1.0 };
    for (rule, earlier, is_kept) in [
        (Rule::Pooled, both(-0.5, -1.5), true),
        (Rule::Exact, both(-5.0, -6.0), true),
        (Rule::Pooled, both(-5.0, -6.0), false),
        (Rule::Exact, both(-0.1, -100.0), false),
        (Rule::Pooled, both(-100.0 + 2.0_f64.ln(), -0.1), false),
        (Rule::Pooled, only_yes, false),
        (Rule::Pooled, Answer::Missing("neither Yes nor No".to_owned()), false),
    ] {
        // Today's answer looks as doubtful as the earlier ones.
        let (mock, scratch) = (Mock::always(chat(&[("Yes", 0.6)])).await, Scratch::new());
        save_as_released(&scratch, &mock, &parts(rule, &yes_no()), &earlier);
        let backend = scratch.open(ModelSpec { rule: Some(rule), ..service(&mock.url) }).await;
        assert_eq!(backend.cost(&[yes_no()], None).await.unwrap().requests == 0, is_kept, "{earlier:?}");
        for _run in 0..2 {
            assert_eq!(backend.answer(&[yes_no()], |_| {}).await.unwrap()[0] == earlier, is_kept);
        }
        assert_eq!(mock.count(), usize::from(!is_kept));
    }
}

#[tokio::test]
async fn a_continuation_that_may_hold_a_floor_is_not_kept() {
    for (log_p, uncached) in [(-12.5, 0), (-103.25, 1)] {
        let (mock, scratch, asked) =
            (Mock::always(written("", "stop")).await, Scratch::new(), continuation("Lions,", " bears"));
        save_as_released(&scratch, &mock, &parts(Rule::Pooled, &asked), &Answer::LogProbability(log_p));
        assert_eq!(scratch.open(service(&mock.url)).await.uncached(&[asked]).unwrap(), uncached);
    }
}

#[tokio::test]
async fn ratings_are_kept_unless_tokens_were_cut_off_or_any_host_gave_them() {
    let (mock, scratch) = (Mock::always(written("70", "stop")).await, Scratch::new());
    let (single, earlier) = (parts(Rule::Pooled, &rating()), Answer::Reply("40".to_owned()));
    save_as_released(&scratch, &mock, &single, &earlier);
    save_as_released(&scratch, &mock, &format!("[{single},0]"), &earlier);
    for (name, expected) in
        [(ServiceName::OpenAi, [0, 0]), (ServiceName::Vllm, [0, 1]), (ServiceName::OpenRouter, [1, 1])]
    {
        let backend = scratch.open(known(name, &mock.url)).await;
        let requests = async |repeats| backend.cost(&[rating()], repeats).await.unwrap().requests;
        assert_eq!([requests(None).await, requests(Some(1)).await], expected, "{name}");
    }
}
