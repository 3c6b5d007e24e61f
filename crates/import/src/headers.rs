//! The names that people give their columns.

use induction::limits::cut;
use induction::names::squash;
use studies::Factor;

use crate::layout::Role;

/// The names for each role, squashed. Where two columns fit one role, the earlier name wins.
pub(crate) const NAMES: [(Role, &str); 25] = [
    (Role::Premises, "premises premise premisses premiss evidence"),
    (Role::Conclusion, "conclusion conclusions conclusioncategory conclusioncat ccat target"),
    (
        Role::Rating,
        "rating ratings humanrating averagehumanrating averageranking averagerating meanrating judgement judgment response strength humanstrength score mean yesprob",
    ),
    (Role::Participant, "participant participantid subject subjectid pid uid rater respondent"),
    (Role::Block, "block issinglepremise"),
    (Role::Excluded, "excluded exclude lightcut isremovedparticipant"),
    (Role::Control, "control iscontrol"),
    (Role::Phenomenon, "phenomenon phenomenonname"),
    (Role::PhenomenonType, "phenomenontype conclusiontype"),
    (Role::Set, "set"),
    (Role::StrongerPremises, "strongerpremises strongerpremise strongerargpremises arg1premises arg1premise"),
    (Role::StrongerConclusion, "strongerconclusion strongerargconclusion arg1conclusion"),
    (Role::WeakerPremises, "weakerpremises weakerpremise weakerargpremises arg2premises arg2premise"),
    (Role::WeakerConclusion, "weakerconclusion weakerargconclusion arg2conclusion"),
    (Role::Swapped, "swapped isarg2stronger"),
    (
        Role::Item,
        "item1 itema word1 worda category1 concept1 stimulus1 animal1 a from item items word name species member exemplar concept label animal child category",
    ),
    (Role::OtherItem, "item2 itemb word2 wordb category2 concept2 stimulus2 animal2 b to otheritem"),
    (Role::Similarity, "similarity similarities sim cosine value"),
    (Role::Distance, "distance distances dissimilarity dist"),
    (Role::Class, "class domain group superordinate parent category"),
    (Role::ParentClass, "parentclass superclass kingdom parent"),
    (Role::Embedding, "embedding vector"),
    (Role::Model, "model engine"),
    (Role::LogPYes, "yeslogprob logpyes"),
    (Role::LogPNo, "nologprob logpno"),
];
/// Roles that several columns may share, numbered as in `premise_1`.
pub(crate) const NUMBERED: [Role; 3] = [Role::Premises, Role::StrongerPremises, Role::WeakerPremises];

/// "Rating (1–7)" and "Premise(s)" are known by what precedes the bracket.
pub(crate) fn key(header: &str) -> String {
    squash(cut(header, 60).split(['(', '[']).next().unwrap_or_default())
}

/// The role and number of a header such as `Premise 2`, `premise_category_2` or `p2_cat`.
pub(crate) fn numbered_premise(key: &str) -> Option<(Role, usize)> {
    let stem = key.strip_suffix("cat").unwrap_or(key);
    let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = stem[name.len()..].parse().ok()?;
    let name = if name == "p" { "premise" } else { name.strip_suffix("category").unwrap_or(name) };
    NAMES
        .iter()
        .find(|(role, names)| NUMBERED.contains(role) && names.split(' ').any(|known| known == name))
        .map(|(role, _)| (*role, number))
}

pub(crate) fn is_numbered_conclusion(key: &str) -> bool {
    key.trim_end_matches(|c: char| c.is_ascii_digit()) == "conclusion"
}

pub(crate) fn recognised_names<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    let is_known = |key: &String| {
        numbered_premise(key).is_some()
            || is_numbered_conclusion(key)
            || NAMES.iter().any(|(_, names)| names.split(' ').any(|name| name == key))
    };
    cells.take(200).map(key).filter(is_known).count()
}

/// `P1` and `P2` are premises only where no other column holds those. Otherwise they are people.
pub(crate) fn is_numbered_person(key: &str) -> bool {
    let name = key.trim_end_matches(|c: char| c.is_ascii_digit());
    name.len() < key.len()
        && ["p", "pp", "s", "sub", "subj", "subject", "participant", "rater", "person"].contains(&name)
}

/// The first few names, for a message.
pub(crate) fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 6;
    let mut names = names.into_iter();
    let mut listed: Vec<String> = names.by_ref().take(LISTED).map(|name| format!("\"{}\"", cut(name, 30))).collect();
    match names.count() {
        0 => {}
        more => listed.push(format!("{more} more")),
    }
    induction::list_in_words(&listed)
}

/// Follows the header of a condition whose name does not say that it is one.
pub(crate) const CONDITION_MARK: &str = " (condition)";

/// Whether a column with this header holds a condition.
pub(crate) fn is_condition(header: &str) -> bool {
    let start = cut(header, 200).to_lowercase();
    let says = |wanted: &str| start.split(|c: char| !c.is_alphabetic()).any(|word| word == wanted);
    // A form asks "Which group were you assigned to?".
    let asks_for_one = says("which") && (says("group") || says("version")) && !says("age") && !says("ethnic");
    matches!(start.as_str(), "cond" | "conditions" | "group" | "treatment")
        || says("condition")
        || asks_for_one
        || header.ends_with(CONDITION_MARK)
}

/// The header under which a column reads back as the same factor.
pub fn header_of(factor: &Factor) -> String {
    let needs_mark = factor.is_condition && !is_condition(&factor.name);
    format!("{}{}", factor.name, if needs_mark { CONDITION_MARK } else { "" })
}
