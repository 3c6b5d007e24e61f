//! The workbench on the site's real data, driven as its worker drives it.

use figures::{View, ViewName};
use induction::{Answer, Argument, Lambda, Origin, Prompt, Rule, Setup};
use sesamoid_workbench::protocol::{Card, Failure, Reply, Request, RunStep, Setting, Use};
use sesamoid_workbench::{Resource, Stop, Workbench};

#[derive(Default)]
struct Bench {
    workbench: Workbench,
    own: Vec<(Card, String)>,
    is_offline: bool,
}

impl Bench {
    fn ask(&mut self, request: &Request) -> Result<Reply, Failure> {
        self.workbench.begin(&self.own.iter().map(|(card, _)| card.clone()).collect::<Vec<_>>());
        loop {
            let resource = match self.workbench.answer(request, &mut |_, _| {}) {
                Ok(reply) => return Ok(reply),
                Err(Stop::Failed(failure)) => return Err(failure),
                Err(Stop::Needs(resource)) => resource,
            };
            let text = match resource.path() {
                Some(_) if self.is_offline && resource != Resource::Catalogue => Err("offline".to_owned()),
                Some(path) => std::fs::read_to_string(format!("{}/../../public/{path}", env!("CARGO_MANIFEST_DIR")))
                    .map_err(|error| error.to_string()),
                None => Ok(self.own[0].1.clone()),
            };
            self.workbench.provide(resource, text.as_ref().map(String::as_bytes).map_err(String::clone));
        }
    }

    fn view(&mut self, view: View) -> Result<figures::Report, Failure> {
        self.ask(&Request::View { view, width: 360 }).map(|mut reply| reply.report_mut().cloned().unwrap_or_default())
    }

    fn continue_run(&mut self, answered: Option<(Setup, Vec<Answer>)>) -> Result<RunStep, Failure> {
        let Reply::RunStep(step) =
            self.ask(&Request::ContinueRun { name: "run".to_owned(), on: None, answered, next_count: 2 })?
        else {
            panic!("not a step")
        };
        if let Some(text) = &step.stored {
            let card = Card {
                name: "run".to_owned(),
                used_as: Use::Run,
                summary: String::new(),
                model: None,
                origin: Origin::Live,
                stamp: step.done as f64,
            };
            self.own = vec![(card, text.clone())];
        }
        Ok(step)
    }
}

#[test]
fn every_view_has_a_default_with_data_in_it() {
    let mut bench = Bench::default();
    for &name in ViewName::ALL.iter().filter(|&&name| name != ViewName::Dataset) {
        let report = bench.view(View::new(name)).unwrap();
        assert!(report.tables().next().is_some_and(|table| !table.rows.is_empty()), "{name}");
    }
}

#[test]
fn any_id_in_any_view_gives_a_report_or_a_message() {
    let mut bench = Bench::default();
    let ids =
        ["people", "gpt-3", "scm:osherson", "bayes:leuven@osherson", "scm:", "own:absent", "../x", "a/b", "leuven@"];
    for (&name, id) in ViewName::ALL.iter().flat_map(|name| ids.map(|id| (name, id))) {
        match bench.view(View::of(name, id)) {
            Ok(report) => assert!(!report.blocks.is_empty(), "{name} {id}"),
            Err(Failure::Message(message)) => assert!(message.ends_with('.'), "{name} {id}: {message}"),
            Err(Failure::NeedsVectors { model, .. }) => assert_eq!(model, id),
        }
    }
}

#[test]
fn offline_the_published_half_of_figure_2c_remains_and_the_rest_returns_with_the_network() {
    let mut bench = Bench { is_offline: true, ..Bench::default() };
    let rows =
        |bench: &mut Bench| bench.view(View::new(ViewName::Figure2c)).unwrap().tables().next().unwrap().rows.len();
    assert_eq!(rows(&mut bench), 14);
    bench.is_offline = false;
    assert_eq!(rows(&mut bench), 14 + 15);
}

#[test]
fn a_stand_in_is_used_only_when_asked_for_and_is_then_shown() {
    let examine = |stand_ins| {
        let setting =
            Setting { source: "leuven".to_owned(), stand_ins, classes: Vec::new(), lambda: Lambda::default() };
        let request = Request::Examine { setting, argument: Argument::parse("robin", "goose").unwrap(), width: 400 };
        let Ok(Reply::Examined(examined)) = Bench::default().ask(&request) else { panic!("not examined") };
        examined
    };
    assert!(examine(false).scm.unwrap_err().has_stand_in);
    assert!(examine(true).scm.is_ok() && examine(true).remarks[0].contains("duck"));
}

#[test]
fn a_run_resumes_where_it_stopped_and_refuses_another_model() {
    let setup = |model: &str| Setup {
        model: model.to_owned(),
        revision: None,
        address: None,
        prompt: Prompt::default(),
        rule: Rule::Exact,
        chat: false,
        chat_frame: None,
    };
    let answers = || vec![Answer::YesNo { log_p_yes: -1.0, log_p_no: -2.0 }; 2];
    let mut bench = Bench::default();
    let first = bench.continue_run(None).unwrap();
    let second = bench.continue_run(Some((setup("a"), answers()))).unwrap();
    assert_eq!((first.done, second.done, second.total), (0, 2, first.total));
    assert_ne!(first.next, second.next);
    assert_eq!(bench.continue_run(None).unwrap().next, second.next);
    assert!(bench.continue_run(Some((setup("b"), answers()))).is_err());
}
