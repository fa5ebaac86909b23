//! Practice at the console: XOT, hidden scores, resigning, the quiz and the drill.

use std::fs;

use outflank_records::{Ending, ggf};
use tempfile::tempdir;

use crate::analysis_board::CLOSE_ENDING;
use crate::client::{Client, outflank};
use crate::console::{assert_says, console, console_in, transcripts};

#[test]
fn an_xot_game_is_resigned_and_saved_as_such() {
    let folder = tempdir().unwrap();
    let text = console_in(&folder, "new xot white\nresign\ngo\nsave a.ggf\nundo\ngo");
    assert_says(&text, &["The opening is", "White resigns", "The game is over", "Outflank plays"]);
    let record = ggf::parse(&fs::read_to_string(folder.path().join("a.ggf")).unwrap()).unwrap();
    let result = record.result.unwrap();
    assert_eq!((record.game.moves().len(), record.imposed_moves()), (9, 8));
    assert!(result.ending == Ending::Resigned && result.margin > 0.0);
}

#[test]
fn hidden_scores_stay_out_of_outflanks_moves() {
    let text = console("scores off\nf5\nscores on\ngo\n");
    let moves = text.lines().filter(|line| line.starts_with("Outflank plays"));
    assert_eq!(moves.map(|line| line.contains("depth")).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_quiz_judges_by_the_file_or_by_search_and_keeps_the_game() {
    let folder = tempdir().unwrap();
    let answered = format!("{CLOSE_ENDING}; B3:+2; B2:-6;\n");
    let file = format!("{answered}{answered}{CLOSE_ENDING};\n{answered}{answered}");
    fs::write(folder.path().join("p.obf"), file).unwrap();
    let script = "two\nf5\nquiz p.obf\nh8\nhint\nB3\nb2\nb3\nskip\nstop\nmoves\nquiz none.obf";
    let text = console_in(&folder, script);
    assert_says(
        &text,
        &[
            "Position 1: find the best move for Black",
            "Illegal move",
            "Type one move",
            "Right: b3 scores +2.",
            "No: b2 scores -6. The best move is b3 (+2).",
            "Right: b3 scores +2.",
            "You found 2 of 4. Missed: 2 4.",
            "Cannot load none.obf",
        ],
    );
    assert_eq!(transcripts(&text), ["f5"]);
    assert!(console_in(&folder, "quiz p.obf\nquit\nmoves").ends_with("You found 0 of 0."));
}

#[test]
fn a_drill_comes_back_to_the_line_that_went_wrong() {
    let folder = tempdir().unwrap();
    let file = "[Event \"Mine\"]\n1. f5 d6 (1... f6 2. e6) (1... f4 2. e3) 2. c3 *\n";
    fs::write(folder.path().join("mine.pgn"), file).unwrap();
    let mut command = outflank(&["play"]);
    command.current_dir(&folder);
    let mut client = Client::spawn(command);
    client.send("drill mine.pgn black");
    let mut asked = Vec::new();
    for round in 0..4 {
        client.expect("Lines to go");
        client.send("f5");
        let reply = client.expect("Outflank plays")[15..17].to_string();
        let known = [("d6", "c3"), ("f6", "e6"), ("f4", "e3")].into_iter().find(|it| it.0 == reply);
        client.send(if round == 0 { "skip" } else { known.unwrap().1 });
        asked.push(reply);
    }
    assert_eq!(client.expect("Lines known"), "Lines known: 3 of 3. Mistakes: 1.");
    assert!(asked[0] == asked[3] && !asked[1..3].contains(&asked[0]), "{asked:?}");
}

#[test]
fn a_drill_takes_its_lines_from_a_book_or_from_the_board() {
    let folder = tempdir().unwrap();
    let mut build = outflank(&["book", "build", "f5d6c3", "--out", "my.book", "--depth", "2"]);
    assert!(build.current_dir(&folder).output().unwrap().status.success());
    let script = "drill book\ndrill my.book\nskip\nstop\ntwo\nf5 f4\ndrill white\nd6\nf4";
    assert_says(
        &console_in(&folder, script),
        &[
            "There is no move of Black to drill.",
            "No: the move is ",
            "Lines known: 0 of ",
            "You play White.",
            "No: the move is f4.",
            "Lines known: 1 of 1. Mistakes: 1.",
        ],
    );
}

#[test]
fn a_drill_remembers_between_runs_and_two_consoles_lose_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.txt"), "f5d6c3").unwrap();
    let mut consoles = ["black", "white"].map(|side| {
        let mut command = outflank(&["play"]);
        command.current_dir(&folder).env("OUTFLANK_DATA", ".data");
        let mut client = Client::spawn(command);
        client.send(&format!("drill mine.txt {side}"));
        client.expect("Lines to go");
        client
    });
    consoles[0].send("d3\nf6");
    consoles[1].send("d6");
    for console in &mut consoles {
        assert_eq!(console.expect("Lines known"), "Lines known: 1 of 1. Mistakes: 0.");
    }
    let text =
        console_in(&folder, "drill mine.txt\ndrill mine.txt white\ndrill mine.txt all white");
    assert_says(&text, &["due in 3 days", "Nothing is due.", "Nothing is due.", "You play White"]);
}

#[test]
fn progress_that_cannot_be_read_is_left_alone() {
    let folder = tempdir().unwrap();
    let (file, later) = (folder.path().join(".data/progress.json"), r#"{"version":7}"#);
    fs::create_dir(folder.path().join(".data")).unwrap();
    fs::write(&file, later).unwrap();
    let text = console_in(&folder, "two\nf5\ndrill\nf5");
    assert_says(&text, &["needs a later Outflank", "Cannot keep your progress", "Lines known: 1"]);
    assert_eq!(fs::read_to_string(file).unwrap(), later);
}

#[test]
fn a_base_is_filtered_and_one_of_its_players_is_imitated() {
    let folder = tempdir().unwrap();
    let base = "(;GM[Othello]PB[Bo]PW[Ada Byron]RE[+2]B[f5]W[f4]B[e3]W[f2];)\n\
                (;GM[Othello]PB[Cy]PW[Rex (roe)]RE[-2]B[f5]W[d6];)\n";
    fs::write(folder.path().join("base.ggf"), base).unwrap();
    let script = "games base.ggf --player ada byron --against=bo --scores\ngames\n\
                  games --no-programs\ngames --all\ngames --player Biron\ngames --colour red\n\
                  opponent Byron\nc4\nd6\nturn f5\nmoves\nturn a1";
    let text = console_in(&folder, script);
    assert_says(
        &text,
        &[
            "Ada Byron against Bo, in 1 game: 0 won, 0 drawn, 1 lost.",
            "points   score",
            "To drop that: games --all",
            "all         1",
            "all         2",
            "did you mean Ada Byron?",
            "There is no option",
            "plays c5 for White, like Ada Byron",
            "plays c7 for White, like Ada Byron",
            "no turn of the board takes f5 to a1",
        ],
    );
    assert_eq!(transcripts(&text), ["f5f4e3f2"]);
}
