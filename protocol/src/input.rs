//! Lines from the client, read on their own thread so that a stop is heard during a search.

use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Receiver, bounded};

use crate::Log;

/// The longest line accepted, without its ending.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
/// The refusal of a longer line.
pub(crate) const TOO_LONG: &str = "the line is longer than the limit of 1 MiB";
/// How much of a longer line is kept: enough for a GTP id, and to recognise it in the log.
const KEPT_BYTES: usize = 80;
/// How many lines may wait between the reader and the loop.
const LINES_IN_FLIGHT: usize = 8;

/// A line from the client.
pub(crate) struct Message {
    /// The text without blanks around it. Bytes that are not UTF-8 have become U+FFFD, so a
    /// player's name in Latin-1 does no harm, and a damaged move matches no square.
    pub text: String,
    /// Whether `text` is only the start of a line past the limit.
    pub too_long: bool,
    /// When a clock started by this line began to run.
    pub arrived: Instant,
}

/// Reads `input` on a new thread. The channel closes at the end of input.
pub(crate) fn spawn_reader(
    input: impl Read + Send + 'static,
    log: Log,
) -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, receiver) = bounded(LINES_IN_FLIGHT);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(line) = read_line(&mut input).transpose() {
            let failed = line.as_ref().inspect(|line| log.received(&line.text)).is_err();
            if sender.send(line).is_err() || failed {
                return;
            }
        }
        log.note("end of input");
    })?;
    Ok(receiver)
}

/// The next line, or `None` at the end of input. An endless line takes no more memory than a
/// line at the limit.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let mut bytes = Vec::new();
    let most = MAX_LINE_BYTES + "\r\n".len();
    if input.take(most as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let ended = bytes.pop_if(|byte| *byte == b'\n').is_some();
    bytes.pop_if(|byte| *byte == b'\r');
    let too_long = bytes.len() > MAX_LINE_BYTES;
    if too_long {
        bytes.truncate(KEPT_BYTES);
        if !ended {
            input.skip_until(b'\n')?;
        }
    }
    let text = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.trim().to_owned();
    Ok(Some(Message { text, too_long, arrived: Instant::now() }))
}

/// The first word of `text`, and the rest without blanks around it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The client's `text` as an error message shows it: short, quoted, and on one line.
pub(crate) fn quoted(text: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(mut input: &[u8]) -> Vec<(String, bool)> {
        std::iter::from_fn(|| read_line(&mut input).unwrap())
            .map(|line| (line.text, line.too_long))
            .collect()
    }

    #[test]
    fn endings_a_byte_order_mark_and_stray_bytes_are_tolerated() {
        let texts = lines(b"\xef\xbb\xbfgo\r\n\n Ren\xe9 \nlast").into_iter().map(|line| line.0);
        assert_eq!(texts.collect::<Vec<_>>(), ["go", "", "Ren\u{fffd}", "last"]);
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_survives() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let input = format!("{}{ending}next\n", "x".repeat(MAX_LINE_BYTES + excess));
                let lines = lines(input.as_bytes());
                assert_eq!(lines[0].1, excess > 0, "{excess} over, {ending:?}");
                assert_eq!(lines[1..], [("next".to_owned(), false)]);
            }
        }
    }
}
