//! A session of the api for as long as a WebSocket is open.
//!
//! The page sends a command's JSON, or `stop`. It gets that command's events, and then its outcome.

use std::thread;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use outflank_api::Session;
use outflank_engine::{Engine, Stop};
use outflank_player::{Player, Settings};
use serde::Deserialize;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::options::EngineOptions;
use crate::{book_file, exit};

/// The longest command. `web/host/server.js` knows it too, so as to refuse a longer one in words.
pub const MAX_COMMAND_BYTES: usize = 64 << 20;
/// As much as a main thread has, which is where the command line searches.
const STACK_BYTES: usize = 8 << 20;

/// How much of the machine a session's engine gets.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    /// Next to nothing, for commands that do not search.
    Small,
    /// One thread, for one of several games that are reviewed side by side.
    Single,
    /// All that the options allow.
    Full,
}

pub async fn open(
    Path(size): Path<Size>,
    State(options): State<EngineOptions>,
    request: WebSocketUpgrade,
) -> Response {
    let request = request.max_message_size(MAX_COMMAND_BYTES).max_frame_size(MAX_COMMAND_BYTES);
    request.on_upgrade(move |socket| relay(socket, size, options))
}

/// Passes messages between the page and the session's thread, until either has gone.
async fn relay(mut socket: WebSocket, size: Size, options: EngineOptions) {
    // The page awaits each outcome, so no more than one command is ever waiting.
    let (to_session, commands) = crossbeam_channel::bounded(1);
    let (to_page, mut messages) = unbounded_channel();
    let thread = thread::Builder::new().name("session".into()).stack_size(STACK_BYTES);
    if let Err(why) = thread.spawn(move || work(session(size, &options), commands, &to_page)) {
        return exit::warn(format_args!("cannot start a session: {why}"));
    }
    let mut stop = Stop::new();
    let on_closing = Stop::new();
    loop {
        let is_open = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) if text == "stop" => {
                    stop.raise();
                    true
                }
                Some(Ok(Message::Text(command))) => {
                    stop = on_closing.child();
                    to_session.try_send((command, stop.clone())).is_ok()
                }
                other => matches!(other, Some(Ok(_))),
            },
            message = messages.recv() => match message {
                Some(text) => socket.send(Message::text(text)).await.is_ok(),
                None => false,
            },
        };
        if !is_open {
            return on_closing.raise();
        }
    }
}

fn session(size: Size, options: &EngineOptions) -> anyhow::Result<Session> {
    let engine = Engine::new(match size {
        Size::Small => options.options().threads(1).hash_mb(1),
        Size::Single => options.options().threads(1),
        Size::Full => options.options(),
    })?;
    let settings = Settings::new().seed(options.seed());
    Ok(Session::new(Player::new(engine, settings, options.open_book(book_file::open)?)))
}

fn work(
    mut session: anyhow::Result<Session>,
    commands: crossbeam_channel::Receiver<(Utf8Bytes, Stop)>,
    to_page: &UnboundedSender<String>,
) {
    for (command, stop) in commands {
        // If the page has gone, the stop is raised.
        let mut send = |text: &str| _ = to_page.send(text.into());
        let reply = match &mut session {
            Ok(session) => {
                session.run_json(&command, &stop, &mut send).map_err(|it| it.to_string())
            }
            Err(why) => Err(format!("{why:#}")),
        };
        send(&outflank_api::outcome(reply));
    }
}
