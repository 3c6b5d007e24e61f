use induction::{Argument, Phenomenon};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use classroom::protocol::Inbox;

use super::*;

fn playground(hash: &str) -> (Sandbox, Vec<String>) {
    match Route::parse(hash) {
        (Route { page: Page::Playground(sandbox), .. }, problems) => (sandbox, problems),
        other => panic!("{hash} gave {other:?}"),
    }
}

/// Links that have been released. Each must keep its meaning and its spelling.
#[test]
fn released_links_print_as_they_were_read() {
    for link in [
        "#/",
        "#/?figure1=gpt2&figure2a=scm:osherson&figure2c=gpt2-states",
        "#/playground?premises=lion,giraffe&conclusion=rabbit&similarity=leuven&alpha=0.5",
        "#/playground?premises=polar%20bear&conclusion=possum&premises2=fly&conclusion2=bee&similarity=own:mine&taxonomy=osherson&alpha=1&lambda=2&model=a/b&stand-ins=1&classes=possum:mammal&embed=1",
        "#/lab?class=3fa9&rank=1&form=https://example.org/form%3Fa%3D1%26b%3D2",
        "#/playground?premises=st.%20bernard,oil%20can&conclusion=dog&similarity=leuven&alpha=0.5",
        "#/playground?premises=lion&lacking=zebra,cat&conclusion=horse&property=can%20swim&context=Picked%20by%20lot.&similarity=everyday&alpha=0.5&theta=0.5",
        "#/figure?name=explanation&fit=theta",
        "#/lab/teacher?class=0001",
        "#/lab?check=16339&study=1a-_B&class=3fa9&inbox=k3j2h4g5&relay=https://relay.example.edu/",
        "#/lab/private?inbox=k3j2h4g5&relay=https://relay.example.edu/&key=abc123",
        "#/lab?study=",
        "#/lab/build?study=1a-_B&preview=2",
        "#/lab/results?study=1a-_B&codes=1xyz",
        "#/models",
        "#/data",
        "#/methods",
        "#/?section=coverage&embed=1",
        "#/models?section=run",
        "#/teach",
        "#/playground?premises=lion&conclusion=horse&similarity=everyday&alpha=0.5&beside=sumsim",
        "#/chatbot",
        "#/chatbot?check=16303&study=1a-_B&class=3fa9",
        "#/exercises",
        "#/exercises?name=theta",
        "#/figure?name=figure1&model=gpt2&part=fitted",
        "#/figure?name=fit&model=scm:leuven&other=people-2024&part=birds,%20general,%20multi-premise",
    ] {
        let (route, problems) = Route::parse(link);
        assert_eq!((route.to_string().as_str(), problems), (link, Vec::new()));
    }
}

#[test]
fn a_class_link_that_is_cut_anywhere_is_damaged() {
    let inbox = Inbox { relay: Some("https://relay.example.edu/".to_owned()), id: "k3j2h4g5".to_owned() };
    let form = Some("https://example.org/form".to_owned());
    let released = Class { study: Some("1a-_B".to_owned()), id: 0x87c5, form, inbox: Some(inbox), ..Class::default() };
    let plainest = Class { id: 0xd553, is_checked: true, ..Class::default() };
    let damaged = Page::Lab(Class { study: Some(String::new()), ..Class::default() });
    let checked = Class { is_checked: true, ..released.clone() };
    for class in [released, checked, Class { ranking: true, ..plainest.clone() }, plainest] {
        let link = Page::Lab(class.clone()).href();
        for end in "#/lab?check".len()..=link.len() {
            let page = Route::parse(&link[..end]).0.page;
            // "rank" and "rank=" say what "rank=1" says.
            let is_whole = end == link.len() || link[..end].trim_end_matches('=').ends_with("&rank");
            assert_eq!(page, if is_whole { Page::Lab(class.clone()) } else { damaged.clone() }, "{}", &link[..end]);
        }
    }
}

#[test]
fn a_students_link_needs_nothing_after_a_hash_unless_it_is_very_long() {
    let class = Class { id: 0xd553, is_checked: true, ..Class::default() };
    assert_eq!(class.address_for_students("https://a.example/"), "https://a.example/?lab&check=cce514e&class=d553");
    assert!(class.address_for_students("https://a.example/?id=3").starts_with("https://a.example/?id=3&lab&check="));
    let long = Class { study: Some("1".repeat(5_000)), ..class };
    assert_eq!(
        long.address_for_students("https://a.example/"),
        format!("https://a.example/{}", Page::Lab(long).href())
    );
}

#[test]
fn typed_words_are_understood() {
    let (sandbox, problems) = playground("#/Playground/?premises=Polar+Bears,%20Wolves&conclusion=All+mammals");
    assert_eq!(sandbox.drafts[0].argument(), Argument::parse("polar bear + wolf", "mammal"));
    assert!(problems.is_empty());
}

#[test]
fn a_negative_premise_is_read_under_either_key_and_a_tap_cycles_through_it() {
    for premises in ["lion&lacking=zebras", "lion,-zebra", "lions+but+not+zebras"] {
        let (sandbox, problems) = playground(&format!("#/playground?conclusion=horse&premises={premises}"));
        assert_eq!((sandbox.drafts[0].argument(), problems), (Argument::parse("lion + not zebra", "horse"), vec![]));
    }
    let mut draft = Draft::from(&Argument::parse("lion", "horse").unwrap());
    for expected in ["lion + cat", "lion + not cat", "lion"] {
        draft.cycle("cat".parse().unwrap());
        assert_eq!(draft.argument().unwrap().joined_premises(), expected);
    }
}

#[test]
fn a_bad_value_gives_a_message_and_the_default() {
    for bad in [
        "alpha=2",
        "alpha=NaN",
        "alpha=",
        "lambda=0",
        "theta=1.5",
        "conclusion=-zebra",
        "property=cannot+fly",
        "stand-ins=maybe",
        "classes=possum",
        "premises=%FF",
        "premises=lion+-+zebra",
        "conclusion=a,b",
    ] {
        let (sandbox, problems) = playground(&format!("#/playground?{bad}"));
        assert_eq!((sandbox, problems.len()), (Sandbox::default(), 1), "{bad}");
    }
}

#[test]
fn a_conclusion_that_would_print_as_a_denial_is_refused_at_once() {
    let (_, problems) = playground(&format!("#/playground?premises=lion&conclusion=-{}abb", "%0D".repeat(11)));
    assert!(problems[0].contains("is a denial"), "{problems:?}");
}

#[test]
fn a_form_must_be_a_web_address() {
    let (route, problems) = Route::parse("#/lab?class=12&form=javascript:alert(1)");
    assert_eq!(route.page, Page::Lab(Class { id: 0x12, ..Class::default() }));
    assert!(problems[0].contains("https://"));
}

#[test]
fn input_past_a_limit_gets_a_short_message() {
    for flood in [
        format!("#/playground?premises={}", "cat,".repeat(501)),
        format!("#/playground?conclusion={}", "x".repeat(200_000)),
    ] {
        let (_, problems) = Route::parse(&flood);
        assert!(problems.len() == 1 && problems[0].len() < 150, "{problems:?}");
    }
}

#[test]
fn presets_use_stand_ins_only_where_table_1_needs_them() {
    assert!(Sandbox::classic(Phenomenon::Similarity).stand_ins);
    assert!(!Sandbox::classic(Phenomenon::Typicality).stand_ins);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2022), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_read_prints_as_a_link_with_no_problems(
        path in "(playground|lab|figure|[a-z/]{0,6})",
        query in "((premises|lacking|property|context|conclusion|premises2|alpha|class|form|name|model|embed)=[a-zA-Z0-9%,:. <é-]{0,12}&){0,5}",
    ) {
        let (route, _) = Route::parse(&format!("#/{path}?{query}"));
        let (again, problems) = Route::parse(&route.to_string());
        prop_assert_eq!((again.page.path(), problems), (route.page.path(), Vec::new()));
    }
}
