//! With real weights, which are downloaded from the Hugging Face hub on first use.

use induction::Answer;
use induction::stored::Stored;
use studies::{Run, Stimuli};

use crate::support::{Desk, assert_near, in_project, rows};

#[test]
fn a_sample_of_the_bundled_gpt2_run_is_recomputed() {
    let run = Run::from_json(&std::fs::read(in_project("public/data/runs/gpt2.json")).unwrap()).unwrap();
    assert!(run.stimuli == Stimuli::paper() && run.remaining().is_empty());
    let sample: Vec<_> = run.answers.iter().step_by(run.answers.len() / 20).collect();
    let lines = sample
        .iter()
        .map(|record| format!("{},{}\n", record.shown.first.joined_premises(), record.shown.first.conclusion()));
    let desk = Desk::new();
    desk.write("sample.csv", format!("premises,conclusion\n{}", lines.collect::<String>()));
    let scored = rows(&desk.run(0, &format!("sesamoid score sample.csv --model {}", run.setup.model)).out);
    assert_eq!(scored.len(), sample.len());
    for (row, record) in scored.iter().zip(sample) {
        let Answer::YesNo { log_p_yes, log_p_no } = record.answer else { panic!("{record:?}") };
        assert_near(&row["log_p_yes"], log_p_yes, 0.001);
        assert_near(&row["log_p_no"], log_p_no, 0.001);
    }
}

#[test]
fn an_embedding_model_scores_any_word_whose_class_is_known() {
    let desk = Desk::new();
    desk.write("words.csv", "premises,conclusion\nhorses,cows\nquokka,horse\n");
    let line = |flags| {
        format!(
            "sesamoid score words.csv --similarity sentence-transformers/all-MiniLM-L6-v2 --taxonomy osherson {flags}"
        )
    };
    assert_near(&desk.run(0, &line("--model maxsim")).column("strength")[0], 0.562823, 2e-6);
    let classless = desk.run(1, &line("--model scm"));
    assert!(classless.column("note")[1].contains("the class of \"quokka\" is unknown"));
    assert_eq!(
        desk.run(0, &line("--model scm --class quokka=mammal")).column("strength")[0],
        classless.column("strength")[0]
    );
}
