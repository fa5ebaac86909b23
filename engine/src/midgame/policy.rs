//! A guess at which moves are worth evaluating, made for all of them at once without playing any.
//!
//! The board is read in its eight forms. In each, a few patterns select rows that hold a cost for
//! every square of the a1 quadrant. A square lies there in two forms, and its cost is the sum of
//! both. `outflank-train policy` fits the rows to imitate the evaluation.

use crate::indexer::{Indexer, in_form};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Square};

const SHAPES: [&str; 8] = [
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b1 c1 a2 b2 c2 a3 b3",
    "c1 d1 e1 c2 d2 e2 d3 e3",
    "b2 c2 d2 b3 c3 d3 c4 d4",
    "c1 d2 e3 f4 g5 h6 b2 a3",
];
/// The turns and reflections of the board.
pub const FORMS: usize = 8;
/// The squares in a quadrant.
pub const LANES: usize = 16;

static PATTERNS: Indexer<{ FORMS * SHAPES.len() }> = Indexer::new(&SHAPES, 3);

/// One for every 16-bit number, so that look-ups need no bounds check.
pub const POLICY_ROWS: usize = 1 << 16;
const SHAPE_ROWS: usize = 3usize.pow(8);
/// After the shapes' rows come those for the number of empty squares, in all and in the quadrant.
const BY_EMPTIES: usize = SHAPES.len() * SHAPE_ROWS;

#[repr(align(16))]
struct Rows([u8; POLICY_ROWS * LANES]);

static ROWS: Rows = Rows(*include_bytes!("../../policy.bin"));

/// The square that a lane stands for in a form.
const fn square_of(form: usize, lane: usize) -> Square {
    let (column, row) = in_form((lane % 4, lane / 4), form);
    Square::from_low_bits((8 * row + column) as u32)
}

/// For each square, its two places among the lanes of all forms.
static PLACES: [[u8; 2]; 64] = {
    let mut places = [[0; 2]; 64];
    let mut place = 0;
    while place < FORMS * LANES {
        let form = place / LANES;
        places[square_of(form, place % LANES).index()][form / 4] = place as u8;
        place += 1;
    }
    places
};

/// The rows that `board` selects: for each shape and then for the empty squares, one in each form.
#[inline(always)]
fn selected_rows<K: Kernel>(kernel: K, board: Board) -> [[u16; FORMS]; SHAPES.len() + 1] {
    let indices = kernel.indices(&PATTERNS, [board.mover, board.opponent]);
    let mut rows = [[0; FORMS]; _];
    for (pattern, index) in indices.into_iter().enumerate() {
        rows.as_flattened_mut()[pattern] =
            index.wrapping_add((pattern / FORMS * SHAPE_ROWS) as u16);
    }
    let empty = board.empty_squares().0;
    for (form, row) in rows[SHAPES.len()].iter_mut().enumerate() {
        let quadrant = square_of(form, 0).quadrant();
        let counts = empty.count_ones() * (LANES as u32 + 1) + (empty & quadrant).count_ones();
        *row = BY_EMPTIES as u16 + counts as u16;
    }
    rows
}

/// The same from outside a search.
#[cfg(feature = "tuning")]
pub fn policy_rows(board: Board) -> [[u16; FORMS]; SHAPES.len() + 1] {
    selected_rows(crate::simd::Portable, board)
}

/// The two places of a square's cost, when the sums of all forms are laid end to end.
#[inline(always)]
pub fn cost_places(square: Square) -> [usize; 2] {
    let [first, second] = PLACES[square.index()];
    [usize::from(first) % (FORMS * LANES), usize::from(second) % (FORMS * LANES)]
}

/// The cost of each square. Eight points are about a disc.
pub(super) struct Policy([[i8; LANES]; FORMS]);

dispatch!(
    pub(super) fn policy<K: Kernel>(kernel: K, board: Board) -> Policy {
        let selected = selected_rows(kernel, board);
        // Indices are cheaper to load from memory than to pick out of a register.
        let selected = std::hint::black_box(&selected);
        let mut sums = [[0i8; LANES]; FORMS];
        for (form, sum) in sums.iter_mut().enumerate() {
            for rows in selected {
                let costs = &ROWS.0.as_chunks::<LANES>().0[usize::from(rows[form])];
                for lane in 0..LANES {
                    sum[lane] = sum[lane].saturating_add(costs[lane] as i8);
                }
            }
        }
        Policy(sums)
    }
);

impl Policy {
    #[inline(always)]
    pub fn cost(&self, square: Square) -> i32 {
        let ([first, second], lanes) = (cost_places(square), self.0.as_flattened());
        i32::from(lanes[first]) + i32::from(lanes[second])
    }
}
