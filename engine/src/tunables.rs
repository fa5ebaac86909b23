//! Every threshold and weight of the search, by name.
//!
//! They are constants, unless the `tuning` feature makes them settable. Values are in sixty-fourths
//! of a disc; "costs" order moves, cheapest first, and have no unit.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name() -> $type {
                #[cfg(feature = "tuning")]
                return settings::$name.load(std::sync::atomic::Ordering::Relaxed) as $type;
                #[cfg(not(feature = "tuning"))]
                return $default;
            }
        )*

        #[cfg(feature = "tuning")]
        #[allow(non_upper_case_globals)]
        mod settings {
            use std::sync::atomic::AtomicI32;
            $(pub static $name: AtomicI32 = AtomicI32::new($default);)*
        }

        /// The search constant with this name.
        #[cfg(feature = "tuning")]
        pub fn tunable(name: &str) -> Option<&'static std::sync::atomic::AtomicI32> {
            match name {
                $(stringify!($name) => Some(&settings::$name),)*
                _ => None,
            }
        }
    };
}

/// 0 below `first`, then 1, and one more for each further `step`.
#[inline(always)]
pub(crate) fn steps(amount: u32, first: u32, step: u32) -> u32 {
    (amount + step).saturating_sub(first) / step
}

tunables! {
    // The solver's tiers, as the least number of empty squares.

    /// Moves are sorted, and results kept in the thread's own cache.
    sorted_empties: u32 = 6;
    /// The evaluation sorts the moves, and results go to the shared table. At most 17.
    shared_empties: u32 = 12;
    /// Children are looked up in the table before any is searched.
    transposition_cut_empties: u32 = 13;
    /// A selective solve may prune.
    selective_empties: u32 = 13;
    /// Moves are offered to other threads.
    split_empties: u32 = 14;
    /// Moves are sorted by a search, a ply deeper for each `lookahead_step` more empties.
    lookahead_empties: u32 = 19;
    lookahead_step: u32 = 3;

    /// Stable discs are counted if the opponent has this many discs more than a cut needs.
    stability_surplus: i32 = 8;

    // Move costs in the solver, without the evaluation and with it.

    reply_cost: i32 = 16;
    corner_reply_cost: i32 = 7;
    even_region_cost: i32 = 4;
    corner_bonus: i32 = 8;
    /// For the first reply; each further one costs less.
    evaluated_reply_cost: i32 = 140;
    evaluated_corner_reply_cost: i32 = 36;
    evaluated_corner_bonus: i32 = 36;
    /// For each empty square beside the mover's discs.
    potential_reply_cost: i32 = 20;
    /// For each move that the mover would have next.
    own_move_bonus: i32 = 20;
    /// For each disc of value, and the extra for each that it falls short of a safe lead.
    value_bonus: i32 = 13;
    shortfall_cost: i32 = 5;
    /// The lead over the bar that is safe, as a value.
    shortfall_margin: i32 = 640;

    // The ladder up to an exact solve.

    /// Deepening stops this many plies short of the end.
    solve_gap: u32 = 11;
    /// The same under a limit, where the deepest estimate may be the answer.
    limited_solve_gap: u32 = 7;
    /// From this many empties the selective rungs are climbed, one more for each `rung_step`.
    first_rung_empties: u32 = 16;
    rung_step: u32 = 2;
    /// A selective solve probes one ply deeper for each this many empties.
    solve_probe_step: u32 = 3;

    // The midgame search.

    /// ProbCut's margin in hundredths of a standard deviation.
    probcut_sigmas: i32 = 135;
    /// A probe's depth, in percent of the full depth.
    probe_percent: u32 = 40;
    /// Moves are offered to other threads from this depth.
    split_depth: u32 = 5;
    /// Moves are sorted by a search from this depth, a ply deeper for each step more.
    lookahead_depth: u32 = 12;
    lookahead_depth_step: u32 = 4;
    midgame_reply_cost: i32 = 8;
    /// Late moves lose a ply from this depth, and one more for each `reduction_gap` of value that
    /// they trail the best-looking move by.
    reduction_depth: u32 = 4;
    reduction_gap: i32 = 256;
    /// Half the width of the first window at the root.
    aspiration_window: i32 = 128;
    /// A side with this many discs or fewer may be wiped out, which the evaluation cannot see.
    wipe_out_discs: u32 = 2;
    /// The root looks further for wipe-outs once it has this many times the nodes of its last look.
    watch_ratio: u32 = 1000;

    // Time use.

    /// No iteration starts after this percentage of a move's share.
    iteration_start: u32 = 50;
    /// What a change of best move adds to the share, in percent. It halves with each iteration.
    unsettled_bonus: u32 = 150;
    /// The moves' worth of time that is held back for the solve, in tenths.
    solve_reserve: u32 = 25;
}
