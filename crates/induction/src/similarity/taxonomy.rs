//! Which things belong to which classes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Category;
use crate::limits::{MAX_ITEMS, MAX_TAXONOMY_DEPTH};
use crate::text::lexicon;

/// The five Leuven domains that lie under "animal".
pub const ANIMAL_CLASSES: [&str; 5] = ["mammal", "bird", "fish", "insect", "reptile"];
/// Osherson's ten mammals, in the order of their numbers in the authors' files.
pub const OSHERSON_MAMMALS: [&str; 10] =
    ["horse", "cow", "chimp", "gorilla", "mouse", "squirrel", "dolphin", "seal", "elephant", "rhino"];

/// Why some rows do not make a taxonomy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TaxonomyError {
    #[error("a table may have at most {MAX_ITEMS} items")]
    TooManyItems,
    #[error("the class \"{0}\" lies inside itself, or more than {MAX_TAXONOMY_DEPTH} levels deep")]
    Cycle(Category),
    #[error("the class \"{0}\" is given two parents")]
    TwoParents(Category),
    #[error("\"{0}\" and \"{1}\" name the same item twice")]
    Repeated(Category, Category),
}

/// A name and the class just above it. A name that is another row's class is a class; any other is an item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    pub name: Category,
    pub class: Option<Category>,
    /// A guest lies in its class without counting among the members that coverage averages over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guest: bool,
}

impl Membership {
    pub fn new(name: Category, class: Option<Category>) -> Self {
        Self { name, class, guest: false }
    }
}

/// A place in a [`Taxonomy`].
pub type NodeId = usize;

#[derive(Debug, Clone)]
struct Node {
    name: Category,
    parent: Option<NodeId>,
    /// Items come first, so an item's node is also its row in a similarity table. Its one member is itself.
    members: Vec<usize>,
    guest: bool,
    /// Classes that hold this node without lying above it, as "pet" holds a dog.
    also_in: Vec<NodeId>,
}

/// One node of [`Taxonomy::arranged`].
pub(crate) struct Arranged {
    pub name: Category,
    pub parent: Option<NodeId>,
    /// In ascending order.
    pub members: Vec<usize>,
    pub guest: bool,
    pub also_in: Vec<NodeId>,
}

/// A forest of classes with items as leaves. One name may be an item in several classes, as "axe" is.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<Membership>", into = "Vec<Membership>")]
pub struct Taxonomy {
    nodes: Vec<Node>,
    item_count: usize,
    by_name: FxHashMap<Box<str>, Vec<NodeId>>,
    by_lookup_key: FxHashMap<String, Vec<NodeId>>,
}

impl Taxonomy {
    /// Items keep the order of their rows.
    pub fn new(rows: Vec<Membership>) -> Result<Self, TaxonomyError> {
        if rows.len() > 2 * MAX_ITEMS {
            return Err(TaxonomyError::TooManyItems);
        }
        let mut classes: Vec<Category> = Vec::new();
        let mut class_numbers: FxHashMap<String, usize> = FxHashMap::default();
        for class in rows.iter().filter_map(|row| row.class.as_ref()) {
            class_numbers.entry(class.name().to_owned()).or_insert_with(|| {
                classes.push(class.as_class());
                classes.len() - 1
            });
        }
        let (class_rows, item_rows): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| class_numbers.contains_key(row.name.name()));
        let item_count = item_rows.len();
        if item_count > MAX_ITEMS {
            return Err(TaxonomyError::TooManyItems);
        }
        let class_node = |class: &Category| item_count + class_numbers[class.name()];
        let items = item_rows.into_iter().map(|row| (row.name, row.class.as_ref().map(class_node), row.guest));
        let mut nodes: Vec<Node> = items
            .chain(classes.into_iter().map(|name| (name, None, false)))
            .map(|(name, parent, guest)| Node { name, parent, members: Vec::new(), guest, also_in: Vec::new() })
            .collect();
        for (row, parent) in class_rows.iter().filter_map(|row| Some((row, class_node(row.class.as_ref()?)))) {
            if nodes[class_node(&row.name)].parent.replace(parent).is_some_and(|earlier| earlier != parent) {
                return Err(TaxonomyError::TwoParents(row.name.clone()));
            }
        }
        Self { nodes, item_count, by_name: FxHashMap::default(), by_lookup_key: FxHashMap::default() }.indexed()
    }

    fn indexed(mut self) -> Result<Self, TaxonomyError> {
        for id in 0..self.nodes.len() {
            let lineage: Vec<NodeId> = self.lineage(id).take(MAX_TAXONOMY_DEPTH + 2).collect();
            let Node { name, parent, guest, .. } = self.nodes[id].clone();
            if let Some(&deepest) = lineage.get(MAX_TAXONOMY_DEPTH + 1) {
                return Err(TaxonomyError::Cycle(self.name(deepest).clone()));
            }
            let namesakes = self.by_name.entry(name.name().into()).or_default();
            if let Some(&twin) = namesakes.iter().find(|&&other| self.nodes[other].parent == parent) {
                return Err(TaxonomyError::Repeated(self.nodes[twin].name.clone(), name));
            }
            namesakes.push(id);
            self.by_lookup_key.entry(lexicon::lookup_key(name.name())).or_default().push(id);
            if id < self.item_count {
                let holders = if guest { &lineage[..1] } else { &lineage };
                holders.iter().for_each(|&holder| self.nodes[holder].members.push(id));
            }
        }
        Ok(self)
    }

    /// A taxonomy whose classes may overlap and name their own members, which rows of memberships cannot say.
    /// The first `item_count` nodes are the items. Each word of `readings` has exactly the places given for it.
    pub(crate) fn arranged(nodes: Vec<Arranged>, item_count: usize, readings: Vec<(&str, Vec<NodeId>)>) -> Self {
        let mut taxonomy =
            Self { nodes: Vec::new(), item_count, by_name: FxHashMap::default(), by_lookup_key: FxHashMap::default() };
        for (id, Arranged { name, parent, members, guest, also_in }) in nodes.into_iter().enumerate() {
            taxonomy.by_name.entry(name.name().into()).or_default().push(id);
            taxonomy.nodes.push(Node { name, parent, members, guest, also_in });
        }
        for (name, places) in readings {
            taxonomy.by_name.insert(name.into(), places);
        }
        taxonomy
    }

    /// The 418 items of the Leuven norms in 15 domains, five of them under "animal".
    pub fn leuven() -> &'static Self {
        static LEUVEN: LazyLock<Taxonomy> = LazyLock::new(|| {
            let items = lexicon::entries().iter().filter(|entry| !entry.dutch.is_empty());
            Taxonomy::known(
                items.map(|entry| (entry.singular, entry.class)).chain(ANIMAL_CLASSES.map(|class| (class, "animal"))),
            )
        });
        &LEUVEN
    }

    /// Osherson's ten mammals.
    pub fn osherson() -> &'static Self {
        static OSHERSON: LazyLock<Taxonomy> =
            LazyLock::new(|| Taxonomy::known(OSHERSON_MAMMALS.map(|name| (name, "mammal"))));
        &OSHERSON
    }

    fn known<'a>(rows: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let rows =
            rows.into_iter().map(|(name, class)| Membership::new(Category::known(name), Some(Category::known(class))));
        Self::new(rows.collect()).expect("a built-in taxonomy is valid")
    }

    /// The items, in the order of a similarity table's rows.
    #[inline]
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Category> + Clone {
        self.nodes[..self.item_count].iter().map(|node| &node.name)
    }

    pub fn classes(&self) -> impl Iterator<Item = &Category> {
        self.nodes[self.item_count..].iter().map(|node| &node.name)
    }

    /// Whether its items are all in the one class "thing", as those of a table that names no classes are.
    pub fn is_unclassed(&self) -> bool {
        self.classes().map(Category::name).eq(["thing"])
    }

    /// The class just above a word.
    pub fn class_of(&self, word: &Category) -> Option<&Category> {
        self.parent(*self.find(word).first()?).map(|class| self.name(class))
    }

    /// The members of a class; an item is its own only member.
    pub fn members_of(&self, word: &Category) -> Vec<&Category> {
        self.find(word)
            .first()
            .map_or(&[][..], |&node| self.members(node))
            .iter()
            .map(|&item| self.name(item))
            .collect()
    }

    /// Whether the word is here under any of its names.
    pub fn knows(&self, word: &Category) -> bool {
        !self.find(word).is_empty()
    }

    /// Known words that `word` may be a slip for.
    pub fn suggestions(&self, word: &Category) -> Vec<String> {
        lexicon::suggestions(word.name(), self.nodes.iter().map(|node| node.name.name()))
    }

    /// One row for each item, in order, then one for each class that has a parent.
    pub fn memberships(&self) -> Vec<Membership> {
        let has_row = |(id, node): &(usize, &Node)| *id < self.item_count || node.parent.is_some();
        let row = |(_, node): (usize, &Node)| Membership {
            name: node.name.clone(),
            class: node.parent.map(|class| self.name(class).clone()),
            guest: node.guest,
        };
        self.nodes.iter().enumerate().filter(has_row).map(row).collect()
    }

    /// This taxonomy with a guest for each word that it lacks under that very name, for sources that take any word.
    /// A guest's class is the one given, or else the one that its other names have here or in the lexicon.
    pub fn with_guests<'a>(
        &self,
        words: impl IntoIterator<Item = &'a Category>,
        given_classes: &[(Category, Category)],
    ) -> Result<Self, TaxonomyError> {
        let mut guests: Vec<&Category> =
            words.into_iter().filter(|word| !word.is_class() && !self.by_name.contains_key(word.name())).collect();
        guests.sort_unstable();
        guests.dedup();
        let mut rows = self.memberships();
        for word in guests {
            let given = given_classes.iter().find(|(name, _)| name == word).map(|(_, class)| class.clone());
            let class = given
                .or_else(|| self.class_of(word).cloned())
                .or_else(|| lexicon::class_of(word.name()).map(Category::known));
            let class = class.filter(|class| self.find(class).first().is_some_and(|&node| !self.is_item(node)));
            rows.push(Membership { name: word.clone(), class, guest: true });
        }
        Self::new(rows)
    }

    /// The classes that these items have here. An item that is unknown here has none.
    pub fn for_items<'a>(&self, items: impl IntoIterator<Item = &'a Category>) -> Result<Self, TaxonomyError> {
        let items: Vec<&Category> = items.into_iter().collect();
        let places: Vec<&[NodeId]> = items.iter().map(|item| self.find(item)).collect();
        let mut class_sizes = vec![0_usize; self.nodes.len()];
        places
            .iter()
            .flat_map(|nodes| nodes.iter())
            .filter_map(|&node| self.parent(node))
            .for_each(|class| class_sizes[class] += 1);
        let mut rows = Vec::new();
        let mut class_rows = std::collections::BTreeSet::new();
        for (item, nodes) in items.into_iter().zip(places) {
            // An axe among tools is a tool.
            let class =
                nodes.iter().filter_map(|&node| self.parent(node)).rev().max_by_key(|&class| class_sizes[class]);
            class_rows.extend(
                class
                    .into_iter()
                    .flat_map(|class| self.lineage(class))
                    .filter_map(|class| Some((class, self.parent(class)?))),
            );
            rows.push(Membership::new(item.clone(), class.map(|class| self.name(class).clone())));
        }
        rows.extend(
            class_rows
                .into_iter()
                .map(|(class, parent)| Membership::new(self.name(class).clone(), Some(self.name(parent).clone()))),
        );
        Self::new(rows)
    }

    /// The places of a word: under its own name, or else under a short name or another spelling.
    pub fn find(&self, word: &Category) -> &[NodeId] {
        let exact = self.by_name.get(word.name());
        exact.or_else(|| self.by_lookup_key.get(&lexicon::lookup_key(word.name()))).map_or(&[], Vec::as_slice)
    }

    pub fn name(&self, node: NodeId) -> &Category {
        &self.nodes[node].name
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node].parent
    }

    pub fn members(&self, node: NodeId) -> &[usize] {
        &self.nodes[node].members
    }

    pub(crate) fn is_item(&self, node: NodeId) -> bool {
        node < self.item_count
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The classes that hold items directly.
    pub fn lowest_classes(&self) -> Vec<NodeId> {
        let mut classes: Vec<NodeId> = (0..self.item_count).filter_map(|item| self.parent(item)).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// The node, then each class above it.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    #[inline]
    pub fn holds(&self, holder: NodeId, node: NodeId) -> bool {
        self.lineage(node).any(|above| above == holder) || self.nodes[node].also_in.contains(&holder)
    }
}

impl TryFrom<Vec<Membership>> for Taxonomy {
    type Error = TaxonomyError;

    fn try_from(rows: Vec<Membership>) -> Result<Self, TaxonomyError> {
        Self::new(rows)
    }
}

impl From<Taxonomy> for Vec<Membership> {
    fn from(taxonomy: Taxonomy) -> Self {
        taxonomy.memberships()
    }
}
