//! Starting a session from another language.

use std::hash::{BuildHasher, RandomState};

use outflank_book::Book;
use outflank_engine::{Engine, Options};
use outflank_player::{Player, Settings};
use serde::Deserialize;
use ts_rs::TS;

use crate::commands::{object, typed};
use crate::{Error, Session};

/// What a session's engine may use.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Setup {
    /// The threads to search on. The default is one for each core.
    pub threads: Option<usize>,
    /// The mebibytes that the transposition table and the best-first tree may grow to together.
    pub hash_mb: Option<usize>,
    /// Makes random choices repeatable.
    pub seed: Option<u64>,
}

impl Session {
    /// A session with the built-in book, for a [`Setup`] in JSON.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let Setup { threads, hash_mb, seed } = typed(object(json)?)?;
        let options = threads.into_iter().fold(Options::new(), Options::threads);
        let engine = Engine::new(hash_mb.into_iter().fold(options, Options::hash_mb));
        let settings =
            Settings::new().seed(seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        Ok(Self::new(Player::new(engine.map_err(Error::new)?, settings, Some(Book::built_in()))))
    }
}
