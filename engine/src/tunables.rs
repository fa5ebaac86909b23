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

tunables! {
    // The solver's tiers, as the least number of empty squares.

    /// Moves are sorted, and results kept in the thread's own cache.
    sorted_empties: u32 = 7;
    /// The evaluation helps to sort the moves.
    evaluated_empties: u32 = 10;
    /// Results go to the shared table. At most 16.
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

    reply_cost: i32 = 32;
    corner_reply_cost: i32 = 32;
    potential_reply_cost: i32 = 4;
    even_region_cost: i32 = 12;
    square_cost: i32 = 4;
    evaluated_reply_cost: i32 = 100;
    evaluated_reply_cost_per_empty: i32 = 4;
    /// Sixteenths of a cost for each unit of value, and the extra for falling short of the bar.
    value_cost: i32 = 6;
    shortfall_cost: i32 = 12;
    /// A move falls short unless it clears the bar by this value.
    shortfall_margin: i32 = 256;
    /// A node this far below the bar will need every move searched, so it is sorted cheaply.
    hopeless_margin: i32 = 640;

    // The ladder up to an exact solve.

    /// Deepening stops this many plies short of the end.
    solve_gap: u32 = 14;
    /// The same under a limit, where the deepest estimate may be the answer.
    limited_solve_gap: u32 = 10;
    /// From this many empties the selective rungs are climbed, one more for each `rung_step`.
    first_rung_empties: u32 = 18;
    rung_step: u32 = 4;
    /// A selective solve probes one ply deeper for each this many empties.
    solve_probe_step: u32 = 4;

    // The midgame search.

    /// ProbCut's margin in hundredths of a standard deviation.
    probcut_sigmas: i32 = 120;
    /// How far the static value must already be towards a cut for a probe, in percent of its margin.
    probe_gate: i32 = 0;
    /// Nodes from this depth use the shared table.
    table_depth: u32 = 2;
    /// Moves are offered to other threads from this depth.
    split_depth: u32 = 5;
    /// Moves are sorted by a search from this depth.
    lookahead_depth: u32 = 10;
    midgame_reply_cost: i32 = 16;
    /// Late moves lose a ply from this depth, and one more for each `reduction_gap` of value that
    /// they trail the best-looking move by.
    reduction_depth: u32 = 4;
    reduction_gap: i32 = 256;
    /// Half the width of the first window at the root.
    aspiration_window: i32 = 64;
    /// A side with this many discs or fewer may be wiped out, which the evaluation cannot see.
    wipe_out_discs: u32 = 2;

    // Time use.

    /// No iteration starts after this percentage of a move's share.
    iteration_start: u32 = 65;
    /// What a change of best move adds to the share, in percent. It halves with each iteration.
    unsettled_bonus: u32 = 100;
    /// The moves' worth of time that is held back for the solve, in tenths.
    solve_reserve: u32 = 25;
}
