//! A position drawn in plain text.

use outflank_engine::Color;
use outflank_engine::variant::Position;

/// The board with its legal moves marked. One of Othello can be pasted back as input.
pub fn diagram(position: Position) -> String {
    let symbol = |square| match position.disc_at(square) {
        Some(Color::Black) => " X",
        Some(Color::White) => " O",
        None if position.moves().any(|legal| legal == square) => " .",
        None => " -",
    };
    let discs = |color| {
        let left = position.discs_left(color).map(|left| format!(", {left} left to play"));
        format!("{:2}{}", position.count(color), left.unwrap_or_default())
    };
    let side = position.side_to_move();
    let beside = |row| match row {
        1 => format!("   Black (X) {}", discs(Color::Black)),
        2 => format!("   White (O) {}", discs(Color::White)),
        3 => format!("   Empty     {:2}", position.empties()),
        5 if position.is_over() => "   The game is over".to_string(),
        5 => format!("   {side} to move"),
        _ => String::new(),
    };
    let (variant, size) = (position.variant(), position.variant().size());
    let width = size.to_string().len();
    let rows = (0..size).map(|row| {
        let cells: String = variant.row(row).map(|square| square.map_or("  ", symbol)).collect();
        format!("{:width$}{cells}{}", row + 1, beside(row))
    });
    let letters: String = ('a'..).take(size).flat_map(|letter| [' ', letter]).collect();
    rows.fold(format!("{:width$}{letters}\n", ""), |text, row| text + row.trim_end() + "\n")
}
