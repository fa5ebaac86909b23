//! Reads many patterns of squares off a board at once, each as a number.
//!
//! Summing sixteen rows of a table costs no more than updating the numbers disc by disc after a
//! move, and leaves them a pure function of the board, with no state to carry or undo.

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

/// For each board row and each set of squares in it, what they add to the indices of `N` patterns.
#[repr(C, align(64))]
pub(crate) struct Indexer<const N: usize>([[[u16; N]; 256]; 8]);

impl<const N: usize> Indexer<N> {
    /// The patterns are the `shapes` in turn, each in as many of its forms as make up `N`.
    pub const fn new(shapes: &[&str], base: u16) -> Self {
        let forms = N / shapes.len();
        let mut table = [[[0; N]; 256]; 8];
        let mut pattern = 0;
        while pattern < N {
            let shape = shapes[pattern / forms];
            let mut digit = 0;
            while digit < size(shape) {
                let (column, row) = in_form(square(shape, digit), pattern % forms);
                let weight = base.pow(digit as u32);
                let mut squares = 1 << column;
                while squares < 256 {
                    table[row][squares][pattern] += weight;
                    squares = (squares + 1) | 1 << column;
                }
                digit += 1;
            }
            pattern += 1;
        }
        Self(table)
    }

    /// The indices in which a square of the first set has the digit 1, and one of the second 2.
    #[inline(always)]
    pub fn indices(&self, [ones, twos]: [u64; 2]) -> [u16; N] {
        let mut indices = [0u16; N];
        for squares in [twos, ones] {
            for index in &mut indices {
                *index = index.wrapping_mul(2);
            }
            for row in 0..8 {
                let terms = &self.0[row][usize::from((squares >> (8 * row)) as u8)];
                for pattern in 0..N {
                    indices[pattern] = indices[pattern].wrapping_add(terms[pattern]);
                }
            }
        }
        indices
    }
}
