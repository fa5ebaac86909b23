//! The network's weights as they are stored.
//!
//! The file is the tag `OFNET` and a version byte, then the stored rows as signed bytes, then each
//! head's fields in order, little-endian.

use super::{HEADS, HIDDEN, Head, WIDTH, stored_rows};

const HEADER: &[u8] = b"OFNET\x01";
const HEAD_BYTES: usize = 2 * WIDTH * HIDDEN + 8 * HIDDEN + 2 * WIDTH + 4;

/// What one step of a stored row adds to a sum.
pub(super) const ROW_STEP: i16 = 8;

/// The weights of a network, with reflected patterns stored once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The rows, numbered by [`stored_rows`].
    pub rows: Vec<[i8; WIDTH]>,
    /// The heads, numbered by [`head_number`](super::head_number).
    pub heads: Box<[Head; HEADS]>,
}

impl Weights {
    /// Reads a weights file, or gives `None` if it was made for another network.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let row_count = stored_rows().into_iter().max()? as usize + 1;
        let (rows, heads) = bytes.strip_prefix(HEADER)?.split_at_checked(row_count * WIDTH)?;
        if heads.len() != HEADS * HEAD_BYTES {
            return None;
        }
        let heads: Box<[Head]> = heads.chunks(HEAD_BYTES).map(read_head).collect();
        Some(Self {
            rows: rows.as_chunks().0.iter().map(|row| row.map(u8::cast_signed)).collect(),
            heads: heads.try_into().ok()?,
        })
    }

    /// The weights as a file.
    #[cfg(feature = "tuning")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        bytes.extend(self.rows.as_flattened().iter().map(|weight| weight.cast_unsigned()));
        for head in self.heads.iter() {
            bytes.extend(
                head.hidden
                    .as_flattened()
                    .as_flattened()
                    .iter()
                    .map(|weight| weight.cast_unsigned()),
            );
            bytes.extend(
                head.hidden_bias.iter().chain(&head.output).flat_map(|word| word.to_le_bytes()),
            );
            bytes.extend(head.linear.iter().flat_map(|weight| weight.to_le_bytes()));
            bytes.extend(head.tempo.to_le_bytes());
        }
        bytes
    }
}

fn read_head(mut bytes: &[u8]) -> Head {
    use std::array::from_fn;
    Head {
        hidden: from_fn(|_| from_fn(|_| take(&mut bytes).map(u8::cast_signed))),
        hidden_bias: from_fn(|_| i32::from_le_bytes(take(&mut bytes))),
        output: from_fn(|_| i32::from_le_bytes(take(&mut bytes))),
        linear: from_fn(|_| i16::from_le_bytes(take(&mut bytes))),
        tempo: i32::from_le_bytes(take(&mut bytes)),
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (first, rest) = bytes.split_first_chunk().expect("the length was checked");
    *bytes = rest;
    *first
}
