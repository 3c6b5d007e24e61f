use std::path::Path;

use sesamoid_site::route::Route;

use crate::{FILES, PUBLIC, between, pages};

fn has_section(folder: &str, id: &str) -> bool {
    FILES[&format!("{folder}index.html")].contains(&format!(" id=\"{id}\""))
}

#[test]
fn every_link_arrives() {
    let mut followed = 0;
    for (folder, html) in pages() {
        for link in between(html, " href=\"", "\"") {
            let link = html_escape::decode_html_entities(link);
            let (path, section) = link.split_once('#').unwrap_or((&link, ""));
            if link.starts_with("#/") {
                let (route, problems) = Route::parse(&link);
                assert!(problems.is_empty(), "{link} in {folder}: {problems:?}");
                assert!(route.section.is_none_or(|id| has_section("paper/", &id)), "{link} in {folder}");
            } else if let Some(asset) = path.strip_prefix("app/") {
                assert!(asset == "styles.css" || Path::new(PUBLIC).join(asset).is_file(), "{link} in {folder}");
            } else if path.ends_with('/') && FILES.contains_key(&format!("{path}index.html")) {
                assert!(section.is_empty() || has_section(path, section), "{link} in {folder}");
            } else {
                let is_elsewhere = path.starts_with("https://") || path.starts_with("../");
                assert!(is_elsewhere || FILES.contains_key(path), "{link} in {folder}");
            }
            followed += 1;
        }
    }
    assert!(followed > 300, "{followed}");
}

#[test]
fn every_released_section_is_still_there() {
    let paper = "similarity coverage phenomena language-models violins figure1 figure2a hybrids figure3 stand-in since \
                 sampling possums";
    let methods = "where-a-number-comes-from similarity-sources estimated-similarities cognitive-models \
                   negative-premises-properties-and-sampling asking-a-language-model generated-pairs verdicts \
                   correlations-and-fits tests-on-your-own-data where-the-authors-files-depart-from-the-paper \
                   the-papers-numbers-recomputed credits-and-how-to-cite";
    for (folder, ids) in [("", "first-pair"), ("paper/", paper), ("methods/", methods)] {
        for id in ids.split(' ') {
            assert!(has_section(folder, id), "{folder}#{id}");
        }
    }
}

#[test]
fn the_sitemap_lists_every_page_and_each_has_its_own_title() {
    let mut listed = between(&FILES["sitemap.xml"], "<loc>./", "</loc>");
    let mut written: Vec<&str> = pages().map(|(folder, _)| folder).collect();
    listed.sort_unstable();
    written.sort_unstable();
    assert_eq!(listed, written);
    let titles: std::collections::BTreeSet<&str> =
        pages().map(|(_, html)| between(html, "<title>", "</title>")[0]).collect();
    assert_eq!(titles.len(), written.len());
}
