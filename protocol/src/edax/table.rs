//! Edax's table of search results. Scripts cut it up by column, so every width matters.

use std::time::Duration;

use outflank_engine::{Analysis, Color, Line, Move, Position, ScoreKind};

pub(super) const HEADER: &str =
    " depth|score|       time   |  nodes (N)  |   N/s    | principal variation";
/// The console's is one dash longer.
pub(super) const RULE: &str =
    "------+-----+--------------+-------------+----------+---------------------";
/// Edax marks a midgame search deeper than this as pruned, always with the same percentage.
const DEEPEST_UNMARKED: u32 = 10;
const MIDGAME_MARK: u8 = 73;

/// One line of the table.
pub(super) struct Row<'a> {
    depth: u32,
    kind: ScoreKind,
    /// `<` or `>` if the score is only a bound.
    pub bound: char,
    score: i32,
    time: Duration,
    nodes: u64,
    mover: Color,
    moves: &'a [Move],
}

impl<'a> Row<'a> {
    /// The best move of `analysis`, or the score alone if the game is over.
    pub fn best(position: Position, analysis: &'a Analysis) -> Self {
        let Analysis { kind, nodes, elapsed: time, .. } = *analysis;
        let is_midgame = kind == ScoreKind::Midgame;
        Self {
            depth: if is_midgame { analysis.depth } else { position.board().empties() },
            kind,
            bound: ' ',
            score: analysis.score.rounded(),
            time,
            nodes,
            mover: position.side_to_move(),
            moves: analysis.lines.first().map_or(&[], |line| &line.pv),
        }
    }

    /// Each move of `analysis`. They are searched together, so the first row has all the time and nodes.
    pub fn all(position: Position, analysis: &'a Analysis) -> impl Iterator<Item = Self> {
        let other = move |line: &'a Line| Self {
            score: line.score.rounded(),
            moves: &line.pv,
            time: Duration::ZERO,
            nodes: 0,
            ..Self::best(position, analysis)
        };
        [Self::best(position, analysis)].into_iter().chain(analysis.lines.iter().skip(1).map(other))
    }

    /// The row with its moves cut or padded to `room` characters, though never to less than one move.
    pub fn text(&self, room: usize) -> String {
        let Self { depth, bound, score, nodes, .. } = *self;
        let depth = match self.kind {
            ScoreKind::Selective { confidence, .. } => format!("{depth}@{confidence}%"),
            ScoreKind::Midgame if depth > DEEPEST_UNMARKED => format!("{depth}@{MIDGAME_MARK}%"),
            _ => format!("{depth} "),
        };
        let speed = speed(nodes, self.time).map(|speed| speed.to_string()).unwrap_or_default();
        let colors = [self.mover, !self.mover].into_iter().cycle();
        let moves = self.moves.iter().zip(colors).take(((room + 1) / 3).max(1));
        let moves: Vec<String> = moves.map(|(&turn, color)| name(turn, color)).collect();
        let (time, moves) = (time(self.time), moves.join(" "));
        format!("{depth:>6} {bound}{score:+03} {time:>15} {nodes:13} {speed:>10} {moves:room$}")
    }
}

/// Black's moves are in small letters and White's in capitals.
pub(super) fn name(turn: Move, color: Color) -> String {
    let name = if turn == Move::Pass { "ps".into() } else { turn.to_string() };
    if color == Color::Black { name } else { name.to_uppercase() }
}

/// `0:01.250`, or `1:02:03.000`.
pub(super) fn time(time: Duration) -> String {
    let (seconds, millis) = (time.as_secs(), time.subsec_millis());
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}.{millis:03}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}.{millis:03}"),
    }
}

/// Nodes a second, unless the time is too short to show.
pub(super) fn speed(nodes: u64, time: Duration) -> Option<u128> {
    (u128::from(nodes) * 1000).checked_div(time.as_millis())
}

#[cfg(test)]
mod tests {
    use outflank_engine::Score;

    use super::*;

    /// The expected rows were printed by Edax 4.5.6.
    #[test]
    fn rows_have_edaxs_columns() {
        let white_to_move = Position::START.play("f5".parse().unwrap()).unwrap();
        for (depth, millis, nodes, moves, expected) in [
            (
                4,
                0,
                591,
                "d6 c4",
                "    4   +05        0:00.000           591            D6 c4               ",
            ),
            (
                12,
                3,
                43197,
                "d6 c3 d3 c4 f4 f6 f3 e3",
                "12@73%  +05        0:00.003         43197   14399000 D6 c3 D3 c4 F4 f6 F3",
            ),
        ] {
            let mut line = Line::new(Move::Pass, Score::from_f64(4.6), ScoreKind::Midgame);
            line.pv = moves.split(' ').map(|square| square.parse().unwrap()).collect();
            let mut analysis = Analysis::from_lines(vec![line], depth).unwrap();
            (analysis.nodes, analysis.elapsed) = (nodes, Duration::from_millis(millis));
            assert_eq!(Row::best(white_to_move, &analysis).text(20), expected);
        }
    }
}
