//! What the network sees of a board: one table row for each pattern, and a few for counts.
//!
//! A pattern is a list of squares read as a number in base 3 (empty, mover, opponent). Each shape
//! appears in its four rotations, which share rows. Each is also its own mirror image, and a
//! configuration shares its weights with its reflection, so the evaluation has every symmetry.

use super::{Row, WIDTH};
use crate::Board;
use crate::simd::Kernel;

/// The shapes: five that lie along the top edge, then five round the a1 corner. A largest comes
/// last, so that no 16-bit index can reach far past the table and look-ups need no bounds check.
const SHAPES: [&str; 2 * REGION_SHAPES] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "g1 f2 e3 d4 c5 b6 a7",
    "f1 e2 d3 c4 b5 a6 c3 a1",
    "e1 d2 c3 b4 a5 d1 c2 b3 a4",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b2 c3 d4 e5 f6 g7 h8 b1 a2",
];

/// The shapes that make up a side, or a corner.
pub const REGION_SHAPES: usize = 5;
/// Pattern `4 * shape + turns` is that shape turned clockwise.
const PATTERNS: usize = 4 * SHAPES.len();
/// The rows that a board selects: its patterns, then these three.
#[cfg(feature = "tuning")]
pub const FEATURES: usize = PATTERNS + 3;
/// The features for the mover's mobility and the opponent's.
pub const MOBILITY: [usize; 2] = [PATTERNS, PATTERNS + 1];
/// The feature for the number of empty squares.
pub const STAGE: usize = PATTERNS + 2;

const EMPTIES_ROWS: usize = 65;
/// Mobility has a row for each count below this, in each stage of four plies.
const MOBILITY_COUNTS: usize = 24;
const MOBILITY_ROWS: usize = 17 * MOBILITY_COUNTS;

/// The first row of each shape, then the number of rows.
const FIRST_ROWS: [usize; SHAPES.len() + 1] = {
    let mut first = [EMPTIES_ROWS + 2 * MOBILITY_ROWS; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        first[shape + 1] = first[shape] + 3usize.pow(size(shape) as u32);
        shape += 1;
    }
    first
};

pub(super) const PADDED_ROWS: usize = FIRST_ROWS[SHAPES.len() - 1] + (1 << 16);

const fn size(shape: usize) -> usize {
    SHAPES[shape].len().div_ceil(3)
}

/// The column and row of a shape's square.
const fn square(shape: usize, digit: usize) -> (usize, usize) {
    let text = SHAPES[shape].as_bytes();
    ((text[3 * digit] - b'a') as usize, (text[3 * digit + 1] - b'1') as usize)
}

/// The indices of the first 32 patterns as a vector, and of the rest four to a word.
struct IndexTable {
    first: [[Row; 256]; 8],
    rest: [[[u64; REST_WORDS]; 256]; 8],
}

const REST_WORDS: usize = (PATTERNS - WIDTH).div_ceil(4);

/// For each board row and each set of discs in it, what they add to every pattern's index.
///
/// Summing sixteen of these costs no more than updating the indices disc by disc after a move,
/// and leaves the evaluation a pure function of the board, with no state to carry or undo.
static INDICES: IndexTable = {
    let mut table =
        IndexTable { first: [[Row([0; WIDTH]); 256]; 8], rest: [[[0; REST_WORDS]; 256]; 8] };
    let mut pattern = 0;
    while pattern < PATTERNS {
        let mut digit = 0;
        while digit < size(pattern / 4) {
            let (mut column, mut row) = square(pattern / 4, digit);
            let mut turns = 0;
            while turns < pattern % 4 {
                (column, row) = (7 - row, column);
                turns += 1;
            }
            let weight = 3i16.pow(digit as u32);
            let mut discs = 1 << column;
            while discs < 256 {
                match pattern.checked_sub(WIDTH) {
                    None => table.first[row][discs].0[pattern] += weight,
                    Some(rest) => {
                        table.rest[row][discs][rest / 4] += (weight as u64) << (rest % 4 * 16)
                    }
                }
                discs = (discs + 1) | 1 << column;
            }
            digit += 1;
        }
        pattern += 1;
    }
    table
};

/// The features of one board.
pub(super) struct Features {
    first: Row,
    rest: [u64; REST_WORDS],
    empties: usize,
    mobility: [usize; 2],
}

impl Features {
    /// `moves` holds the mover's legal moves, then the opponent's.
    #[inline(always)]
    pub fn of<K: Kernel>(kernel: K, board: Board, moves: [u64; 2]) -> Self {
        let (mut first, mut rest) = (kernel.load(&Row([0; WIDTH])), [0; REST_WORDS]);
        for discs in [board.opponent, board.mover] {
            // Doubles the opponent's digits. No index overflows, so words add like vectors.
            (first, rest) = (kernel.add(first, first), [2 * rest[0], 2 * rest[1]]);
            for row in 0..8 {
                let discs = usize::from((discs >> (8 * row)) as u8);
                first = kernel.add(first, kernel.load(&INDICES.first[row][discs]));
                rest =
                    [rest[0] + INDICES.rest[row][discs][0], rest[1] + INDICES.rest[row][discs][1]];
            }
        }
        let mobility = [moves[0].count_ones() as usize, moves[1].count_ones() as usize];
        Self { first: kernel.store(first), rest, empties: board.empties() as usize, mobility }
    }

    #[inline(always)]
    fn index(&self, pattern: usize) -> u16 {
        match pattern.checked_sub(WIDTH) {
            None => self.first.0[pattern].cast_unsigned(),
            Some(rest) => (self.rest[rest / 4] >> (rest % 4 * 16)) as u16,
        }
    }

    /// The table row of feature number `feature`.
    #[inline(always)]
    pub fn row(&self, feature: usize) -> usize {
        match feature.checked_sub(PATTERNS) {
            None => FIRST_ROWS[feature / 4] + usize::from(self.index(feature)),
            Some(side @ (0 | 1)) => {
                let count = self.mobility[side].min(MOBILITY_COUNTS - 1);
                EMPTIES_ROWS + side * MOBILITY_ROWS + self.empties / 4 * MOBILITY_COUNTS + count
            }
            Some(_) => self.empties,
        }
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

/// For each index of a shape, the index of the same discs reflected.
fn reflected_indices(shape: usize) -> Vec<usize> {
    let squares: Vec<_> = (0..size(shape)).map(|digit| square(shape, digit)).collect();
    let digits_under = |reflect: fn((usize, usize)) -> (usize, usize)| -> Option<Vec<usize>> {
        squares.iter().map(|&from| squares.iter().position(|&to| to == reflect(from))).collect()
    };
    let digits = digits_under(|(column, row)| (7 - column, row))
        .or_else(|| digits_under(|(column, row)| (row, column)))
        .expect("every shape is its own mirror image");
    digits.into_iter().fold(vec![0], |lower, digit| {
        let weight = 3usize.pow(digit as u32);
        (0..3).flat_map(|disc| lower.iter().map(move |index| index + disc * weight)).collect()
    })
}
