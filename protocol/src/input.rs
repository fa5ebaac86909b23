//! Lines from another program. A client's are read on their own thread, so that a stop is heard
//! during a search.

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

/// A line from a client, or from an engine that is driven.
pub(crate) struct Message {
    /// The text without blanks around it. Bytes that are not UTF-8 have become U+FFFD, so a
    /// player's name in Latin-1 does no harm, and a damaged move matches no square.
    pub text: String,
    /// Whether `text` is only the start of a line past the limit.
    pub too_long: bool,
    /// When it left the pipe, so that a clock starts or stops there and not in our own work.
    pub arrived: Instant,
}

/// Reads `input` on a new thread. The channel closes at the end of input.
pub(crate) fn spawn_reader(
    input: impl Read + Send + 'static,
    log: Log,
) -> io::Result<Receiver<io::Result<Message>>> {
    let (sender, receiver) = bounded(LINES_IN_FLIGHT);
    thread::Builder::new().name("input".into()).spawn(move || {
        for line in lines(input) {
            let failed = line.as_ref().inspect(|line| log.received(&line.text)).is_err();
            if sender.send(line).is_err() || failed {
                return;
            }
        }
        log.note("end of input");
    })?;
    Ok(receiver)
}

/// The lines of `input`. One past the limit comes as soon as it is, and the rest of it is dropped.
pub(crate) fn lines(input: impl Read) -> impl Iterator<Item = io::Result<Message>> {
    const MOST_BYTES: usize = MAX_LINE_BYTES + "\r\n".len();
    let (mut input, mut is_in_long_line) = (BufReader::new(input), false);
    let mut read = move || {
        if is_in_long_line {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let length = input.by_ref().take(MOST_BYTES as u64).read_until(b'\n', &mut bytes)?;
        is_in_long_line = bytes.pop_if(|byte| *byte == b'\n').is_none() && length == MOST_BYTES;
        bytes.pop_if(|byte| *byte == b'\r');
        let too_long = bytes.len() > MAX_LINE_BYTES;
        let kept = if too_long { &bytes[..KEPT_BYTES] } else { &bytes };
        let text = encoding_rs::UTF_8.decode_with_bom_removal(kept).0.trim().to_owned();
        Ok((length > 0).then(|| Message { text, too_long, arrived: Instant::now() }))
    };
    std::iter::from_fn(move || read().transpose())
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

    fn lines(input: &[u8]) -> Vec<(String, bool)> {
        super::lines(input).map(Result::unwrap).map(|line| (line.text, line.too_long)).collect()
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        assert!(super::lines(io::repeat(b'x')).next().unwrap().unwrap().too_long);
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
