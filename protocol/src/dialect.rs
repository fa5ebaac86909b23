//! The protocols that the command loop speaks, and how one is picked.

use crate::cassio::{self, Cassio};
use crate::edax::{self, Edax};
use crate::gtp::{self, Gtp};
use crate::interpreter::{Interpreter, Message};
use crate::nboard::{self, NBoard};

/// A protocol that the command loop speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Whichever the client's first command belongs to.
    #[default]
    Auto,
    /// NBoard, versions 1 and 2.
    NBoard,
    /// The Go Text Protocol, version 2.
    Gtp,
    /// Cassio's Othello Engine Protocol.
    Cassio,
    /// Edax's console.
    Edax,
}

impl Dialect {
    pub(crate) fn interpreter(self, edax: edax::Options) -> Box<dyn Interpreter> {
        match self {
            Self::NBoard => Box::new(NBoard::default()),
            Self::Cassio => Box::new(Cassio::default()),
            Self::Edax => Box::new(Edax::new(edax)),
            // Until the dialect is known GTP refuses what comes, since NBoard ignores a `?` line.
            Self::Gtp | Self::Auto => Box::new(Gtp::default()),
        }
    }

    /// The dialect that `line` is a command of, or `Auto`.
    pub(crate) fn of(line: &Message) -> Self {
        match &line.text {
            text if gtp::recognises(text) => Self::Gtp,
            text if nboard::recognises(text) => Self::NBoard,
            text if cassio::recognises(text) => Self::Cassio,
            text if edax::recognises(text) => Self::Edax,
            _ => Self::Auto,
        }
    }
}
