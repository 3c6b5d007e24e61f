//! The tokens of a batch as a tree, in which texts that start alike share their first nodes.

use std::collections::HashMap;
use std::ops::Range;

/// A token's place in a [`TokenTree`], and in each layer of its [`Memory`].
pub type Slot = usize;

#[derive(Clone, Copy)]
struct Node {
    token: u32,
    position: u32,
    parent: Option<Slot>,
    /// The token attends to this slot and its ancestors: to itself in a decoder, to its text's end in an encoder.
    horizon: Slot,
}

#[derive(Default)]
pub struct TokenTree {
    nodes: Vec<Node>,
    /// The latest child of each parent with each token.
    children: HashMap<(Option<Slot>, u32), Slot>,
    /// The slots before this one have been through the network.
    computed: usize,
}

/// A tree together with the keys and values of its computed tokens.
#[derive(Default)]
pub struct Memory {
    pub tree: TokenTree,
    pub(super) layers: Vec<Vec<f32>>,
}

impl TokenTree {
    /// Adds a text that is read from left to right, and returns the slots of its tokens.
    ///
    /// The network keeps no outputs, so a computed token is shared only before `first_output`.
    pub fn add_causal(&mut self, tokens: &[u32], first_output: usize) -> Vec<Slot> {
        let mut path: Vec<Slot> = Vec::with_capacity(tokens.len());
        for (position, &token) in tokens.iter().enumerate() {
            let parent = path.last().copied();
            let shared = self.children.get(&(parent, token)).copied();
            let usable = shared.filter(|&slot| position < first_output || slot >= self.computed);
            path.push(usable.unwrap_or_else(|| self.add_child(parent, token)));
        }
        path
    }

    pub fn add_child(&mut self, parent: Option<Slot>, token: u32) -> Slot {
        let slot = self.nodes.len();
        let position = parent.map_or(0, |parent| self.nodes[parent].position + 1);
        self.nodes.push(Node { token, position, parent, horizon: slot });
        self.children.insert((parent, token), slot);
        slot
    }

    /// Adds a text whose tokens all see each other, and so can share nothing.
    pub fn add_bidirectional(&mut self, tokens: &[u32]) -> Vec<Slot> {
        let slots = self.nodes.len()..self.nodes.len() + tokens.len();
        for (position, (slot, &token)) in slots.clone().zip(tokens).enumerate() {
            let parent = (position > 0).then(|| slot - 1);
            self.nodes.push(Node { token, position: position as u32, parent, horizon: slots.end - 1 });
        }
        slots.collect()
    }

    /// The slots that have yet to go through the network.
    pub fn pending(&self) -> Range<Slot> {
        self.computed..self.nodes.len()
    }

    pub(super) fn pending_tokens_and_positions(&self) -> (Vec<u32>, Vec<u32>) {
        self.nodes[self.pending()].iter().map(|node| (node.token, node.position)).unzip()
    }

    /// Lists the slots that `slot` attends to, in the order of their text, and returns its own position.
    pub(super) fn sight(&self, slot: Slot, seen: &mut Vec<Slot>) -> usize {
        seen.clear();
        seen.extend(std::iter::successors(Some(self.nodes[slot].horizon), |&slot| self.nodes[slot].parent));
        seen.reverse();
        self.nodes[slot].position as usize
    }

    pub(super) fn mark_computed(&mut self) {
        self.computed = self.nodes.len();
    }

    /// Cuts the tree down to one path from a root.
    pub(super) fn keep_path(&mut self, path: &[Slot]) {
        let tokens: Vec<u32> = path.iter().map(|&slot| self.nodes[slot].token).collect();
        *self = Self::default();
        self.add_causal(&tokens, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::TokenTree;

    #[test]
    fn texts_share_their_common_start_and_see_only_themselves() {
        let mut tree = TokenTree::default();
        assert_eq!(tree.add_causal(&[7, 8, 9], 2), [0, 1, 2]);
        assert_eq!(tree.add_causal(&[7, 8, 5, 9], 3), [0, 1, 3, 4]);
        let mut seen = Vec::new();
        assert_eq!(tree.sight(4, &mut seen), 3);
        assert_eq!(seen, [0, 1, 3, 4]);
    }

    #[test]
    fn a_computed_token_is_computed_again_when_its_output_is_wanted() {
        let mut tree = TokenTree::default();
        tree.add_causal(&[7, 8, 9], 2);
        tree.mark_computed();
        assert_eq!(tree.add_causal(&[7, 8, 9], 1), [0, 3, 4]);
        assert_eq!(tree.pending(), 3..5);
    }
}
