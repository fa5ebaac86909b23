//! Adam (Kingma and Ba, 2015), for any set of weights that is all `f32`.

use bytemuck::{Pod, Zeroable};

use crate::model::head::MAX_WEIGHT;
use crate::model::lanes::within;

#[derive(Clone, Copy, Zeroable)]
pub struct Adam<T> {
    mean: T,
    square: T,
    steps: i32,
}

pub fn numbers<T: Pod>(weights: &mut T) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(weights))
}

impl<T: Pod> Adam<T> {
    /// Moves the `weights` against the `gradient`, and sets that back to zero.
    pub fn step(&mut self, weights: &mut T, gradient: &mut T, rate: f32) {
        self.steps += 1;
        let rate =
            rate * (1.0 - 0.995f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        let moments = numbers(&mut self.mean).iter_mut().zip(numbers(&mut self.square));
        let parameters = numbers(weights).iter_mut().zip(numbers(gradient));
        for ((weight, gradient), (mean, square)) in parameters.zip(moments) {
            let gradient = std::mem::take(gradient);
            // The small terms keep the averages of a dead unit out of the slow subnormal range.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.995 * *square + 0.005 * gradient * gradient + 1e-12;
            *weight = within(*weight - rate * *mean / square.sqrt(), -MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}
