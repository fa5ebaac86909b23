//! The transposition table that all threads share.
//!
//! Entries hold the whole board, so a hit is never false. Each cache line is a bucket of three under
//! a sequence lock: a reader that overlaps a write sees a miss, a writer that meets another gives
//! up, and nobody waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use crate::memory::{Pages, prefetch};
use crate::score::{DISC, MAX_VALUE};
use crate::solve::Rung;
use crate::{Board, Square};

/// How thoroughly a position was searched: any depth, then each rung of a solve, then exactly.
/// An entry answers only a search of no greater effort, which keeps guesses out of proofs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort(u32);

impl Effort {
    pub const MAX_DEPTH: u32 = 55;

    #[inline(always)]
    pub fn of_depth(depth: u32) -> Self {
        Self(depth.min(Self::MAX_DEPTH))
    }

    #[inline(always)]
    pub fn of_rung(rung: Rung) -> Self {
        Self(Self::MAX_DEPTH + 1 + rung.number())
    }

    #[inline(always)]
    pub fn reaches_the_end(self) -> bool {
        self.0 > Self::MAX_DEPTH
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stored {
    pub effort: Effort,
    /// The value is at least this.
    pub lower: i32,
    /// The value is at most this.
    pub upper: i32,
    /// The move to try first. Check that it is legal.
    pub hint: Option<Square>,
}

impl Stored {
    /// The result of a fail-soft search between `alpha` and `beta` whose best move was `best`.
    #[inline(always)]
    pub fn new(effort: Effort, alpha: i32, beta: i32, value: i32, best: Square) -> Self {
        Self {
            effort,
            lower: if value > alpha { value } else { -MAX_VALUE },
            upper: if value < beta { value } else { MAX_VALUE },
            hint: (value > alpha).then_some(best),
        }
    }

    /// The bound that settles whether the value exceeds `alpha`, if the entry has one.
    #[inline(always)]
    pub fn settles(self, effort: Effort, alpha: i32) -> Option<i32> {
        if self.effort < effort {
            None
        } else if self.lower > alpha {
            Some(self.lower)
        } else if self.upper <= alpha {
            Some(self.upper)
        } else {
            None
        }
    }

    /// This entry with what still holds of an `older` one for the same position.
    #[inline(always)]
    fn merged(self, older: Self) -> Self {
        let (lower, upper) = (self.lower.max(older.lower), self.upper.min(older.upper));
        let hint = self.hint.or(older.hint);
        // A midgame entry has room for one value only, and pruned searches can contradict.
        let fits = lower == upper || (lower < upper && self.effort.reaches_the_end());
        if self.effort == older.effort && fits {
            Self { lower, upper, hint, ..self }
        } else {
            Self { hint, ..self }
        }
    }
}

/// An entry in 32 bits: bounds (16), hint (6), effort (6) and age (4). A solve's bounds are two
/// disc counts; a midgame's are one finer value and two flags.
#[derive(Clone, Copy)]
struct Packed(u32);

/// Stands for no hint: d4 has a disc from the start.
const NO_HINT: u32 = 27;
const AGES: u32 = 16;

impl Packed {
    #[inline(always)]
    fn new(entry: Stored, age: u32) -> Self {
        let bounds = if entry.effort.reaches_the_end() {
            ((entry.lower / DISC) << 8) | ((entry.upper / DISC) & 0xff)
        } else {
            let is_lower = entry.lower > -MAX_VALUE;
            let value = if is_lower { entry.lower } else { entry.upper };
            value << 2 | i32::from(is_lower) << 1 | i32::from(entry.upper == value)
        };
        let hint = entry.hint.map_or(NO_HINT, |square| square.index() as u32);
        Self((bounds as u32) << 16 | hint << 10 | entry.effort.0 << 4 | age)
    }

    #[inline(always)]
    fn effort(self) -> Effort {
        Effort(self.0 >> 4 & 63)
    }

    #[inline(always)]
    fn entry(self) -> Stored {
        let bounds = self.0 as i32 >> 16;
        let (lower, upper) = if self.effort().reaches_the_end() {
            ((bounds >> 8) * DISC, i32::from(bounds as i8) * DISC)
        } else {
            let value = bounds >> 2;
            (
                if bounds & 2 != 0 { value } else { -MAX_VALUE },
                if bounds & 1 != 0 { value } else { MAX_VALUE },
            )
        };
        let hint = self.0 >> 10 & 63;
        Stored {
            effort: self.effort(),
            lower,
            upper,
            hint: (hint != NO_HINT).then_some(Square::from_low_bits(hint)),
        }
    }

    /// How much keeping this entry for `board` is worth: the plies behind it, less its age.
    #[inline(always)]
    fn worth(self, board: Board, age: u32) -> i32 {
        let plies = if self.effort().reaches_the_end() { board.empties() } else { self.effort().0 };
        let searches_ago = age.wrapping_sub(self.0) % AGES;
        if self.0 == 0 { i32::MIN } else { plies as i32 - 4 * searches_ago as i32 }
    }
}

const WAYS: usize = 3;

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Bucket {
    /// Odd while a write is under way.
    sequence: AtomicU32,
    entries: [AtomicU32; WAYS],
    boards: [[AtomicU64; 2]; WAYS],
}

impl Bucket {
    #[inline(always)]
    fn way(&self, way: usize) -> (Board, Packed) {
        let [mover, opponent] = &self.boards[way];
        let board = Board { mover: mover.load(Relaxed), opponent: opponent.load(Relaxed) };
        (board, Packed(self.entries[way].load(Relaxed)))
    }

    #[inline(always)]
    fn set_way(&self, way: usize, board: Board, packed: Packed) {
        self.boards[way][0].store(board.mover, Relaxed);
        self.boards[way][1].store(board.opponent, Relaxed);
        self.entries[way].store(packed.0, Relaxed);
    }

    /// Writes over the same board unless that was searched harder, or else over the least worth.
    #[inline(always)]
    fn insert(&self, board: Board, entry: Stored, age: u32) {
        let (mut victim, mut least) = (0, i32::MAX);
        for way in 0..WAYS {
            let (resident, packed) = self.way(way);
            if resident == board {
                let kept = if packed.effort() > entry.effort {
                    packed.entry()
                } else {
                    entry.merged(packed.entry())
                };
                return self.entries[way].store(Packed::new(kept, age).0, Relaxed);
            }
            let worth = packed.worth(resident, age);
            if worth < least {
                (victim, least) = (way, worth);
            }
        }
        self.set_way(victim, board, Packed::new(entry, age));
    }
}

pub(crate) struct Transpositions {
    buckets: Pages<Bucket>,
    age: AtomicU32,
}

impl Transpositions {
    pub fn new(megabytes: usize) -> Option<Self> {
        let buckets = Pages::zeroed(megabytes.checked_mul((1 << 20) / size_of::<Bucket>())?)?;
        Some(Self { buckets, age: AtomicU32::new(0) })
    }

    /// Empties the table. No search may be running.
    pub fn clear(&self) {
        self.age.store(0, Relaxed);
        // Unwritten buckets are left alone, so that their pages stay unmapped.
        for bucket in self.buckets.iter().filter(|bucket| bucket.entries[0].load(Relaxed) != 0) {
            for way in 0..WAYS {
                bucket.set_way(way, Board { mover: 0, opponent: 0 }, Packed(0));
            }
        }
    }

    /// Makes every entry older, and so sooner replaced. This stands in for clearing.
    pub fn start_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[((u128::from(board.hash_code()) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub fn probe(&self, board: Board) -> Option<Stored> {
        let bucket = self.bucket(board);
        let before = bucket.sequence.load(Acquire);
        let mut found = 0;
        for way in 0..WAYS {
            let (resident, packed) = bucket.way(way);
            let same = (resident.mover ^ board.mover) | (resident.opponent ^ board.opponent) == 0;
            found = if same { packed.0 } else { found };
        }
        fence(Acquire);
        let undisturbed = bucket.sequence.load(Relaxed) == before & !1;
        (found != 0 && undisturbed).then(|| Packed(found).entry())
    }

    #[inline(always)]
    pub fn store(&self, board: Board, entry: Stored) {
        let bucket = self.bucket(board);
        let idle = bucket.sequence.load(Relaxed) & !1;
        if bucket.sequence.compare_exchange(idle, idle + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            bucket.insert(board, entry, self.age.load(Relaxed));
            bucket.sequence.store(idle.wrapping_add(2), Release);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: Square = Square::from_low_bits(37);

    #[test]
    fn entries_come_back_as_stored() {
        for (effort, step) in
            [(Effort::of_depth(7), 1), (Effort::of_rung(Rung::EXACT), 2 * DISC as usize)]
        {
            for value in (-MAX_VALUE..=MAX_VALUE).step_by(step) {
                for (alpha, beta) in
                    [(value - 1, value), (value, value + 1), (value - 1, value + 1)]
                {
                    let entry = Stored::new(effort, alpha, beta, value, SQUARE);
                    assert_eq!(Packed::new(entry, AGES - 1).entry(), entry);
                }
            }
        }
    }

    #[test]
    fn a_guess_neither_answers_for_a_proof_nor_replaces_one() {
        let table = Transpositions::new(1).unwrap();
        let (guess, proof) =
            (Effort::of_rung(Rung::selective().last().unwrap()), Effort::of_rung(Rung::EXACT));
        let settled = || table.probe(Board::START).unwrap().settles(proof, DISC);

        table.store(Board::START, Stored::new(guess, DISC, DISC + 1, 8 * DISC, SQUARE));
        assert_eq!(settled(), None);
        table.store(Board::START, Stored::new(proof, DISC, DISC + 1, 0, SQUARE));
        table.store(Board::START, Stored::new(guess, DISC, DISC + 1, 8 * DISC, SQUARE));
        assert_eq!(settled(), Some(0));
    }
}
