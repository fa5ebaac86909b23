//! `help` and `help COMMAND`.

use outflank_protocol::input::quoted;
use outflank_records::{spelling, variant};

struct Topic {
    /// The commands that it covers.
    names: &'static [&'static str],
    usage: &'static str,
    summary: &'static str,
    details: &'static str,
}

const PLAYING: &[Topic] = &[
    Topic {
        names: &["move", "play"],
        usage: "f5",
        summary: "play a move, and Outflank answers; or several, as in f5 d6 c3",
        details: "Several moves are played for both sides in turn. If one is illegal, none is played.\n\
                  A move that differs from the game's next one starts a variation.",
    },
    Topic {
        names: &["rules"],
        usage: "rules",
        summary: "how the game is played",
        details: "It gives the rules of the game on the board.",
    },
    Topic {
        names: &["black", "white", "two"],
        usage: "black, white, two",
        summary: "play that colour from here on, or move for both sides",
        details: "With two, Outflank moves only when you type go. Use it to analyse, or to play a friend.",
    },
    Topic {
        names: &["go"],
        usage: "go",
        summary: "let Outflank make this move",
        details: "Unless two are playing, that swaps sides.",
    },
    Topic {
        names: &["new", "xot"],
        usage: "new [xot] [black|white|two]",
        summary: "start a new game",
        details: "With xot, it starts after eight random moves that leave the game about level.",
    },
    Topic {
        names: &["resign"],
        usage: "resign",
        summary: "give up the game",
        details: "The side to move loses, and a saved game says so. Type undo to play on.",
    },
    Topic {
        names: &["scores", "hide", "show"],
        usage: "scores off|on",
        summary: "hide Outflank's opinion of the game, or show it",
        details: "It then plays without showing scores or what it expects. You can still ask for a hint.",
    },
    Topic {
        names: &["level"],
        usage: "level N",
        summary: "Outflank's strength, from 0 (for a first game) to 60",
        details: "Levels 0 to 5 err as people do, by greed and by missing quiet moves.\n\
                  Hints and reviews stay at full strength.",
    },
    Topic {
        names: &["opponent"],
        usage: "opponent NAME|off",
        summary: "have Outflank open as a player in a base of games does",
        details: "It looks in the base that games last used. Or name one: opponent wthor/ --player NAME\n\
                  Where that player's games end, Outflank plays on at its level.",
    },
    Topic {
        names: &["time"],
        usage: "time T",
        summary: "the most that Outflank takes for a move, such as 5s",
        details: "A bare number is seconds.",
    },
    Topic {
        names: &["clock"],
        usage: "clock TIME",
        summary: "time for each side instead, such as 5:00 or 1:00+2",
        details: "A bare number is seconds, and +2 adds two seconds after each move.\n\
                  A fallen flag is announced, and the game goes on. To play without one: clock off",
    },
];

const ANALYSING: &[Topic] = &[
    Topic {
        names: &["hint", "stop", "analyze", "analyse"],
        usage: "hint [N|all] [LIMIT]",
        summary: "score the best moves (3), and draw them on the board",
        details: "A score is the final disc margin for the side to move, and 0 is a draw.\n\
                  A plain hint asks the book, and searches for at most 2 s. With a limit it always searches:\n  \
                  hint depth 20      look 20 moves ahead\n  \
                  hint all time 10s  score every move in ten seconds\n  \
                  hint forever       search until Ctrl-C, or in a script until the next line",
    },
    Topic {
        names: &["solve"],
        usage: "solve [N|all]",
        summary: "find the exact result with best play",
        details: "It takes seconds with 24 empty squares, and about twice as long for each further one.",
    },
    Topic {
        names: &["explain"],
        usage: "explain [f5]",
        summary: "say what a move does, or what the best one does",
        details: "It tells of corners, stable discs, mobility, frontier and parity.",
    },
    Topic {
        names: &["review"],
        usage: "review",
        summary: "find the mistakes in the game",
        details: "It goes over the whole line that the board is on, moves that can be redone included.",
    },
    Topic {
        names: &["games"],
        usage: "games [FILES] [OPTIONS]",
        summary: "what was played here in a base of games, and how it went",
        details: "Name the files or their folder once. After that, games alone asks about the position\n\
                  on the board. Until then it looks in the file that was last loaded.\n\
                  The options hold until you give others, or --all. A name needs no quotes:\n  \
                  --player NAME, --as black|white, --against NAME\n  \
                  --year 2019..2023, --event TEXT, --no-programs\n  \
                  --scores           put the engine's score beside each move",
    },
];

const MOVING_ABOUT: &[Topic] = &[
    Topic {
        names: &["undo", "redo", "back", "forward"],
        usage: "undo [N], redo [N]",
        summary: "take back your last N moves, or bring them back",
        details: "Outflank's answers go with them. With two, each side's move counts. No move is lost.\n\
                  N can be all.",
    },
    Topic {
        names: &["goto"],
        usage: "goto N",
        summary: "go to the position before move N",
        details: "Passes are not counted. You then have the side to move. N can be start or end.",
    },
    Topic {
        names: &["turn", "rotate", "reflect", "flip", "mirror"],
        usage: "turn [HOW]",
        summary: "turn or reflect the game, with its variations",
        details: "  turn f5            so that the first move is f5\n  \
                  turn 90            clockwise, as turn alone does; or 180, or 270\n  \
                  turn left-right    reflected; or top-bottom, a1-h8, a8-h1",
    },
    Topic {
        names: &["variations", "variation"],
        usage: "variations",
        summary: "list the game's variations",
        details: "To start one, go back and play a different move.",
    },
    Topic {
        names: &["enter", "leave"],
        usage: "enter N, leave",
        summary: "go into variation N, or back to where it branched off",
        details: "The numbers are those that variations shows. Inside one, redo follows it.",
    },
    Topic {
        names: &["delete"],
        usage: "delete [N]",
        summary: "delete variation N, or the one on the board",
        details: "The variations inside it go too.",
    },
    Topic {
        names: &["promote"],
        usage: "promote",
        summary: "make this variation the main line",
        details: "The old main line stays as a variation.",
    },
    Topic {
        names: &["comment"],
        usage: "comment [TEXT]",
        summary: "write a comment on the last move, or show it",
        details: "It replaces the old one, and comment - removes it. SGF and PGN files keep comments.",
    },
];

const PRACTISING: &[Topic] = &[
    Topic {
        names: &["quiz"],
        usage: "quiz FILE [all]",
        summary: "find the best move in each position of a file",
        details: "Make one from your own games with: outflank review my.ggf --puzzles my.obf\n\
                  Answer with a move, skip to be told, or stop. The game on the board is kept.\n\
                  It remembers your answers, and asks only what is new or due, unless you add all.",
    },
    Topic {
        names: &["drill"],
        usage: "drill [FILE|book] [black|white] [all]",
        summary: "play opening lines from memory",
        details: "The lines come from a file of games with their variations, from a book file, from the\n\
                  book in use, or with no name from the game on the board. A line that you get wrong\n\
                  comes back until you get it right. Answer with a move, skip to be told, or stop.\n\
                  It remembers your answers, and asks only what is new or due, unless you add all.",
    },
];

const GAMES: &[Topic] = &[
    Topic {
        names: &["save", "save!"],
        usage: "save FILE",
        summary: "write the game as .sgf, .pgn, .ggf or .txt",
        details: "SGF and PGN keep variations and comments. The others hold the line that the board is on.\n\
                  It takes save! to write to a file that this game was not saved in before. If the game\n\
                  came from there, the file's other games stay. Otherwise the old file is kept as FILE.old.",
    },
    Topic {
        names: &["recover"],
        usage: "recover [N]",
        summary: "list the games that you left unsaved, or bring one back",
        details: "A game with variations or comments is kept until you save it, or type recover delete N.\n\
                  Of the others, the last 20 are kept.",
    },
    Topic {
        names: &["load"],
        usage: "load FILE [N]",
        summary: "read a game or position, or the Nth in the file",
        details: "The format is told from the content.",
    },
    Topic {
        names: &["set"],
        usage: "set TEXT",
        summary: "set up moves such as f5d6c3, an opening such as Tiger, or a board",
        details: "It replaces the game. A whole game pasted on one line will do too.",
    },
    Topic {
        names: &["board", "moves"],
        usage: "board, moves",
        summary: "show the position, or the moves that led to it",
        details: "An empty line shows the board too.",
    },
    Topic {
        names: &["help", "quit", "exit"],
        usage: "help [COMMAND], quit",
        summary: "say more about a command, or leave",
        details: "Ctrl-D leaves too.",
    },
];

const CHAPTERS: [(&str, &[Topic]); 5] = [
    ("Playing", PLAYING),
    ("Analysing", ANALYSING),
    ("Moving about", MOVING_ABOUT),
    ("Practising", PRACTISING),
    ("Games", GAMES),
];

const USAGE_WIDTH: usize = 20;

/// All that there is on one command, or with none the list of them.
pub(super) fn text(command: &str) -> String {
    match topic(if variant::parse_move(command).is_ok() { "move" } else { command }) {
        Some(Topic { usage, summary, details, .. }) => format!("{usage}: {summary}.\n{details}"),
        None if command.is_empty() => list(),
        None => format!("There is no command {}. Type help for the list.", quoted(command)),
    }
}

pub(super) fn knows(command: &str) -> bool {
    topic(command).is_some()
}

/// The command that `word` may be meant as.
pub(super) fn nearest(word: &str) -> Option<&'static str> {
    let names = topics().flat_map(|topic| topic.names).copied();
    let nearest = spelling::nearest(word, names, |name| vec![name.to_lowercase()]);
    // Two letters are more likely a square.
    nearest.first().copied().filter(|_| word.len() > 2)
}

/// The reply to a command with the wrong arguments.
pub(super) fn usage(command: &str) -> String {
    let usage = topic(command).map_or(command, |topic| topic.usage);
    format!("Type it as: {usage}. For more: help {command}")
}

fn topic(command: &str) -> Option<&'static Topic> {
    topics().find(|topic| topic.names.iter().any(|name| name.eq_ignore_ascii_case(command)))
}

fn topics() -> impl Iterator<Item = &'static Topic> {
    CHAPTERS.into_iter().flat_map(|(_, topics)| topics)
}

fn list() -> String {
    let mut lines = Vec::new();
    for (title, topics) in CHAPTERS {
        lines.push(title.to_string());
        for &Topic { mut usage, summary, .. } in topics {
            if usage.len() > USAGE_WIDTH {
                lines.push(format!("  {}", std::mem::take(&mut usage)));
            }
            lines.push(format!("  {usage:USAGE_WIDTH$}  {summary}"));
        }
    }
    lines.join("\n") + "\nCtrl-C ends a search, and Outflank uses the best that it has found."
}
