//! Lines from another program. A client's are read on their own thread, so that a stop is heard
//! during a search.

use std::io::{self, Read};
use std::str::FromStr;
use std::thread;

use crossbeam_channel::{Receiver, bounded};
use outflank_records::lines;
pub use outflank_records::lines::{Message, TOO_LONG};

use crate::Log;

/// How many lines may wait between the reader and the loop.
const LINES_IN_FLIGHT: usize = 8;

/// Reads `input` on a new thread. The channel closes at the end of input.
pub fn spawn_reader(
    input: impl Read + Send + 'static,
    log: Log,
) -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, receiver) = bounded(LINES_IN_FLIGHT);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut lines = lines::read(input).map(|line| line.inspect(|it| log.received(&it.text)));
        if lines.all(|line| sender.send(line).is_ok()) {
            log.note("end of input");
        }
    })?;
    Ok(receiver)
}

/// The first word of `text`, and the rest without blanks around it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The client's `text` as an error message shows it: short, quoted, and on one line.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}

/// The number in `word` if it `fits`, or else a message that it is not `kind`.
pub(crate) fn number<T: FromStr>(
    word: &str,
    kind: &str,
    fits: impl Fn(&T) -> bool,
) -> Result<T, String> {
    word.parse().ok().filter(fits).ok_or_else(|| format!("{} is not {kind}", quoted(word)))
}
