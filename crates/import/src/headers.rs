//! The names that people give their columns.

use induction::limits::cut;
use induction::names::squash;

use crate::codebook::Role;

/// The names for each role, squashed. Where two columns fit one role, the earlier name wins.
pub(crate) const NAMES: [(Role, &str); 25] = [
    (Role::Premises, "premises premise premisses premiss evidence"),
    (Role::Conclusion, "conclusion conclusions conclusioncategory conclusioncat ccat target"),
    (
        Role::Rating,
        "rating ratings humanrating averagehumanrating averageranking averagerating meanrating judgement judgment response strength humanstrength score mean yesprob rank ranking choice",
    ),
    (Role::Participant, "participant participantid subject subjectid pid uid rater respondent subj ppt"),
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

/// Roles that are kept beside the answers, as labels are.
pub(crate) const LABELS: [Role; 5] = [Role::Label, Role::Block, Role::Phenomenon, Role::PhenomenonType, Role::Set];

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
    cells.take(200).filter(|cell| !cell.starts_with(|c: char| c.is_ascii_digit())).map(key).filter(is_known).count()
}

/// `P1` and `P2` are premises only where no other column holds those. Otherwise they are people.
pub(crate) fn is_numbered_person(key: &str) -> bool {
    // Someone who took part again may be `P8b`.
    let key = key.strip_suffix(['a', 'b', 'c']).unwrap_or(key);
    let name = key.trim_end_matches(|c: char| c.is_ascii_digit());
    name.len() < key.len()
        && ["p", "pp", "s", "sub", "subj", "subject", "participant", "rater", "person"].contains(&name)
}

/// Such as `subject_nr`, `PROLIFIC_PID` or `workerid`.
pub(crate) fn is_participant(key: &str) -> bool {
    const PEOPLE: &str = "participant subject subj sub rater respondent worker prolific person ppt pp";
    const NUMBERS: &str = "id pid nr no num number code publicid privateid";
    let mut endings = PEOPLE.split(' ').filter_map(|person| key.strip_prefix(person));
    endings.any(|ending| NUMBERS.split(' ').any(|number| number == ending))
}

/// Whether a text has one of the `listed` words, which spaces part. Any mark parts its own, as in `filter_$`.
pub(crate) fn says(text: &str, listed: &str) -> bool {
    let text = cut(text, 2_000).to_lowercase();
    text.split(|c: char| !c.is_alphabetic()).any(|word| listed.split(' ').any(|known| known == word))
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
pub(crate) const LABEL_MARK: &str = " (label)";

/// Whether a column with this header is kept as a label, whatever it holds.
pub(crate) fn is_label(header: &str) -> bool {
    matches!(key(header).as_str(), "label" | "kind" | "prompt") || header.ends_with(LABEL_MARK)
}

/// Whether a column with this header holds a condition. A question that only has the word in it does not.
pub(crate) fn is_condition(header: &str) -> bool {
    let is_a_name = header.split_whitespace().count() <= 4 && !header.contains('?');
    // A form asks "Which group were you assigned to?".
    let asks_for_one = says(header, "which assigned") && says(header, "group version condition");
    matches!(key(header).as_str(), "cond" | "conditions" | "group" | "treatment")
        || ((asks_for_one || (is_a_name && says(header, "condition"))) && !says(header, "age ethnic medical health"))
        || header.ends_with(CONDITION_MARK)
}
