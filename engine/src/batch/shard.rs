//! One part of a job that is spread over machines.

use std::str::FromStr;

/// Every Nth piece of a job, starting with the Kth. As text, `K/N`.
///
/// ```
/// use outflank_engine::batch::Shard;
///
/// let shard: Shard = "2/4".parse()?;
/// assert!(shard.indices(10).eq([1, 5, 9]));
/// assert!(shard.contains(5));
/// # Ok::<(), outflank_engine::batch::ShardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{part}/{parts}")]
pub struct Shard {
    part: u64,
    parts: u64,
}

/// Numbers or text that name no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected K/N with K from 1 to N, such as 2/4")]
pub struct ShardError;

impl Shard {
    /// The whole job.
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// Part `part` of `parts`, counted from 1.
    pub fn new(part: u64, parts: u64) -> Result<Self, ShardError> {
        if (1..=parts).contains(&part) { Ok(Self { part, parts }) } else { Err(ShardError) }
    }

    /// Whether the piece with this index, counted from 0, is in the shard.
    pub const fn contains(self, index: u64) -> bool {
        index % self.parts == self.part - 1
    }

    /// The shard's indices in a job of `len` pieces.
    pub fn indices(self, len: usize) -> impl ExactSizeIterator<Item = usize> {
        let size = |number| usize::try_from(number).unwrap_or(usize::MAX);
        (size(self.part - 1)..len).step_by(size(self.parts))
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        match text.split_once('/').map(|(part, parts)| (part.parse(), parts.parse())) {
            Some((Ok(part), Ok(parts))) => Self::new(part, parts),
            _ => Err(ShardError),
        }
    }
}
