//! What training and tuning need of the engine's insides. None of it is stable.
//!
//! With this feature, every new engine reads `OUTFLANK_TUNE` (`name=value,...`) and
//! `OUTFLANK_WEIGHTS` (a file), so that a match can set two variants of one binary against each
//! other.

use std::sync::atomic::Ordering::Relaxed;

pub use crate::eval::{
    FEATURES, HEADS, HIDDEN, Head, MOBILITY, Network, REGION_SHAPES, STAGE, WIDTH, Weights,
    feature_rows, head_number, is_rectified, stored_rows,
};
pub use crate::midgame::error_terms;
pub use crate::tunables::tunable;
use crate::{Engine, EngineError, Options};

/// A disc, in the units of a search value.
pub const DISC: i32 = crate::score::DISC;

/// An engine that evaluates with `network`.
pub fn engine_with(options: Options, network: &'static Network) -> Result<Engine, EngineError> {
    Engine::with_network(options, network)
}

/// Applies the variables and returns the network to use. A mistake in them panics, because an
/// experiment that silently ran on the defaults would be worse.
pub(crate) fn apply_environment() -> &'static Network {
    static NETWORK: std::sync::OnceLock<&Network> = std::sync::OnceLock::new();
    NETWORK.get_or_init(|| {
        for setting in std::env::var("OUTFLANK_TUNE").unwrap_or_default().split_terminator(',') {
            let parsed = setting
                .split_once('=')
                .and_then(|(name, value)| Some((tunable(name)?, value.parse().ok()?)));
            let (tunable, value) =
                parsed.unwrap_or_else(|| panic!("OUTFLANK_TUNE: cannot set {setting:?}"));
            tunable.store(value, Relaxed);
        }
        let Ok(path) = std::env::var("OUTFLANK_WEIGHTS") else { return Network::embedded() };
        let weights = std::fs::read(&path).ok().and_then(|bytes| Weights::from_bytes(&bytes));
        let weights =
            weights.unwrap_or_else(|| panic!("OUTFLANK_WEIGHTS: {path} is not a weights file"));
        Box::leak(Box::new(Network::new(&weights)))
    })
}
