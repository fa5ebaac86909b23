//! What the network sees of a board: one table row for each pattern, and a few for counts.
//!
//! A pattern is a list of squares read as a number. A disc pattern is in base 3 (empty, mover,
//! opponent). An access pattern is in base 4, and tells which sides can play on each square: that
//! depends on discs far away, which no local pattern sees.
//!
//! Each shape appears in its four rotations, which share rows. Each is also its own mirror image,
//! and a configuration shares its weights with its reflection, so the evaluation has every symmetry.

use crate::Board;
use crate::indexer::{Indexer, size, square};
use crate::memory::Offsets;
use crate::simd::{Kernel, Row};

/// The shapes, in pairs: one along the top edge, then one round the a1 corner. A largest comes
/// last, so that no 16-bit index can reach far past the table and look-ups need no bounds check.
const SHAPES: [&str; 2 * REGION_SHAPES] = [
    // Access.
    "b1 c1 d1 e1 f1 g1",
    "a1 b1 c1 a2 b2 a3",
    "b2 c2 d2 e2 f2 g2",
    "c2 d2 b3 c3 d3 b4 c4",
    // Discs.
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",
    "c2 d2 e2 f2 c3 d3 e3 f3",
    "e1 d2 c3 b4 a5 d1 c2 b3 a4",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "f1 e2 d3 c4 b5 a6 c3 a1",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "g1 f2 e3 d4 c5 b6 a7",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8 b1 a2",
];

/// The shapes that make up a side, or a corner.
pub const REGION_SHAPES: usize = 8;
/// Pattern `4 * shape + turns` is that shape turned clockwise.
pub const PATTERNS: usize = 4 * SHAPES.len();
const ACCESS_PATTERNS: usize = 16;
const DISC_PATTERNS: usize = PATTERNS - ACCESS_PATTERNS;
/// After the patterns come three counts: the empty squares, the mover's moves and the opponent's.
#[cfg(feature = "tuning")]
pub const FEATURES: usize = PATTERNS + 3;

const EMPTIES_ROWS: usize = 65;
/// Mobility has a row for each count below this, in each stage of four plies.
const MOBILITY_COUNTS: usize = 24;
const MOBILITY_ROWS: usize = 17 * MOBILITY_COUNTS;

/// The first row of each shape, then the number of rows. The counts' rows come before them all.
const FIRST_ROWS: [usize; SHAPES.len() + 1] = {
    let mut first = [EMPTIES_ROWS + 2 * MOBILITY_ROWS; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        first[shape + 1] = first[shape] + base(shape).pow(size(SHAPES[shape]) as u32);
        shape += 1;
    }
    first
};

pub(super) const PADDED_ROWS: usize = FIRST_ROWS[SHAPES.len() - 1] + (1 << 16);

const fn base(shape: usize) -> usize {
    if 4 * shape < ACCESS_PATTERNS { 4 } else { 3 }
}

static ACCESS: Indexer<ACCESS_PATTERNS> = Indexer::new(SHAPES.split_at(ACCESS_PATTERNS / 4).0, 4);
static DISCS: Indexer<DISC_PATTERNS> = Indexer::new(SHAPES.split_at(ACCESS_PATTERNS / 4).1, 3);

/// The features of one board.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Features {
    discs: Offsets<Row, DISC_PATTERNS>,
    access: Offsets<Row, ACCESS_PATTERNS>,
    counts: [u16; 3],
}

impl Features {
    /// `moves` holds the mover's legal moves, then the opponent's.
    #[inline(always)]
    pub fn of<K: Kernel>(kernel: K, board: Board, moves: [u64; 2]) -> Self {
        let empties = board.empties() as usize;
        let mobility = |side: usize| {
            let count = (moves[side].count_ones() as usize).min(MOBILITY_COUNTS - 1);
            (EMPTIES_ROWS + side * MOBILITY_ROWS + empties / 4 * MOBILITY_COUNTS + count) as u16
        };
        Self {
            discs: Offsets::new(kernel.indices(&DISCS, [board.mover, board.opponent])),
            access: Offsets::new(kernel.indices(&ACCESS, moves)),
            counts: [empties as u16, mobility(0), mobility(1)],
        }
    }

    /// The one of the `rows` that feature number `feature` selects.
    #[inline(always)]
    pub fn row<'a>(&self, feature: usize, rows: &'a [Row]) -> &'a Row {
        match feature {
            0..ACCESS_PATTERNS => self.access.select(feature, &rows[FIRST_ROWS[feature / 4]..]),
            ACCESS_PATTERNS..PATTERNS => {
                self.discs.select(feature - ACCESS_PATTERNS, &rows[FIRST_ROWS[feature / 4]..])
            }
            _ => &rows[usize::from(self.counts[feature - PATTERNS])],
        }
    }

    /// The number of that row.
    #[cfg(feature = "tuning")]
    pub fn row_number(&self, feature: usize) -> usize {
        let index = match feature {
            0..ACCESS_PATTERNS => self.access.index(feature),
            ACCESS_PATTERNS..PATTERNS => self.discs.index(feature - ACCESS_PATTERNS),
            _ => return self.counts[feature - PATTERNS].into(),
        };
        FIRST_ROWS[feature / 4] + index
    }
}

/// For each row, the number of the stored row that holds its weights. Reflections share one.
pub fn stored_rows() -> Vec<u32> {
    let mut stored: Vec<u32> = (0..FIRST_ROWS[0] as u32).collect();
    let mut next = stored.len() as u32;
    for (shape, &first_row) in FIRST_ROWS[..SHAPES.len()].iter().enumerate() {
        for (index, reflected) in reflected_indices(shape).into_iter().enumerate() {
            if reflected < index {
                stored.push(stored[first_row + reflected]);
            } else {
                stored.push(next);
                next += 1;
            }
        }
    }
    stored
}

/// The first stored row of each shape.
#[cfg(feature = "tuning")]
pub fn first_stored_rows() -> [usize; SHAPES.len()] {
    let stored = stored_rows();
    std::array::from_fn(|shape| stored[FIRST_ROWS[shape]] as usize)
}

/// For each index of a shape, the index of the same configuration reflected.
fn reflected_indices(shape: usize) -> Vec<usize> {
    let squares: Vec<_> =
        (0..size(SHAPES[shape])).map(|digit| square(SHAPES[shape], digit)).collect();
    squares.iter().fold(vec![0], |lower, &(column, row)| {
        let image = if shape.is_multiple_of(2) { (7 - column, row) } else { (row, column) };
        let digit = squares.iter().position(|&square| square == image);
        let weight = base(shape).pow(digit.expect("every shape is its own mirror image") as u32);
        let digits = 0..base(shape);
        digits.flat_map(|digit| lower.iter().map(move |index| index + digit * weight)).collect()
    })
}
