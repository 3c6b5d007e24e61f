//! English's closed classes: the small words that hold an argument together, and name nothing.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What can stand between two clauses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Joint {
    Stop,
    Question,
    Comma,
    Dash,
    And,
    Or,
    But,
    /// "Unlike": a contrast that denies what follows.
    Except,
    Therefore,
    Because,
    /// "I think", "how likely is it that": what follows is in doubt.
    Doubt,
    /// "We know that", "okay": it changes nothing.
    Aside,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A noun, verb, adjective or adverb.
    Word,
    Auxiliary,
    Not,
    Determiner,
    /// "Most", which no model has.
    Quantifier,
    Preposition,
    /// "It", which stands for words that were said before.
    Pronoun,
    /// "I".
    Speaker,
    /// "Also" and "probably", which are no part of a property.
    Hedge,
    Joint(Joint),
    Symbol,
}

const ROLES: [(Role, &str); 19] = [
    (
        Role::Auxiliary,
        "do,does,did,is,are,am,was,were,be,been,being,has,have,had,having,can,could,will,would,shall,should,may,might,\
         must,ought,get,gets,got,getting",
    ),
    (Role::Not, "not,no,never,neither,nor,lack,lacks,lacked"),
    (Role::Determiner, "a,an,the,my,our,your,his,her,their,its,all,every,each,any,other,another,these,those"),
    (Role::Quantifier, "most,some,many,few,several,half,almost all,nearly all,lots of,a lot of,a few,only"),
    (
        Role::Preposition,
        "to,for,in,on,at,of,from,with,without,by,into,onto,over,under,through,than,about,against,around,near,during,\
         after,before,between,among,across,inside,off,up,down,out",
    ),
    (
        Role::Pronoun,
        "it,them,they,this,that,one,ones,theirs,mine,ours,yours,there,the same,the same thing,the property,this property,that property",
    ),
    (Role::Speaker, "i,we,you,me,us,he,she,him,someone,somebody"),
    (
        Role::Hedge,
        "also,too,as well,aswell,either,both,probably,prob,probs,prolly,maybe,perhaps,possibly,likely,most likely,\
         very likely,surely,definitely,certainly,obviously,clearly,presumably,apparently,actually,necessarily,likewise,\
         similarly,for sure,of course,still,just,even,gonna,going to,able to,logically,all of",
    ),
    (Role::Joint(Joint::Stop), ".,!,;,:,…,|,\n"),
    (Role::Joint(Joint::Question), "?,¿"),
    (Role::Joint(Joint::Dash), "-,–,—,−"),
    (Role::Joint(Joint::And), "and,&,+,plus,as well as,along with,together with,/,n"),
    (Role::Joint(Joint::Or), "or"),
    (Role::Joint(Joint::But), "but,yet,whereas,while,whilst,although,though,even though,however,tho"),
    (Role::Joint(Joint::Except), "unlike,except,except for,excluding,rather than,instead of,apart from,as opposed to"),
    (
        Role::Joint(Joint::Therefore),
        "therefore,so,thus,hence,ergo,then,consequently,as a result,in that case,by analogy,conclusion,in conclusion,\
         what about,how about,wbu,what abt,how bout,what of,→,⇒,∴,>,⟶,➡,➜,⟹",
    ),
    (
        Role::Joint(Joint::Because),
        "because,since,if,as,given,given that,seeing as,seeing that,cause of,cuz,coz,cos,bc,assuming,assuming that,considering,considering that,knowing,knowing that",
    ),
    (Role::Joint(Joint::Doubt), "whether"),
    (
        Role::Joint(Joint::Aside),
        "ok,okay,hey,hi,hello,um,umm,uh,hmm,hm,lol,haha,yeah,yes,please,pls,idk,tbh,btw,imo,thanks,or not,or what,or no,\
         or nah,same for,same with,same goes for,the same goes for,premise,premises,fact,facts,question,quick question,\
         suppose,suppose that,imagine,imagine that,let's say,lets say,wait",
    ),
];

/// The longest phrase among [`ROLES`].
pub(super) const MOST_WORDS: usize = 4;

pub(super) fn role_of(phrase: &str) -> Option<Role> {
    static BY_PHRASE: LazyLock<FxHashMap<&str, Role>> = LazyLock::new(|| {
        let listed = ROLES.iter().flat_map(|&(role, phrases)| phrases.split(',').map(move |phrase| (phrase, role)));
        listed.chain([(",", Role::Joint(Joint::Comma))]).collect()
    });
    BY_PHRASE.get(phrase).copied()
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The two words of a contraction, with or without its apostrophe.
pub(super) fn contracted(word: &str) -> Option<[&str; 2]> {
    let denied = word.strip_suffix("n't").or_else(|| word.strip_suffix("nt"));
    match (word, denied, word.split_once('\'')) {
        ("cannot", ..) | (_, Some("ca"), _) => Some(["can", "not"]),
        (_, Some("wo"), _) => Some(["will", "not"]),
        (_, Some("ai"), _) => Some(["are", "not"]),
        (_, Some(verb), _) if role_of(verb) == Some(Role::Auxiliary) => Some([verb, "not"]),
        ("im" | "i'm", ..) => Some(["i", "am"]),
        ("whats", ..) => Some(["what", "is"]),
        (.., Some((subject, "s"))) if is_among(subject, "it that there what he she") => Some([subject, "is"]),
        (.., Some((subject, "re"))) => Some([subject, "are"]),
        (.., Some((subject, "ll"))) => Some([subject, "will"]),
        (.., Some((subject, "ve"))) => Some([subject, "have"]),
        (.., Some((subject, "d"))) => Some([subject, "would"]),
        _ => None,
    }
}

pub(super) const RELATIVES: &str = "that which who";
