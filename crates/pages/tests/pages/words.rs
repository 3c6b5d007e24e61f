use crate::{FILES, between};

fn text_of(html: &str) -> String {
    html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_front_page_has_at_most_700_words_and_gives_decimals_only_when_asked() {
    let front = between(&FILES["index.html"], "<article", "</article>")[0];
    let words =
        text_of(&format!("<{front}")).split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    assert!((400..=700).contains(&words), "{words}");
    let decimals = |text: &str| text.as_bytes().windows(3).filter(|at| at[1] == b'.' && at[2].is_ascii_digit()).count();
    assert_eq!(decimals(&text_of(front)), between(front, "class=\"value\">", "<").len());
}

#[test]
fn the_first_scene_names_the_paper_and_says_that_gpt3_cannot_tell_its_pair_apart() {
    let first = text_of(between(&FILES["index.html"], "<section", "</section>")[0]);
    let first = first.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        "Human-like property induction is a challenge for large language models",
        "People prefer the varied three",
        "a formula, prefers the varied three",
        "GPT-3 cannot tell which is better Similar 0.17 Varied 0.18",
    ] {
        assert!(first.contains(expected), "{expected}: {first}");
    }
}

#[test]
fn the_paper_has_its_published_values_beside_ours() {
    let rows: Vec<String> = between(&FILES["paper/index.html"], "<tr><th scope=\"row\">", "</tr>")
        .into_iter()
        .map(|row| text_of(row).split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for expected in ["GPT-3's r, about horses 0.55 0.55", "About all mammals −0.13 −0.13"] {
        assert!(rows.iter().any(|row| row == expected), "{expected}: {rows:#?}");
    }
}

#[test]
fn the_teachers_page_links_with_words() {
    let page = between(&FILES["teach/index.html"], "<article", "</article>")[0];
    assert!(page.contains("<a href=\"#/lab/build\">builds a study</a>"));
    assert!(!text_of(&format!("<{page}")).contains("#/"));
}
