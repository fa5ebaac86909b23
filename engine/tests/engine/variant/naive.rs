//! Reversi and Annexation on a grid of characters, straight from their rules.

use outflank_engine::variant::Variant;

const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const SIDES: [char; 2] = ['X', 'O'];

#[derive(Clone, Copy)]
pub struct Table {
    size: i32,
    cells: [char; 100],
    mover: usize,
    /// The discs that Black and White have in hand.
    pub hands: [u32; 2],
}

impl Table {
    pub fn new(variant: Variant) -> Self {
        let size = if variant == Variant::Annexation { 10 } else { 8 };
        let is_outer = |line: usize| size == 10 && !(3..7).contains(&line);
        let cells =
            std::array::from_fn(
                |at| if is_outer(at / 10) && is_outer(at % 10) { '#' } else { '-' },
            );
        Self { size, cells, mover: 0, hands: [32; 2] }
    }

    pub fn text(&self) -> String {
        format!("{} {}", String::from_iter(self.grid()), SIDES[self.mover])
    }

    /// Each move's name and what it leads to: a forced pass alone, and nothing at the end.
    pub fn children(&self) -> Vec<(String, Self)> {
        let passed = Self { mover: 1 - self.mover, ..*self };
        match self.placements() {
            none if none.is_empty() && !passed.placements().is_empty() => {
                vec![("pass".into(), passed)]
            }
            placements => placements,
        }
    }

    pub fn perft(&self, plies: u32) -> u64 {
        let below = || self.children().iter().map(|(_, child)| child.perft(plies - 1)).sum::<u64>();
        if plies == 0 { 1 } else { below().max(1) }
    }

    pub fn minimax(&self) -> i32 {
        let lead = self.count(SIDES[self.mover]) - self.count(SIDES[1 - self.mover]);
        let best = self.children().iter().map(|(_, child)| -child.minimax()).max();
        best.unwrap_or(lead + lead.signum() * self.count('-'))
    }

    fn grid(&self) -> &[char] {
        &self.cells[..(self.size * self.size) as usize]
    }

    fn count(&self, symbol: char) -> i32 {
        self.grid().iter().filter(|&&cell| cell == symbol).count() as i32
    }

    fn placements(&self) -> Vec<(String, Self)> {
        let squares =
            (0..self.size).flat_map(|row| (0..self.size).map(move |column| (column, row)));
        let name = |column: i32, row: i32| format!("{}{}", (b'a' + column as u8) as char, row + 1);
        let named = |(column, row)| self.place(column, row).map(|after| (name(column, row), after));
        squares.filter_map(named).collect()
    }

    fn place(&self, column: i32, row: i32) -> Option<Self> {
        let index = |column: i32, row: i32| {
            let is_inside = (0..self.size).contains(&column) && (0..self.size).contains(&row);
            is_inside.then_some((row * self.size + column) as usize)
        };
        let (own, other, here) = (SIDES[self.mover], SIDES[1 - self.mover], index(column, row)?);
        if self.cells[here] != '-' || self.hands[self.mover] == 0 {
            return None;
        }
        let mut after = *self;
        if self.hands[0] + self.hands[1] > 60 {
            let middle = self.size / 2 - 1..=self.size / 2;
            (middle.contains(&column) && middle.contains(&row)).then_some(())?;
        } else {
            for (across, down) in DIRECTIONS {
                let ray = (1..).map_while(|n| index(column + n * across, row + n * down));
                let run = ray.clone().take_while(|&at| self.cells[at] == other).count();
                if ray.clone().nth(run).is_some_and(|at| self.cells[at] == own) {
                    ray.take(run).for_each(|at| after.cells[at] = own);
                }
            }
            (after.cells != self.cells).then_some(())?;
        }
        after.cells[here] = own;
        after.hands[self.mover] -= 1;
        after.mover = 1 - self.mover;
        Some(after)
    }
}
