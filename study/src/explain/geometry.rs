//! Corners, frontier, regions and stable discs, written for clarity: none of it runs in a search.

use outflank_engine::{Board, Square, SquareSet};

pub(super) const CORNERS: SquareSet = SquareSet::CORNERS;

/// One way along each of the four lines through a square, in columns and rows.
const AXES: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

pub(super) fn empty_corner_beside(board: Board, square: Square) -> Option<Square> {
    (neighbours(square) & CORNERS & board.empty_squares()).into_iter().next()
}

/// Whether a square next to `corner` is on its diagonal. The two on its edges are C-squares.
pub(super) fn is_x_square(square: Square, corner: Square) -> bool {
    square.row() != corner.row() && square.column() != corner.column()
}

/// The name for a square next to `corner`.
pub(super) fn kind_of_square(square: Square, corner: Square) -> &'static str {
    if is_x_square(square, corner) { "X-square" } else { "C-square" }
}

/// The mover's discs that touch an empty square.
pub(super) fn frontier(board: Board) -> SquareSet {
    board.mover() & around(board.empty_squares())
}

/// The empty squares that can be reached from `square` through others.
pub(super) fn region(board: Board, square: Square) -> SquareSet {
    let start = [square].into_iter().collect();
    grow(start, |region| region | around(region) & board.empty_squares())
}

/// Discs of both sides that no move can flip, because they are safe along all four lines.
pub(super) fn stable(board: Board) -> SquareSet {
    grow(SquareSet::default(), |stable| {
        let is_stable =
            |&disc: &Square| AXES.iter().all(|&axis| is_safe(board, stable, disc, axis));
        (!board.empty_squares()).into_iter().filter(is_stable).collect()
    })
}

fn is_safe(board: Board, stable: SquareSet, disc: Square, (across, down): (isize, isize)) -> bool {
    let own = if board.mover().contains(disc) { board.mover() } else { board.opponent() };
    let ways = [(across, down), (-across, -down)];
    let sides = ways.map(|way| ray(disc, way).next());
    let is_anchored =
        sides.iter().any(|side| side.is_none_or(|side| (stable & own).contains(side)));
    let is_wedged = sides.iter().flatten().all(|&side| stable.contains(side));
    let mut line = ways.into_iter().flat_map(|way| ray(disc, way));
    is_anchored || is_wedged || !line.any(|square| board.empty_squares().contains(square))
}

/// Applies `step` until it adds nothing.
fn grow(squares: SquareSet, step: impl Fn(SquareSet) -> SquareSet) -> SquareSet {
    let grown = step(squares);
    if grown == squares { squares } else { grow(grown, step) }
}

fn around(squares: SquareSet) -> SquareSet {
    squares.into_iter().flat_map(neighbours).collect()
}

fn neighbours(square: Square) -> SquareSet {
    let ways = AXES.into_iter().flat_map(|(across, down)| [(across, down), (-across, -down)]);
    ways.filter_map(|way| ray(square, way).next()).collect()
}

/// The squares beyond `from`, as far as the border.
fn ray(from: Square, (across, down): (isize, isize)) -> impl Iterator<Item = Square> {
    let step = move |square: &Square| {
        let column = square.column().checked_add_signed(across)?;
        Square::at(column, square.row().checked_add_signed(down)?)
    };
    std::iter::successors(step(&from), step)
}
