//! The thresholds and weights of the search that are open to tuning, by name.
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

    /// Moves are sorted by the ranker.
    sorted_empties: u32 = 6;
    /// Results are kept in the thread's own cache.
    cached_empties: u32 = 6;
    /// Results go to the shared table. At most 17.
    shared_empties: u32 = 13;
    /// Children are looked up in the table before any is searched.
    transposition_cut_empties: u32 = 14;
    /// A selective solve may prune.
    selective_empties: u32 = 10;
    /// The sizer sorts the moves.
    sized_empties: u32 = 13;
    /// Moves are offered to other threads.
    split_empties: u32 = 13;
    /// An exact solve's root moves are searched in turn. Each is then work enough for every thread, and
    /// progress can be reported between them.
    serial_root_empties: u32 = 28;
    /// Moves are valued by a search, a ply deeper for each `lookahead_step` more empties.
    lookahead_empties: u32 = 21;
    lookahead_step: u32 = 2;
    /// The first move is chosen by a contest.
    contest_empties: u32 = 16;
    /// Moves are sorted for the proof in this many rungs before an exact solve too.
    thorough_empties: u32 = 17;
    thorough_rungs: u32 = 2;

    /// The cache's part for N empties has two to the power of N plus this many slots.
    cache_extra_bits: u32 = 3;
    /// Stable discs are counted if a side has this many discs more than a cut needs.
    stability_surplus: i32 = 11;
    /// The ranker alone sorts a node whose evaluation is this far below the bar for each empty square
    /// over `sized_empties`.
    hopeless_step: i32 = 96;
    /// Moves within this of the ranker's favourite are sized up. It widens by such steps too.
    sized_gap: i32 = 15;
    sized_gap_step: i32 = 8;
    /// So are others, until one is this far above the bar.
    safe_lead: i32 = 192;
    /// Moves no further below the bar than this are searched before the node is split, up to a limit.
    hopeful_margin: i32 = 256;
    most_hopeful: u32 = 3;

    // Move costs in a selective solve.

    /// What each point of the ranker's cost adds to a move's value negated.
    ranker_weight: i32 = 6;
    /// The ranker alone sorts a node whose evaluation is this far below the bar.
    selective_hopeless_margin: i32 = 384;

    // The contest for the first move of a large proof. A cost of 128 is a proof twice as large.

    /// At most this many moves take part.
    contenders: u32 = 4;
    /// A move drops out if it trails by this cost, divided by the number of the round.
    contender_gap: i32 = 128;
    /// The first round is held for a proof of this cost, and each further one for this much more.
    contested_cost: i32 = 1500;
    round_cost: i32 = 420;
    most_rounds: u32 = 5;
    /// In an outline, the moves within this of the ranker's favourite are sized up.
    outline_gap: i32 = 8;
    /// What each of the defender's moves but the dearest adds to a proof, in percent of its own.
    sibling_percent: i32 = 73;
    /// How far a move's cost stays with the sizer's own after an outline, in percent.
    own_cost_percent: i32 = 10;
    /// The extra cost of each disc by which an answer in an outline falls short of the bar.
    shortfall_cost: i32 = 18;
    /// The extra cost of each disc by which a contender falls short of `close_margin` over the bar.
    close_cost: i32 = 8;
    close_margin: i32 = 256;

    // The ladder up to an exact solve.

    /// Deepening stops this many plies short of the end.
    solve_gap: u32 = 11;
    /// With more empty squares than this, a proof takes hours.
    provable_empties: u32 = 36;
    /// A rung is climbed only if its margin, in hundredths of a standard deviation, is at most
    /// `rung_sigmas` for each empty square over `rung_empties`.
    rung_sigmas: i32 = 20;
    rung_empties: i32 = 10;
    /// A selective solve's probe is a ply, and this percentage of the empties over `selective_empties`.
    solve_probe_percent: u32 = 80;
    /// Its margin for a cut below the bar, in percent of that for one above.
    low_cut_percent: i32 = 105;
    /// It is made only if the evaluation is off the bar by this much of the margin, in percent.
    probe_gate_percent: i32 = 65;

    // The midgame search.

    /// ProbCut's margin in hundredths of a standard deviation.
    probcut_sigmas: i32 = 115;
    /// What each ten plies of depth add to it, and what a cut below the window adds.
    probcut_depth_sigmas: i32 = 25;
    probcut_low_sigmas: i32 = 40;
    /// How far margins follow the position's own doubt, in percent, and not a typical one.
    doubt_percent: i32 = 94;
    /// From this depth a search makes the probe, and not the evaluation alone.
    probed_depth: u32 = 6;
    /// Its depth is this percentage of the full depth, less `probe_discount` hundredths of a ply.
    probe_percent: u32 = 55;
    probe_discount: u32 = 170;
    /// Results go to the shared table from this depth. Below it, waiting for memory costs more.
    tabled_depth: u32 = 4;
    /// Moves are offered to other threads from this depth.
    split_depth: u32 = 8;
    /// A move is skipped if the policy's cost for it exceeds the least by more than this.
    policy_gap: i32 = 24;
    /// What the gap gains with each further ply, and with eight discs more of lead or of doubt.
    policy_depth_gap: i32 = 10;
    policy_lead_gap: i32 = 52;
    policy_doubt_gap: i32 = 36;
    /// What each point of the policy's cost adds to that of an evaluated move, which is otherwise
    /// its value negated.
    policy_weight: i32 = 2;
    /// The policy's favourite is searched at once if it is this far above the window. Each ply beyond
    /// two asks for more.
    eager_margin: i32 = 48;
    eager_depth_margin: i32 = 32;
    /// From this depth late moves lose `reduction_rate` hundredths of a ply for each disc that they
    /// trail the best-looking move by.
    reduction_depth: u32 = 4;
    reduction_rate: i32 = 45;
    /// A leaf whose opponent has this many discs or fewer is checked for a wipe-out.
    wipe_out_discs: u32 = 4;
    /// The root looks further for wipe-outs once it has this many times the nodes of its last look.
    watch_ratio: u32 = 1000;

    // The best-first search.

    /// The power in a claim, in hundredths. At 100 moves would count as independent.
    claim_power: i32 = 119;
    /// The error of an evaluation in percent of its doubt, and what every ten empty squares add to that.
    guess_error_percent: i32 = 86;
    early_error: i32 = 9;
    /// The error after a look ahead, in percent of the evaluation's.
    look_error_percent: i32 = 90;
    /// What a second good move takes off that error, and what a change of value adds, in percent.
    support_percent: i32 = 17;
    surprise_percent: i32 = 27;
    /// A look ahead skips the moves that trail the policy's favourite by more than this.
    look_gap: i32 = 38;
    /// A new node has one edge for the moves that trail by more than this.
    expand_gap: i32 = 68;
    /// What they are taken to lose for every ten points that they trail by, and the error in percent of a guess's.
    rest_slope: i32 = 106;
    rest_error_percent: i32 = 152;
    /// The say that the evaluation keeps after a look ahead, in percent.
    guess_percent: i32 = 16;
    /// What a leaf's mover gets for having the choice.
    leaf_tempo: i32 = 50;
    /// A leaf is solved with so few empty squares.
    solved_leaf_empties: u32 = 7;
    /// How far a leaf's stake is made independent of its chance, in percent.
    outsider_percent: i32 = 21;
    /// What is added to a leaf's stake for every ten empty squares, and if it is only a guess. 32 doubles it.
    early_bonus: i16 = 52;
    guess_bonus: i16 = -8;
    /// A thread goes back up when the stakes are this far below the highest, or a claim has moved this far.
    floor_gap: u8 = 14;
    most_drift: u16 = 62;
    /// A branch that was not kept is grown again to so many tenths of its size.
    regrowth: u64 = 30;
    /// What each round adds to the tree, in percent.
    round_percent: u64 = 20;
    /// The tree is left when its own odds on the score are this many to one.
    settled_odds: u32 = 100_000;
    /// It is used if the limits allow less than this percentage of a typical proof.
    proof_percent: u32 = 50;

    // Time use.

    /// No iteration starts after this percentage of a move's share.
    iteration_start: u32 = 70;
    /// Nor does a round of a best-first search after this one.
    round_start: u32 = 300;
    /// A move's time follows its rivalry to this power, in hundredths.
    need_power: u32 = 65;
    /// The least that a move with no rival gets, in percent of the share.
    easy_move: u32 = 8;
    /// What a change of best move adds to the share, in percent. It halves with each iteration.
    unsettled_bonus: u32 = 100;
}
