//! The network's weights as they are stored.
//!
//! The file is the tag `OFNET` and a version byte, then each phase's stored rows as signed bytes,
//! then each head's fields in order, little-endian.

use std::borrow::Cow;

use super::{HEADS, PHASES, stored_rows};
use crate::simd::{HIDDEN, Head, Row, WIDTH};

const HEADER: &[u8] = b"OFNET\x03";
const HEAD_BYTES: usize = 2 * WIDTH * (HIDDEN + 1) + 4 * (3 * HIDDEN + 3);

/// The weights of a network, with reflected patterns stored once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights<'a> {
    /// The rows of one phase after another.
    pub rows: Cow<'a, [Row]>,
    /// The heads, numbered by [`head_number`](super::head_number).
    pub heads: Box<[Head; HEADS]>,
}

impl<'a> Weights<'a> {
    /// Reads a weights file, or gives `None` if it was made for another network.
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let row_count = PHASES * (stored_rows().into_iter().max()? as usize + 1);
        let (rows, heads) = bytes.strip_prefix(HEADER)?.split_at_checked(row_count * WIDTH)?;
        if heads.len() != HEADS * HEAD_BYTES {
            return None;
        }
        let heads: Box<[Head]> =
            heads.chunks(HEAD_BYTES).map(|mut bytes| read_head(&mut bytes)).collect();
        Some(Self { rows: bytemuck::cast_slice(rows).into(), heads: heads.try_into().ok()? })
    }

    /// The rows of one phase, numbered by [`stored_rows`].
    pub fn rows_of(&self, phase: usize) -> &[Row] {
        let count = self.rows.len() / PHASES;
        &self.rows[phase * count..][..count]
    }

    /// The weights as a file.
    #[cfg(feature = "tuning")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [HEADER, bytemuck::cast_slice(&self.rows)].concat();
        self.heads.iter().for_each(|head| write_head(head, &mut bytes));
        bytes
    }
}

/// Adds a head's fields to a file.
#[cfg(feature = "tuning")]
pub fn write_head(head: &Head, bytes: &mut Vec<u8>) {
    let lanes = head.hidden.as_flattened().iter().chain(&head.linear);
    bytes.extend(lanes.flat_map(|weight| weight.to_le_bytes()));
    let words = [&head.hidden_bias, head.outputs.as_flattened(), &head.output_bias, &[head.tempo]];
    bytes.extend(words.concat().into_iter().flat_map(i32::to_le_bytes));
}

pub(crate) fn read_head(bytes: &mut &[u8]) -> Head {
    use std::array::from_fn;
    Head {
        hidden: from_fn(|_| from_fn(|_| i16::from_le_bytes(take(bytes)))),
        linear: from_fn(|_| i16::from_le_bytes(take(bytes))),
        hidden_bias: from_fn(|_| i32::from_le_bytes(take(bytes))),
        outputs: from_fn(|_| from_fn(|_| i32::from_le_bytes(take(bytes)))),
        output_bias: from_fn(|_| i32::from_le_bytes(take(bytes))),
        tempo: i32::from_le_bytes(take(bytes)),
    }
}

pub(crate) fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_first_chunk().expect("the length was checked");
    *bytes = rest;
    *first
}
