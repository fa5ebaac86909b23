//! Othello on an array, by walking rays and trying everything.

use outflank_engine::{Board, Square};

/// 1 for the mover, -1 for the opponent, 0 for empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid([i8; 64]);

impl Grid {
    pub fn new(board: Board) -> Self {
        let mut cells = [0; 64];
        for square in Square::all() {
            cells[square.index()] = i8::from(board.mover().contains(square))
                - i8::from(board.opponent().contains(square));
        }
        Self(cells)
    }

    pub fn passed(mut self) -> Self {
        self.0.iter_mut().for_each(|cell| *cell = -*cell);
        self
    }

    pub fn play(self, index: usize) -> Option<Self> {
        if self.0[index] != 0 {
            return None;
        }
        let mut after = self;
        for (across, down) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        {
            let cell = |steps: i32| {
                let (column, row) =
                    (index as i32 % 8 + steps * across, index as i32 / 8 + steps * down);
                (column >= 0 && row >= 0 && column < 8 && row < 8)
                    .then_some((row * 8 + column) as usize)
            };
            let mut end = 1;
            while cell(end).is_some_and(|cell| self.0[cell] == -1) {
                end += 1;
            }
            if cell(end).is_some_and(|cell| self.0[cell] == 1) {
                (1..end).filter_map(cell).for_each(|cell| after.0[cell] = 1);
            }
        }
        (after != self).then(|| {
            after.0[index] = 1;
            after.passed()
        })
    }

    /// The positions one ply on: after each move, after a forced pass, or none.
    fn children(self) -> Vec<Self> {
        let moves = |grid: Self| (0..64).filter_map(|index| grid.play(index)).collect::<Vec<_>>();
        match moves(self) {
            children if children.is_empty() && !moves(self.passed()).is_empty() => {
                vec![self.passed()]
            }
            children => children,
        }
    }

    pub fn perft(self, plies: u32) -> u64 {
        if plies == 0 {
            return 1;
        }
        self.children().iter().map(|child| child.perft(plies - 1)).sum::<u64>().max(1)
    }

    pub fn minimax(self) -> i32 {
        self.children().iter().map(|child| -child.minimax()).max().unwrap_or_else(|| {
            let count = |cell| self.0.iter().filter(|&&found| found == cell).count() as i32;
            count(1) - count(-1) + (count(1) - count(-1)).signum() * count(0)
        })
    }
}

/// Plain alpha-beta over the engine's boards, for endings too long for the grid.
pub fn alpha_beta(board: Board, mut alpha: i32, beta: i32) -> i32 {
    if board.moves().is_empty() {
        return if board.is_over() {
            board.final_score()
        } else {
            -alpha_beta(board.swapped(), -beta, -alpha)
        };
    }
    for square in board.moves() {
        alpha = alpha.max(-alpha_beta(board.play(square.into()).unwrap(), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
