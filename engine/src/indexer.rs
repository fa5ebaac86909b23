//! Reads many patterns of squares off a board at once, each as a number.
//!
//! Most kernels sum sixteen rows of a table. One that can shuffle all 64 squares in a register
//! gathers the digits there instead. Neither costs more than updating the numbers disc by disc after
//! a move, and they stay a pure function of the board, with no state to carry or undo.

/// The squares in a shape, which is written like `"a1 b1 a2"`, least significant digit first.
pub(crate) const fn size(shape: &str) -> usize {
    shape.len().div_ceil(3)
}

/// The column and row of a shape's square.
pub(crate) const fn square(shape: &str, digit: usize) -> (usize, usize) {
    let text = shape.as_bytes();
    ((text[3 * digit] - b'a') as usize, (text[3 * digit + 1] - b'1') as usize)
}

/// Where a column and row go in one of eight forms: 0 to 3 clockwise turns, then the same after a
/// reflection in the a1 diagonal.
pub(crate) const fn in_form(mut place: (usize, usize), form: usize) -> (usize, usize) {
    if form >= 4 {
        place = (place.1, place.0);
    }
    let mut turns = 0;
    while turns < form % 4 {
        place = (7 - place.1, place.0);
        turns += 1;
    }
    place
}

/// The most patterns that an indexer has, and the most pairs of digits in one.
const MAX_PATTERNS: usize = 64;
const MAX_PAIRS: usize = 5;
/// The weights of this many pairs of digits fit in bytes.
pub(crate) const PAIRS_IN_GROUP: usize = 2;

/// Two consecutive digits of every pattern.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct DigitPairs {
    pub squares: [[u8; 2]; MAX_PATTERNS],
    /// Their place values within their group. A pattern without such a digit has 0.
    pub weights: [[u8; 2]; MAX_PATTERNS],
}

/// `N` patterns, laid out for both ways to read them.
#[repr(C, align(64))]
pub(crate) struct Indexer<const N: usize> {
    /// For each board row and each set of squares in it, what they add to the indices.
    table: [[[u16; N]; 256]; 8],
    /// Least significant first.
    pub pairs: [DigitPairs; MAX_PAIRS],
    /// How many of those the longest pattern has.
    pub pairs_used: usize,
    /// What a group of digits weighs over the one below.
    pub group_base: u16,
}

impl<const N: usize> Indexer<N> {
    /// The patterns are the `shapes` in turn, each in as many of its forms as make up `N`.
    pub const fn new(shapes: &[&str], base: u16) -> Self {
        let (forms, group) = (N / shapes.len(), 2 * PAIRS_IN_GROUP);
        let mut new = Self {
            table: [[[0; N]; 256]; 8],
            pairs: [DigitPairs { squares: [[0; 2]; _], weights: [[0; 2]; _] }; _],
            pairs_used: 0,
            group_base: base.pow(group as u32),
        };
        let mut pattern = 0;
        while pattern < N {
            let shape = shapes[pattern / forms];
            let mut digit = 0;
            while digit < size(shape) {
                let (column, row) = in_form(square(shape, digit), pattern % forms);
                let mut squares = 1 << column;
                while squares < 256 {
                    new.table[row][squares][pattern] += base.pow(digit as u32);
                    squares = (squares + 1) | 1 << column;
                }
                let pair = &mut new.pairs[digit / 2];
                pair.squares[pattern][digit % 2] = (8 * row + column) as u8;
                pair.weights[pattern][digit % 2] = base.pow((digit % group) as u32) as u8;
                if digit / 2 == new.pairs_used {
                    new.pairs_used += 1;
                }
                digit += 1;
            }
            pattern += 1;
        }
        new
    }

    /// [`Kernel::indices`](crate::simd::Kernel::indices), by the table.
    #[inline(always)]
    pub fn look_up(&self, [ones, twos]: [u64; 2]) -> [u16; N] {
        let mut indices = [0u16; N];
        for squares in [twos, ones] {
            for index in &mut indices {
                *index = index.wrapping_mul(2);
            }
            for row in 0..8 {
                let terms = &self.table[row][usize::from((squares >> (8 * row)) as u8)];
                for pattern in 0..N {
                    indices[pattern] = indices[pattern].wrapping_add(terms[pattern]);
                }
            }
        }
        indices
    }
}
