//! Lines from another program, which are answered one at a time and may be of any length.

use std::io::{self, BufRead, BufReader, Read};
use std::time::Instant;

/// The longest line accepted, without its ending.
pub const MAX_BYTES: usize = 1 << 20;
/// The refusal of a longer line.
pub const TOO_LONG: &str = "the line is longer than the limit of 1 MiB";
/// How much of a longer line is kept: enough for a GTP id, and to recognise it in a log.
const KEPT_BYTES: usize = 80;

/// A line as it came.
#[derive(Clone, Debug)]
pub struct Message {
    /// The text without blanks around it. Bytes that are not UTF-8 have become U+FFFD, so a
    /// player's name in Latin-1 does no harm, and a damaged move matches no square.
    pub text: String,
    /// Whether `text` is only the start of a line past the limit.
    pub too_long: bool,
    /// When it left the pipe, so that a clock starts or stops there and not in later work.
    pub arrived: Instant,
}

/// The lines of `input`, up to its first error. One past the limit comes as soon as it is, and the
/// rest of it is dropped.
pub fn read(input: impl Read) -> impl Iterator<Item = io::Result<Message>> {
    const MOST_BYTES: usize = MAX_BYTES + "\r\n".len();
    let (mut input, mut is_in_long_line) = (BufReader::new(input), false);
    let mut read = move || {
        if is_in_long_line {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let length = input.by_ref().take(MOST_BYTES as u64).read_until(b'\n', &mut bytes)?;
        is_in_long_line = bytes.pop_if(|byte| *byte == b'\n').is_none() && length == MOST_BYTES;
        bytes.pop_if(|byte| *byte == b'\r');
        let too_long = bytes.len() > MAX_BYTES;
        let kept = if too_long { &bytes[..KEPT_BYTES] } else { &bytes };
        let text = encoding_rs::UTF_8.decode_with_bom_removal(kept).0.trim().to_owned();
        Ok((length > 0).then(|| Message { text, too_long, arrived: Instant::now() }))
    };
    let mut has_failed = false;
    std::iter::from_fn(move || {
        (!has_failed).then(|| read().inspect_err(|_| has_failed = true).transpose())?
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(input: &[u8]) -> Vec<(String, bool)> {
        read(input).map(Result::unwrap).map(|line| (line.text, line.too_long)).collect()
    }

    #[test]
    fn an_endless_line_is_refused_without_waiting_for_its_end() {
        assert!(read(io::repeat(b'x')).next().unwrap().unwrap().too_long);
    }

    #[test]
    fn a_source_that_keeps_failing_ends_after_one_error() {
        struct Broken;
        impl Read for Broken {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::IsADirectory.into())
            }
        }
        let outcomes = read(b"go\n".chain(Broken)).take(3).map(|line| line.is_ok());
        assert_eq!(outcomes.collect::<Vec<_>>(), [true, false]);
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
                let input = format!("{}{ending}next\n", "x".repeat(MAX_BYTES + excess));
                let lines = lines(input.as_bytes());
                assert_eq!(lines[0].1, excess > 0, "{excess} over, {ending:?}");
                assert_eq!(lines[1..], [("next".to_owned(), false)]);
            }
        }
    }
}
