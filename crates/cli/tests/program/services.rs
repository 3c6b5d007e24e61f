use crate::mock::{Mock, written, yes_or_no};
use crate::support::{Desk, rows};

#[test]
fn a_service_is_asked_after_confirmation_once_and_its_key_is_kept_nowhere() {
    const KEY: &str = "made-up-key-for-this-test";
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    let eval = format!("sesamoid eval {} --pairs pairs.csv --out out", mock.flags);
    desk.refuses(2, &eval, "This sends 4 requests");
    assert!(mock.requests().is_empty());
    let printed = desk.run(0, &format!("export OPENAI_API_KEY={KEY}; echo y | {eval}"));
    let keys: Vec<_> = mock.requests().into_iter().map(|request| request.authorization).collect();
    assert_eq!(keys, vec![Some(format!("Bearer {KEY}")); 4]);
    assert!(!printed.out.contains(KEY) && !printed.err.contains(KEY));
    desk.run(1, &format!("grep -r {KEY} out cache"));
    let first_run = desk.read("out/run.json");
    desk.run(0, &eval);
    assert_eq!((mock.requests().len(), desk.read("out/run.json")), (4, first_run));
}

#[test]
fn score_never_asks_and_an_unreadable_rating_is_missing() {
    let mock = Mock::start(|message| {
        written(if message.contains("Penguins") { "From 0 to 100, I'd say 70" } else { "Hmm.\n80" })
    });
    let printed = Desk::new().run(1, &format!("sesamoid score arguments.csv {} --prompt rating", mock.flags));
    assert_eq!(printed.column("strength"), ["0.800000", "0.800000", "0.800000", ""]);
    assert!(printed.column("note")[3].contains("not a number from 0 to 100"));
}

#[test]
fn choices_are_asked_in_both_orders_so_a_liking_for_a_is_a_tie() {
    let mock = Mock::start(|message| written(if message.contains("B: Sparrows") { "B" } else { "A" }));
    let line = format!("sesamoid eval {} --prompt choice --pairs pairs.csv --out out --yes --format csv", mock.flags);
    let desk = Desk::new();
    let verdicts = rows(&desk.run(0, &line).out);
    let outcomes: Vec<_> =
        verdicts.iter().map(|row| ["phenomenon", "won", "tied"].map(|column| &row[column])).collect();
    assert_eq!(outcomes, [["typicality", "1", "0"], ["diversity-general", "0", "1"]]);
    assert_eq!(mock.requests().len(), 4);
    assert!(desk.read("out/report.html").contains("75%"), "the position bias is not reported");
}

#[test]
fn a_users_template_and_property_reach_the_model() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    desk.write("own.txt", "\u{feff}{Premises} have {property}. Do {conclusion}?\r\nA:\r\n");
    desk.run(0, &format!("sesamoid score arguments.csv {} --template own.txt --property 'sesamoid bones'", mock.flags));
    assert!(mock.requests().iter().any(|request| request.message == "Robins have sesamoid bones. Do all birds?"));
}
