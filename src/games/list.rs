//! `games --list`.

use outflank_api::base::ListedGame;

/// Names come last: some scripts are wider than their count of letters, and would bend columns.
pub const HEADING: &str =
    "      #  date        next  result  opening                black – white, event\n";

pub fn row(game: ListedGame) -> String {
    let ListedGame { index, black, white, event, date, opening, result, next, .. } = game;
    let (date, opening) = (date.unwrap_or_default(), opening.unwrap_or_default());
    let next = next.map_or("-".to_string(), String::from);
    let result = result.map_or("-".to_string(), |margin| match margin.0 {
        0.0 => "draw".to_string(),
        margin @ 0.0.. => format!("B+{margin}"),
        margin => format!("W+{}", -margin),
    });
    let [black, white] = [&black, &white].map(|name| if name.is_empty() { "?" } else { name });
    let event = event.map(|event| format!(", {event}")).unwrap_or_default();
    let row = format!(
        "{index:7}  {date:10}  {next:4}  {result:6}  {opening:21}  {black} – {white}{event}"
    );
    row.replace(char::is_control, " ") + "\n"
}
