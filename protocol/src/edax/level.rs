//! What an Edax level means.

use outflank_player::Settings;

const DEFAULT_LEVEL: u32 = 21;
pub(super) const MAX_LEVEL: u32 = 60;

/// `settings` with their level taken as Edax takes it: a depth with no noise, 21 unless one is
/// given, which solves exactly from at least as many empty squares as it does there.
///
/// ```
/// use outflank_player::Settings;
/// use outflank_protocol::edax;
///
/// let settings = edax::with_levels(Settings::new().level(3));
/// assert_eq!((settings.depth, settings.level), (Some(3), None));
/// ```
pub fn with_levels(mut settings: Settings) -> Settings {
    settings.depth = settings.level.take().or(settings.depth).or(Some(DEFAULT_LEVEL));
    settings.exact_empties = Some(exact_empties);
    settings
}

/// The most empty squares that Edax 4.5.6 was seen to solve without pruning at each level.
fn exact_empties(level: u32) -> u32 {
    match level {
        ..=10 => 2 * level,
        11..=18 => 21,
        19..=24 => 24,
        25..=29 => 27,
        30..=36 => 30,
        37..MAX_LEVEL => level - 6,
        MAX_LEVEL.. => 64,
    }
}
