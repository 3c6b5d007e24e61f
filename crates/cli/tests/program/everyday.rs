//! The recorded everyday answers, against real weights.

use induction::Answer;
use induction::everyday::answers::{Index, Piece};
use induction::stored::Stored;

use crate::support::{Desk, assert_near, in_project, rows};

fn recorded<T: Stored>(name: &str) -> T {
    let bytes = std::fs::read(in_project(&format!("public/data/answers/{name}.json"))).expect("the file exists");
    T::from_json(&bytes).expect("the file opens")
}

#[test]
fn two_answers_of_each_piece_are_recomputed() {
    let index: Index = recorded("index");
    let (mut file, mut answers) = ("premises,conclusion\n".to_owned(), Vec::new());
    for contents in &index.pieces {
        let (piece, arguments): (Piece, _) = (recorded(&contents.name), contents.arguments());
        for argument in [&arguments[arguments.len() / 3], &arguments[arguments.len() - 2]] {
            file += &format!("{},{}\n", argument.joined_premises(), argument.conclusion());
            answers.push(piece.answer(argument));
        }
    }
    let desk = Desk::new();
    desk.write("sample.csv", file);
    let scored = rows(&desk.run(0, &format!("sesamoid score sample.csv --model {}", index.setup.model)).out);
    assert_eq!(scored.len(), answers.len());
    for (row, answer) in scored.iter().zip(answers) {
        let Some(Answer::YesNo { log_p_yes, log_p_no }) = answer else { panic!("{answer:?}") };
        assert_near(&row["log_p_yes"], log_p_yes, 0.001);
        assert_near(&row["log_p_no"], log_p_no, 0.001);
    }
}
