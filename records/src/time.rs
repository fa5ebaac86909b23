//! Times and clocks as people write them.
//!
//! ```
//! use outflank_records::time;
//!
//! assert_eq!(time::parse("1:30")?, time::parse("90s")?);
//! let clock = time::parse_clock("5:00+500ms")?;
//! assert_eq!(time::write(clock.increment()), "0.5");
//! # Ok::<(), outflank_records::ParseError>(())
//! ```

use std::time::Duration;

use outflank_engine::TimeControl;

use crate::ParseError;
use crate::error::quoted;

/// Suffixes with their length in seconds. `ms` comes before the `s` that it ends with.
const UNITS: [(&str, f64); 5] =
    [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0)];

/// Ten years: short enough that sums of times and deadlines cannot overflow.
pub const MAX_SECONDS: f64 = 10.0 * 365.0 * 86_400.0;

/// Reads `0.5`, `500ms`, `10s`, `20m`, `2h`, `5:00` or `1:30:00`. A bare number is seconds.
pub fn parse(text: &str) -> Result<Duration, ParseError> {
    match seconds(&text.trim().to_ascii_lowercase()) {
        Some(seconds) if seconds <= MAX_SECONDS => {
            Ok(Duration::from_micros((seconds * 1e6).round() as u64))
        }
        Some(_) => Err(ParseError::new(format!("{} is over ten years", quoted(text)))),
        None => Err(ParseError::new(format!(
            "{} is not a time such as 0.5, 500ms, 10s, 5:00 or 1:30:00",
            quoted(text)
        ))),
    }
}

/// Reads a time with an optional `+increment`, such as `30:00` or `1:00+2`.
pub fn parse_clock(text: &str) -> Result<TimeControl, ParseError> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let (main, increment) = (parse(main)?, parse(increment)?);
    if main.is_zero() {
        return Err(ParseError::new("a clock must start with some time on it"));
    }
    Ok(TimeControl::sudden_death(main).with_increment(increment))
}

/// Writes `[[h:]m:]s`, with as many decimals as it takes to show whole milliseconds.
pub fn write(time: Duration) -> String {
    let (hours, minutes, seconds) =
        (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60);
    let whole = match (hours, minutes) {
        (0, 0) => format!("{seconds}"),
        (0, _) => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    };
    let fraction = format!(".{:03}", time.subsec_millis());
    whole + fraction.trim_end_matches('0').trim_end_matches('.')
}

fn seconds(text: &str) -> Option<f64> {
    let amount = |text: &str| decimal(text).filter(|amount| amount.is_sign_positive());
    if let Some((number, unit)) =
        UNITS.iter().find_map(|&(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))
    {
        return Some(amount(number)? * unit);
    }
    let mut fields = text.split(':');
    let total =
        fields.by_ref().take(3).try_fold(0.0, |sum, field| Some(sum * 60.0 + amount(field)?));
    total.filter(|_| fields.next().is_none())
}

/// A finite number, with a decimal point or the comma that NBoard writes in some locales.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
