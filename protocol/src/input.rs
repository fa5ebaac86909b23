//! Lines from another program. A client's are read on their own thread, so that a stop is heard
//! during a search.

use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crossbeam_channel::{Receiver, bounded};
use outflank_records::lines;
pub use outflank_records::lines::{Message, TOO_LONG};

use crate::Log;

/// How many lines may wait between the reader and the loop.
const LINES_IN_FLIGHT: usize = 8;
/// What a pipe holds.
const PIPE_BYTES: usize = 1 << 16;

/// Reads `input` on a new thread. The channel closes at the end of input.
pub fn spawn_reader(
    input: impl Read + Send + 'static,
    log: Log,
) -> io::Result<Receiver<io::Result<Message>>> {
    spawn_lines(input, log, |line| line)
}

/// A line, and whether the start of another came in the same write.
pub(crate) type Followed = (Message, bool);

/// Like [`spawn_reader`], for a dialect that acts differently while commands are waiting.
pub(crate) fn spawn_lookahead_reader(
    input: impl Read + Send + 'static,
    log: Log,
) -> io::Result<Receiver<io::Result<Followed>>> {
    let has_more = Arc::new(AtomicBool::new(false));
    let input = BufReader::with_capacity(PIPE_BYTES, input);
    let input = LineAtATime { input, has_more: has_more.clone() };
    spawn_lines(input, log, move |line| (line, has_more.load(Ordering::Relaxed)))
}

fn spawn_lines<T: Send + 'static>(
    input: impl Read + Send + 'static,
    log: Log,
    wrap: impl Fn(Message) -> T + Send + 'static,
) -> io::Result<Receiver<io::Result<T>>> {
    let (sender, receiver) = bounded(LINES_IN_FLIGHT);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut lines = lines::read(input).map(|line| line.inspect(|it| log.received(&it.text)));
        if lines.all(|line| sender.send(line.map(&wrap)).is_ok()) {
            log.note("end of input");
        }
    })?;
    Ok(receiver)
}

/// Gives no more than one line to a read, and notes whether its buffer holds more.
struct LineAtATime<R> {
    input: BufReader<R>,
    has_more: Arc<AtomicBool>,
}

impl<R: Read> Read for LineAtATime<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut lines = self.input.fill_buf()?.split_inclusive(|&byte| byte == b'\n');
        let length = lines.next().unwrap_or_default().read(out)?;
        self.input.consume(length);
        self.has_more.store(!self.input.buffer().is_empty(), Ordering::Relaxed);
        Ok(length)
    }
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
