//! Where self-play games begin. The network knows only the kinds of position that it has seen.

use outflank_engine::{Board, Engine, Move, Position, Random, Square, SquareSet};
use outflank_records::wthor::Entry;

/// The random numbers of one batch, which are the same whichever thread or machine makes it.
pub fn batch_random(seed: u64, batch: usize) -> Random {
    Random::new(Random::new(seed << 32 | batch as u64).next_u64())
}

/// A start whose mover has a move, unless its game is over.
pub fn choose(games: &[Entry], random: &mut Random) -> Board {
    let board = match random.below(100) {
        0..45 => tournament(games, random),
        45..82 => random_opening(random),
        82..85 => handicap(random),
        85..93 => scattered(6 + random.below(19), random),
        _ => few_discs(random),
    };
    board.play(Move::Pass).unwrap_or(board)
}

/// A start that is likely to be close, and is often one of GGS's.
pub fn close(engine: &Engine, games: &[Entry], random: &mut Random) -> Board {
    loop {
        let board =
            if random.below(4) == 0 { scattered(14, random) } else { choose(games, random) };
        let lead = engine.evaluate(board).discs() / 10.0;
        if !board.moves().is_empty() && random.fraction() * (1.0 + lead * lead) < 1.0 {
            return board;
        }
    }
}

/// A tournament game's first moves, and perhaps a slip.
fn tournament(games: &[Entry], random: &mut Random) -> Board {
    let positions = games[random.below(games.len())].game.positions();
    let ply = (6 + random.below(32)).min(positions.len() - 1);
    random_turns(positions[ply].board(), random.below(4), random)
}

/// Mostly few random moves. Many give the lopsided games.
fn random_opening(random: &mut Random) -> Board {
    let plies = (2.0 + 44.0 * random.fraction().powi(2)) as usize - random.below(3);
    random_turns(Board::START, plies, random)
}

/// Corners on an empty board, which no standard game reaches.
fn handicap(random: &mut Random) -> Board {
    let start = Position::START.with_handicap(1 + random.below(4)).expect("the corners are free");
    random_turns(start.board(), random.below(8), random)
}

/// Discs of either colour placed from the centre outward, like the random starts of GGS.
pub fn scattered(count: usize, random: &mut Random) -> Board {
    let mut squares: Vec<Square> = Square::all().collect();
    random.shuffle(&mut squares);
    let from_centre = |place: usize| place.abs_diff(7 - place) / 2;
    squares.sort_by_key(|square| {
        let (across, along) = (from_centre(square.column()), from_centre(square.row()));
        (across.max(along), across.min(along) == 2)
    });
    squares.truncate(count);
    random.shuffle(&mut squares);
    let (mover, opponent) = squares.split_at(squares.len() / 2 + random.below(5) - 2);
    let discs = |squares: &[Square]| squares.iter().copied().collect::<SquareSet>();
    Board::new(discs(mover), discs(opponent)).expect("the halves do not overlap")
}

/// One side hoards discs and the other sheds them, which is usually good and sometimes fatal.
fn few_discs(random: &mut Random) -> Board {
    let hoarder = random.below(2);
    (0..8 + random.below(22)).fold(Board::START, |board, ply| {
        let sign = if ply % 2 == hoarder { 1 } else { -1 };
        let picks = [(); 3].map(|()| random.choose(board.moves().into_iter()));
        let flips = |square: &Square| sign * board.flips(*square).len() as i32;
        play(board, picks.into_iter().flatten().max_by_key(flips))
    })
}

pub fn random_turns(board: Board, turns: usize, random: &mut Random) -> Board {
    (0..turns).fold(board, |board, _| play(board, random.choose(board.moves().into_iter())))
}

fn play(board: Board, square: Option<Square>) -> Board {
    board.play(square.map_or(Move::Pass, Move::Place)).unwrap_or(board)
}
