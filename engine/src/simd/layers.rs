//! The shapes of the network's layers, as the kernels compute on them.

/// Numbers in a row, called lanes: 64 bytes fill one cache line.
pub const WIDTH: usize = 64;
/// Units in a head's hidden layer.
pub const HIDDEN: usize = 8;

/// A hidden unit is shifted down by this before it is weighted, so that the total fits 32 bits.
pub const UNIT_SHIFT: i32 = 12;

/// One feature's contribution, or a sum of them.
pub type Row = [i8; WIDTH];

/// A weight for each lane, in the order of [`pooled_place`].
pub type LaneWeights = [i16; WIDTH];

/// Where a lane's weight is kept. x86 widens the low and the high eight of every sixteen bytes
/// separately, and putting the weights in that order is cheaper than putting the lanes back.
pub const fn pooled_place(lane: usize) -> usize {
    lane % 8 + lane / 16 * 8 + lane / 8 % 2 * (WIDTH / 2)
}

/// What a neighbourhood passes on of one lane: nothing below zero, and a parabola above.
#[inline(always)]
pub const fn activation(lane: i8) -> u16 {
    let rectified = if lane > 0 { lane as u16 } else { 0 };
    rectified * (rectified / 2 + 64)
}

/// The layers that turn the neighbourhoods into a value and its doubt, at one stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Head {
    /// Each unit's weights.
    pub hidden: [LaneWeights; HIDDEN],
    /// Each lane's direct weight in the value.
    pub linear: LaneWeights,
    /// What each unit starts from.
    pub hidden_bias: [i32; HIDDEN],
    /// Each unit's weight in the value, then in the doubt.
    pub outputs: [[i32; HIDDEN]; 2],
    /// What the value and the doubt start from.
    pub output_bias: [i32; 2],
    /// Added to the mover's value. A search ends on the leaves that flatter whoever moved last, and
    /// without this its score would swing by two discs between odd and even depths.
    pub tempo: i32,
}
