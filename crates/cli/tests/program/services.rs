use std::sync::atomic::{AtomicUsize, Ordering};

use crate::mock::{Mock, written, yes_or_no};
use crate::support::{Desk, assert_near, rows};

#[test]
fn a_service_is_asked_after_confirmation_once_and_its_key_is_kept_nowhere() {
    const KEY: &str = "made-up-key-for-this-test";
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    let eval = format!("sesamoid eval {} --pairs pairs.csv --out out", mock.flags);
    desk.refuses(2, &eval, "This sends 4 requests");
    assert!(mock.requests().is_empty());
    let printed = desk.run(0, &format!("export OPENAI_API_KEY={KEY}; echo y | {eval} --key-variable OPENAI_API_KEY"));
    let keys: Vec<_> = mock.requests().into_iter().map(|request| request.authorization).collect();
    assert_eq!(keys, vec![Some(format!("Bearer {KEY}")); 4]);
    assert!(!printed.out.contains(KEY) && !printed.err.contains(KEY));
    desk.run(1, &format!("grep -r {KEY} out cache"));
    let first_run = desk.read("out/run.json");
    assert!(
        first_run.contains(r#""answered_by":"mock-2027""#) && desk.read("out/report.html").contains("as mock-2027")
    );
    desk.run(0, &eval);
    assert_eq!((mock.requests().len(), desk.read("out/run.json")), (4, first_run));
}

#[test]
fn an_unknown_address_gets_only_a_key_that_is_sent_there() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    let url = mock.flags.rsplit(' ').next().unwrap();
    let score = "export OPENAI_API_KEY=private-key OTHER=other-key; sesamoid score arguments.csv";
    desk.run(0, &format!("{score} {}", mock.flags));
    // The mock has no embeddings.
    let embed = format!("{score} --model scm --similarity mock --similarity-url {url} --retries 0");
    desk.run(1, &embed);
    assert!(mock.requests().len() > 4 && mock.requests().iter().all(|request| request.authorization.is_none()));
    desk.run(1, &format!("{embed} --similarity-key-variable OTHER"));
    assert_eq!(mock.requests().pop().unwrap().authorization.as_deref(), Some("Bearer other-key"));
}

#[test]
fn score_asks_before_it_sends_more_than_100_requests_to_another_computer() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    for count in [60, 101, 3_000] {
        let rows: String = (0..count).map(|number| format!("dog,beast{number}\n")).collect();
        desk.write(&format!("{count}.csv"), format!("premises,conclusion\n{rows}"));
    }
    // As the proxy, the mock gets whatever is meant for this name.
    let proxy = mock.flags.rsplit(' ').next().unwrap().trim_end_matches("/v1");
    let export = format!("export HTTP_PROXY={proxy} http_proxy={proxy} NO_PROXY= no_proxy=;");
    let score = "sesamoid score --model mock --base-url http://paid.invalid/v1";
    desk.refuses(2, &format!("{export} {score} 3000.csv"), "This sends 3,000 requests");
    desk.refuses(2, &format!("{export} {score} - <101.csv"), "pass --yes");
    desk.refuses(2, &format!("{export} {score} 60.csv --prompt paper --prompt question"), "This sends 120 requests");
    let embed = "--model scm --similarity mock --base-url http://paid.invalid/v1 --batch-size 1";
    desk.refuses(2, &format!("{export} sesamoid score 101.csv {embed}"), "This sends 102 requests");
    assert!(mock.requests().is_empty());

    desk.run(0, &format!("{export} {score} 60.csv"));
    desk.run(0, &format!("{export} {score} 101.csv"));
    desk.run(0, &format!("{export} echo y | {score} 101.csv --revision 2"));
    desk.run(0, &format!("{export} {score} 101.csv --revision 3 --yes"));
    let here = desk.run(0, &format!("sesamoid score 101.csv {}", mock.flags));
    assert!(here.err.contains("This sends 101 requests") && here.err.contains("answered as mock-2027"), "{}", here.err);
    assert_eq!(mock.requests().len(), 4 * 101);
}

#[test]
fn an_unreadable_rating_is_missing() {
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

/// The flags that point a known service at the mock.
fn as_service(mock: &Mock, service: &str) -> String {
    format!("{} --service {service}", mock.flags)
}

#[test]
fn a_known_service_takes_its_own_key_and_never_anothers() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    desk.write("one.csv", "premises,conclusion\ndog,bear\n");
    let variables = [
        ("openai", "OPENAI_API_KEY", true),
        ("azure", "AZURE_OPENAI_API_KEY", true),
        ("openrouter", "OPENROUTER_API_KEY", true),
        ("gemini", "GEMINI_API_KEY", true),
        ("anthropic", "ANTHROPIC_API_KEY", true),
        ("mistral", "MISTRAL_API_KEY", true),
        ("ollama", "OLLAMA_API_KEY", false),
        ("llama-server", "LLAMA_API_KEY", false),
        ("vllm", "VLLM_API_KEY", false),
    ];
    for (service, variable, is_needed) in variables {
        let score = format!("sesamoid score one.csv {} --prompt paper", as_service(&mock, service));
        let without = format!("export OPENAI_API_KEY=not-yours; unset {variable}; {score}");
        if is_needed {
            desk.refuses(2, &without, variable);
        } else {
            desk.run(0, &without);
            assert_eq!(mock.requests().pop().unwrap().authorization, None);
        }
        desk.run(0, &format!("export {variable}=key-of-{service}; {score} --revision 2"));
        assert_eq!(mock.requests().pop().unwrap().authorization, Some(format!("Bearer key-of-{service}")));
    }
}

#[test]
fn azures_address_comes_from_its_variable_and_a_service_without_probabilities_rates() {
    let (desk, mock) = (Desk::new(), Mock::start(|_| written("80")));
    let host = mock.flags.rsplit(' ').next().unwrap().trim_end_matches("/v1");
    let score = "export AZURE_OPENAI_API_KEY=made-up; sesamoid score arguments.csv --model mock --service azure --prompt rating";
    desk.refuses(2, &format!("unset AZURE_OPENAI_ENDPOINT; {score}"), "AZURE_OPENAI_ENDPOINT");
    let printed = desk.run(0, &format!("export AZURE_OPENAI_ENDPOINT={host}/; {score}"));
    assert!(printed.err.contains(&format!("This sends 4 requests to {host}/openai/v1.")), "{}", printed.err);

    let printed = desk.run(
        0,
        &format!("export ANTHROPIC_API_KEY=made-up; sesamoid score arguments.csv {}", as_service(&mock, "anthropic")),
    );
    assert_eq!(printed.column("strength"), ["0.800000"; 4]);
    assert!(printed.err.contains("The rating prompt is used"), "{}", printed.err);
}

#[test]
fn check_says_what_works_and_its_next_command_runs() {
    let (desk, mock) =
        (Desk::new(), Mock::start(|message| written(if message.contains("Argument B") { "A" } else { "80" })));
    let check = format!("sesamoid check {} --extra '{{\"user\":\"a b\"}}' --retries=0", mock.flags);
    let report = desk.run(0, &check).out;
    let verdicts: Vec<_> = report.lines().take(5).map(|line| line[36..44].trim()).collect();
    assert_eq!(verdicts, ["no", "works", "works", "no", "no"], "{report}");
    assert!(report.contains("gives no probabilities") && !report.contains("resume"), "{report}");
    let asked = mock.requests().len();
    assert_eq!((desk.run(0, &check).out, mock.requests().len()), (report.clone(), 2 * asked), "a check used the cache");

    let next = report.lines().last().unwrap();
    assert!(next.contains("--prompt rating"), "{next}");
    desk.run(0, &format!("{next} --pairs pairs.csv --yes"));

    let with_password = desk.run(0, &check.replace("http://", "http://me:hunter2@"));
    assert!(
        with_password.out.contains("--base-url YOUR_URL")
            && !(with_password.out + &with_password.err).contains("hunter2")
    );
    let useless = Mock::start(|_| written("Hmm"));
    assert!(desk.run(1, &format!("sesamoid check {} --retries 0", useless.flags)).err.contains("no way of asking"));
}

#[test]
fn repeated_ratings_give_a_mean_and_a_spread_after_their_cost_is_shown() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let mock = Mock::start(|_| written(["40", "60", "No idea", "80"][CALLS.fetch_add(1, Ordering::SeqCst) % 4]));
    let (desk, flags) =
        (Desk::new(), format!("{} --prompt rating --repeats 4 --concurrency 1 --reply-tokens 100", mock.flags));
    let scored = desk.run(0, &format!("sesamoid score arguments.csv {flags}"));
    for (column, cell) in
        [("strength", "0.600000"), ("sd", "0.200000"), ("ratings", "3"), ("note", "1 of 4 replies could not be read")]
    {
        assert_eq!(scored.column(column), [cell; 4]);
    }

    let eval = format!("sesamoid eval {flags} --revision 2 --pairs pairs.csv --out out");
    let refused = desk.run(2, &eval).err;
    assert!(
        refused.contains("This sends 16 requests") && refused.contains("tokens in and at most 1,600 out"),
        "{refused}"
    );
    desk.run(0, &format!("{eval} --yes"));
    assert_eq!(mock.requests().len(), 32);
    let spreads = rows(desk.read("out/repeated-ratings.csv").trim_start_matches('\u{feff}'));
    assert_eq!(spreads.len(), 4);
    spreads.iter().for_each(|row| assert_near(&row["sd"], 0.2, 1e-6));
    assert!(desk.read("out/report.html").contains("rated 4 times"));

    desk.run(0, &format!("sesamoid eval {flags} --study hayes-2019 --out study --yes"));
    assert!(desk.read("study/report.html").contains("median SD of its ratings is 0.200"));

    desk.refuses(
        2,
        "sesamoid score arguments.csv --model gpt2 --prompt rating --repeats 3",
        "--repeats needs --service",
    );
    let unrepeated = desk.run(1, &format!("sesamoid score arguments.csv {} --repeats 3", mock.flags));
    assert!(unrepeated.err.contains("--repeats had no effect"), "{}", unrepeated.err);
}

#[test]
fn a_models_ratings_of_similarity_are_a_source_for_the_scm() {
    let mock = Mock::start(|message| {
        written(match message.rsplit(": ").next().unwrap_or_default() {
            "Possums and wombats." => "90",
            "Wombats and possums." => "70",
            "Koalas and dingoes." | "Dingoes and koalas." | "Koalas and dingos." | "Dingos and koalas." => {
                "Hard to say"
            }
            _ => "20",
        })
    });
    let (desk, rate) = (Desk::new(), format!("sesamoid similarities {}", mock.flags));
    desk.refuses(2, &format!("{rate} --within mammals --within bird"), "This sends 1,740 requests");
    desk.refuses(2, &format!("{rate} --within unicorn"), "no class");
    desk.run(0, &format!("{rate} --taxonomy taxonomy.csv --within marsupial --yes"));
    let table = desk.run(1, &format!("{rate} --taxonomy taxonomy.csv --yes"));
    assert_eq!(mock.requests().len(), 12);
    assert_eq!(table.column("similarity"), ["0.800000", "0.200000", "0.200000", "0.200000", "0.200000", ""]);

    desk.write("rated.csv", table.out).write("one.csv", "premises,conclusion\npossum,wombat\n");
    let scored =
        desk.run(0, "sesamoid score one.csv --model scm --alpha 0.5 --similarity rated.csv --taxonomy taxonomy.csv");
    assert_near(&scored.column("strength")[0], 0.5 * 0.8 + 0.5 * (1.0 + 0.8 + 0.2) / 3.0, 1e-6);
}
