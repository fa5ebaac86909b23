//! The best-first search, for a position that there is no time to solve.
//!
//! It keeps a tree in memory. Each node has the chance that its score is above each of a few bars,
//! and the tree grows at whichever leaf could move the root's chances most (Baum and Smith, 1997).
//! Minimax takes its value from one leaf. These chances draw on many, so their errors partly cancel.
//!
//! | Module | Job |
//! |---|---|
//! | [`outlook`] | The chances at a node, and how they follow from its children's |
//! | [`node`] | Nodes and the edges between them |
//! | [`leaf`] | What is done at a leaf: a look ahead, a solve, or a new node |
//! | [`urgency`] | When a thread stays below a node |
//! | [`growth`] | The way down a branch to the leaves that matter, and back |
//! | [`sharing`] | The way through the large nodes, which threads and transpositions share |
//! | [`tree`] | The nodes that are kept, within a limit of memory |
//! | [`sweep`] | Frees the nodes that are no longer wanted |
//! | [`root`] | The nodes that a search starts from |
//! | [`finding`] | What the tree says of the position and its moves |

mod finding;
mod growth;
mod leaf;
mod node;
mod outlook;
mod root;
mod sharing;
mod sweep;
mod tree;
mod urgency;

pub use finding::Finding;
#[cfg(feature = "tuning")]
pub use finding::peak_terms;
pub(crate) use root::{Root, Roots};
pub(crate) use tree::Tree;
