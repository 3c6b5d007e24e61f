//! The roles that a row of headers names, judged by its words alone.

use induction::limits::cut;

use crate::codebook::Role;
use crate::headers::{
    NAMES, NUMBERED, is_numbered_conclusion, is_numbered_person, is_participant, key, numbered_premise,
};

pub(crate) fn named_roles(header: &[String]) -> Vec<Role> {
    let keys: Vec<String> = header.iter().map(|cell| key(cell)).collect();
    let mut roles: Vec<Role> =
        keys.iter().map(|key| numbered_premise(key).map_or(Role::Ignored, |(role, _)| role)).collect();
    let names_premises = |(key, role): (&String, &Role)| {
        matches!(key.as_str(), "premise" | "premises") || (NUMBERED.contains(role) && !is_numbered_person(key))
    };
    let names_conclusion = |key: &String| is_numbered_conclusion(key) || NAMES[1].1.split(' ').any(|name| name == key);
    if keys.iter().zip(&roles).any(names_premises) || !keys.iter().any(names_conclusion) {
        (0..keys.len()).filter(|&at| is_numbered_person(&keys[at])).for_each(|at| roles[at] = Role::Ignored);
    }
    add_unnumbered_premises(header, &keys, &mut roles);
    // Each role goes to the columns of the first name that fits.
    let mut give = |role: Role, fits: &dyn Fn(usize) -> bool| {
        if !roles.contains(&role) {
            let free = roles.iter_mut().enumerate().filter(|(at, role)| **role == Role::Ignored && fits(*at));
            free.for_each(|(_, free)| *free = role);
        }
    };
    for (role, names) in NAMES {
        names.split(' ').for_each(|name| give(role, &|at| keys[at] == name));
    }
    give(Role::Conclusion, &|at| is_numbered_conclusion(&keys[at]));
    let participant = keys.iter().position(|key| is_participant(key));
    give(Role::Participant, &|at| Some(at) == participant);
    spread_merged_headers(&keys, &mut roles);
    if !roles.iter().any(|role| NUMBERED.contains(role) || matches!(role, Role::Similarity | Role::Distance)) {
        let says_distance = |&at: &usize| {
            let text = cut(&header[at], 100).to_lowercase();
            text.contains("dissimilar") && !text.contains('=')
        };
        (0..keys.len()).filter(says_distance).for_each(|at| roles[at] = Role::Distance);
    }
    roles
}

/// A header that was merged over several columns of premises is saved over only the first.
fn spread_merged_headers(keys: &[String], roles: &mut [Role]) {
    let is_unnamed = |key: &String| key.is_empty() || key.starts_with("unnamed");
    for at in 1..keys.iter().rposition(|key| !is_unnamed(key)).unwrap_or(0) {
        if is_unnamed(&keys[at]) && NUMBERED.contains(&roles[at - 1]) && numbered_premise(&keys[at - 1]).is_none() {
            roles[at] = roles[at - 1];
        }
    }
}

/// Beside `premise_1`, `premises` is the same list. Beside only `Premise 2`, or pandas' `premise.1`, it is the first.
fn add_unnumbered_premises(header: &[String], keys: &[String], roles: &mut [Role]) {
    for (role, names) in NAMES.into_iter().filter(|(role, _)| NUMBERED.contains(role)) {
        let Some(plain) = keys.iter().position(|key| names.split(' ').any(|name| name == key)) else { continue };
        let numbered: Vec<usize> = (0..keys.len()).filter(|&at| roles[at] == role).collect();
        let is_the_first = |&at: &usize| {
            let is_renamed = header[at].strip_prefix(&header[plain]).is_some_and(|rest| rest.starts_with('.'));
            numbered_premise(&keys[at]).is_some_and(|(_, number)| number <= 1) && !is_renamed
        };
        if !numbered.is_empty() && !numbered.iter().any(is_the_first) {
            roles[plain] = role;
        }
    }
}
