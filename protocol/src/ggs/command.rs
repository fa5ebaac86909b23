//! Everything that is said to the server after the login.

use std::fmt;

use outflank_engine::Move;
use outflank_records::{Note, ggf};

use super::words::{Id, Name};
use super::{Challenge, clock};

/// One line. It holds only checked words and fixed text. Aliases such as `t` are never used,
/// since a new account lacks them.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Server(&'static str),
    Service(&'static str),
    Ask(Challenge),
    Resume(Id),
    Accept(Id),
    Decline(Id),
    GiveReason(Name, &'static str),
    Play(Id, Move, Note),
    /// Asks for the whole game again.
    Moves(Id),
    Resign(Id),
    JoinTournament(u32),
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server(text) => f.write_str(text),
            Self::Service(text) => write!(f, "tell /os {text}"),
            Self::Ask(Challenge { opponent, match_type, clock }) => {
                write!(f, "tell /os ask {match_type} {} {opponent}", clock::write(*clock))
            }
            Self::Resume(stored) => write!(f, "tell /os ask {stored}"),
            Self::Accept(offer) => write!(f, "tell /os accept {offer}"),
            Self::Decline(offer) => write!(f, "tell /os decline {offer}"),
            Self::GiveReason(name, reason) => write!(f, "tell {name} Declined: {reason}."),
            Self::Play(game, turn, note) => {
                write!(f, "tell /os play {game} {}", ggf::write_move(*turn, *note).to_lowercase())
            }
            Self::Moves(id) => write!(f, "tell /os moves {}", id.of_match()),
            Self::Resign(id) => write!(f, "tell /os resign {}", id.of_match()),
            Self::JoinTournament(number) => write!(f, "tell /td join {number}"),
        }
    }
}
