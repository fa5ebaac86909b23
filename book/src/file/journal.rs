//! The bytes of the journal, whose entries hold either nodes or counted games.

use std::collections::BTreeMap;
use std::ops::Range;

use outflank_engine::Board;

use super::codec::{self, CHECKSUM_BYTES, Fields, KEY_BYTES, NODE_BYTES};
use super::snapshot::Source;
use crate::counted::{CountedGames, GameId, MarkedLine};
use crate::error::{Error, Result};
use crate::node::{self, Key, Node};

/// In place of a number of nodes, this starts an entry of games.
const GAMES_TAG: u32 = u32::MAX;
const COUNT_BYTES: usize = size_of::<u32>();
/// The tag, and the length of the games.
const GAMES_HEAD_BYTES: usize = COUNT_BYTES + size_of::<u64>();
/// On a game's number of positions: its start follows. On a move: the game is counted after it.
const FLAG: u8 = 0x80;

/// What has been appended to a book since its blocks were written.
#[derive(Debug, Default)]
pub(super) struct Journal {
    /// These take the place of nodes in the blocks.
    pub nodes: BTreeMap<Key, Node>,
    /// Where the entries of games are. Play has no use for them, so they are not read on opening.
    games: Vec<Range<u64>>,
}

impl Journal {
    pub fn read(source: &Source, Range { mut start, end }: Range<u64>) -> Result<Self> {
        let mut journal = Self::default();
        while start < end {
            let mut head = source.read(start, end.min(start + GAMES_HEAD_BYTES as u64))?;
            head.resize(GAMES_HEAD_BYTES, 0);
            let mut head = Fields(&head);
            let count = u32::from_le_bytes(head.take());
            let content = match count {
                GAMES_TAG => head.u64().saturating_add(GAMES_HEAD_BYTES as u64),
                nodes => COUNT_BYTES as u64 + u64::from(nodes) * NODE_BYTES as u64,
            };
            let next = content.saturating_add(start + CHECKSUM_BYTES as u64);
            if next > end {
                return Err(damaged(start, "is too long"));
            } else if count == GAMES_TAG {
                journal.games.push(start..next);
            } else {
                journal.add_nodes(codec::verified(&source.read(start, next)?, start, ENTRY)?)?;
            }
            start = next;
        }
        Ok(journal)
    }

    fn add_nodes(&mut self, entry: &[u8]) -> Result<()> {
        for record in entry[COUNT_BYTES..].as_chunks().0 {
            let node = codec::decode_node(record)?;
            self.nodes.insert(node.key, node);
        }
        Ok(())
    }

    /// The counted games whose ids are `wanted`.
    pub fn counted_games(
        &self,
        source: &Source,
        wanted: impl Fn(GameId) -> bool,
    ) -> Result<CountedGames> {
        let mut counted = CountedGames::default();
        for &Range { start, end } in &self.games {
            let entry = source.read(start, end)?;
            let mut rest = &codec::verified(&entry, start, ENTRY)?[GAMES_HEAD_BYTES..];
            while !rest.is_empty() {
                let unreadable = || damaged(start, "has a game that cannot be read");
                let (id, board, steps) = split_game(&mut rest).ok_or_else(unreadable)?;
                if wanted(id) {
                    counted.add(id, decode_line(board, steps).ok_or_else(unreadable)?);
                }
            }
        }
        Ok(counted)
    }
}

const ENTRY: &str = "the journal entry";

fn damaged(offset: u64, fault: &str) -> Error {
    Error::Damaged(format!("{ENTRY} at byte {offset} {fault}"))
}

/// Takes one game off the front of `bytes`: its id, its start, and a byte for each position.
fn split_game<'a>(bytes: &mut &'a [u8]) -> Option<(GameId, Board, &'a [u8])> {
    let id = GameId(Fields(bytes.split_off(..size_of::<u64>())?).u64());
    let length = *bytes.split_off_first()?;
    let start = match length & FLAG {
        0 => Board::START,
        _ => Fields(bytes.split_off(..KEY_BYTES)?).board().ok()?,
    };
    Some((id, start, bytes.split_off(..usize::from(length & !FLAG))?))
}

fn decode_line(start: Board, steps: &[u8]) -> Option<MarkedLine> {
    let moves = steps.get(1..)?.iter().map(|step| node::coded_move(step & !FLAG));
    let marks = steps.iter().rev().fold(0, |marks, step| marks << 1 | u128::from(step & FLAG != 0));
    Some(MarkedLine { start, moves: moves.collect::<Option<_>>()?, marks })
}

/// An entry of `nodes` for the place `offset` in the file.
pub(super) fn nodes_entry(nodes: &[Node], offset: u64) -> Vec<u8> {
    let mut entry = (nodes.len() as u32).to_le_bytes().to_vec();
    nodes.iter().for_each(|node| codec::encode_node(node, &mut entry));
    codec::with_checksum(entry, offset)
}

/// The same for the games of `counted`, or nothing if it has none.
pub(super) fn games_entry(counted: &CountedGames, offset: u64) -> Vec<u8> {
    if counted.is_empty() {
        return Vec::new();
    }
    let flag = |is_set| if is_set { FLAG } else { 0 };
    let mut games = Vec::new();
    for (id, MarkedLine { start, moves, marks }) in counted.games() {
        games.extend(id.0.to_le_bytes());
        games.push((moves.len() + 1) as u8 | flag(*start != Board::START));
        if *start != Board::START {
            codec::encode_board(*start, &mut games);
        }
        let steps = [None].into_iter().chain(moves.iter().copied().map(Some)).enumerate();
        games.extend(steps.map(|(ply, turn)| node::move_code(turn) | flag(marks >> ply & 1 == 1)));
    }
    let length = (games.len() as u64).to_le_bytes();
    codec::with_checksum([&GAMES_TAG.to_le_bytes()[..], &length, &games].concat(), offset)
}
