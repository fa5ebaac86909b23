//! Arithmetic on fixed arrays, written so that it vectorises.

use outflank_engine::tuning::WIDTH;

pub type Lanes = [f32; WIDTH];

/// Like `from_fn`, which is not always inlined and then not vectorised.
#[inline(always)]
pub fn each_lane<const N: usize>(mut value: impl FnMut(usize) -> f32) -> [f32; N] {
    let mut lanes = [0.0; N];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = value(lane);
    }
    lanes
}

#[inline(always)]
pub fn add_scaled<const N: usize>(target: &mut [f32; N], scale: f32, source: &[f32; N]) {
    *target = each_lane(|lane| target[lane] + scale * source[lane]);
}

/// Sums in eight columns, an order that the compiler may vectorise.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut columns = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        columns = each_lane(|column| columns[column] + a[column] * b[column]);
    }
    let columns = std::hint::black_box(columns);
    let half: [f32; 4] = each_lane(|column| columns[column] + columns[column + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}

/// Like `clamp`, without its checks: two instructions.
#[inline(always)]
pub fn within(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

/// The first half of the lanes of one, and the second half of the other.
#[inline(always)]
pub fn join(first: &Lanes, second: &Lanes) -> Lanes {
    let mut joined = *first;
    joined[WIDTH / 2..].copy_from_slice(&second[WIDTH / 2..]);
    joined
}
