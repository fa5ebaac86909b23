//! The command loop and its dialects, and a GGS client.
//!
//! A request flows one way: text, a dialect, the player, the player's news, the dialect, text.
//! Dialects only parse and print. Input and the search each have a thread, and meet in the loop on
//! channels, so a stop is heard at once.
//!
//! ```
//! use outflank_engine::{Engine, Options};
//! use outflank_player::Settings;
//! use outflank_protocol::{Dialect, Session};
//!
//! let engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
//! let commands = "play black f5\ngenmove white\n";
//! let mut replies = Vec::new();
//! Session::new(engine, Settings::new().level(2))
//!     .serve(Dialect::Auto, commands.as_bytes(), &mut replies)?;
//!
//! let replies = String::from_utf8(replies)?;
//! assert!(["D6", "F4", "F6"].iter().any(|reply| replies.contains(reply)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cassio;
mod dialect;
pub mod edax;
pub mod ggs;
mod gtp;
pub mod input;
mod interpreter;
mod log;
mod nboard;
mod session;

pub use dialect::Dialect;
pub use log::Log;
pub use session::Session;

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");
