//! `convert`, and the other commands on what it writes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use assert_cmd::Command;

const FORMATS: [&str; 5] = ["transcript", "ggf", "sgf", "pgn", "obf"];
/// A game up to move 53, where Black's best is b3, for +2.
const ENDING: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7";

fn outflank(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.envs([("OUTFLANK_HASH", "8"), ("OUTFLANK_THREADS", "1")]).args(arguments);
    command
}

fn output(arguments: &[&str], input: &str) -> String {
    let run = outflank(arguments).write_stdin(input).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_game_goes_through_every_format_with_its_names() {
    let mut text = format!("black,white,winner,moves\n\"A]\"\"\nB\",Zoé,-1,{ENDING}");
    for format in ["pgn", "SGF", "ggf"] {
        text = output(&["convert", "-", "--to", format], &text);
    }
    assert!(text.starts_with("(;GM[Othello]PB[A&#93;\"&#10;B]PW[Zoé]RE[-64.000:r]"), "{text}");
    assert_eq!(output(&["convert", &text, "--to", "transcript"], ""), format!("{ENDING}\n"));
}

#[test]
fn other_commands_take_every_format_whatever_the_file_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("My Game.dat");
    let file = path.to_str().unwrap();
    for format in FORMATS {
        fs::write(&path, output(&["convert", ENDING, "--to", format], "")).unwrap();
        let solved = output(&["solve", file, "--json"], "");
        assert!(solved.contains(r#""move":"b3","score":2,"#), "{format}: {solved}");
        let played = output(&["gtp"], &format!("loadsgf {file}\ngenmove b\n"));
        assert_eq!(played, "= \n\n= B3\n\n", "{format}");
    }
}

#[test]
fn gtp_loads_a_game_up_to_a_move_and_keeps_it_after_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), "(;GM[2];B[fe];W[df];B[cc])").unwrap();
    let script = "loadsgf a.sgf 3\nloadsgf b.sgf\nundo\ngogui-rules_legal_moves\n";
    let run = outflank(&["gtp"]).current_dir(&folder).write_stdin(script).assert().success();
    let replies = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    assert!(replies.starts_with("= \n\n? cannot load file: "), "{replies}");
    assert!(replies.ends_with("= \n\n= F4 D6 F6\n\n"), "{replies}");
}

#[test]
fn a_bad_game_is_reported_and_the_rest_is_converted() {
    let folder = tempfile::tempdir().unwrap();
    let games = "[Event \"1\"]\n1. f5 a1\n\n[Event \"2\"]\n1. f5 d6\n";
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    let mut command = outflank(&["convert", "games.pgn", "d3", "--to", "transcript"]);
    command.current_dir(&folder).assert().code(1).stdout("f5d6\nd3\n").stderr(
        "outflank: games.pgn: line 2: move 2: a1 flips no disc for White (legal: f4 d6 f6)\n",
    );
    outflank(&["convert", "f5", "--to", "wtb"]).assert().code(2);
}

#[test]
fn comments_are_kept_where_they_can_be_and_else_their_loss_is_told_once() {
    let games = "[Event \"1\"]\n1. f5 {the usual} d6 (1... f6) *\n".repeat(2);
    assert!(output(&["convert", "-", "--to", "sgf"], &games).contains("C[the usual]"));
    let run = outflank(&["convert", "-", "--to", "transcript"]).write_stdin(games).assert();
    run.success().stdout("f5d6\nf5d6\n").stderr(
        "outflank: standard input: line 1: comments and variations are left out, here and below: \
         sgf and pgn keep them\n",
    );
}

#[test]
fn what_is_printed_is_read_back() {
    let board = output(&["convert", ENDING, "--to", "obf"], "");
    let printed = [
        output(&["solve", ENDING], ""),
        output(&["solve", ENDING, "--json"], ""),
        output(&["analyze", ENDING, "--explain"], ""),
        output(&["review", ENDING, "--depth", "1", "--json"], ""),
        output(&["games", ENDING, "--list", "--json"], ""),
    ];
    for text in printed {
        let mut command = outflank(&["convert", "-", "--to", "obf"]);
        command.write_stdin(text).assert().success().stdout(board.clone());
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.txt"), ENDING).unwrap();
    for color in ["NO_COLOR", "CLICOLOR_FORCE"] {
        let mut console = outflank(&["play"]);
        console.env("OUTFLANK_DATA", folder.path());
        console.env(color, "1").current_dir(&folder).write_stdin("load game.txt\nhint\nquit\n");
        let shown = console.assert().success().get_output().stdout.clone();
        let run = outflank(&["convert", "-", "--to", "obf"]).write_stdin(shown).assert().success();
        assert!(run.get_output().stdout.ends_with(board.as_bytes()), "{run}");
    }
}

#[test]
fn a_missing_file_is_no_game_even_if_it_is_named_after_one() {
    for path in ["f5d6c3.txt", "f5d6c3.gz", "f5d6c3*.txt", "games/f5d6c3"] {
        outflank(&["convert", path, "--to", "transcript"]).assert().code(1).stdout("");
    }
}

#[test]
fn every_command_that_reads_takes_the_side_and_the_symbols() {
    let folder = tempfile::tempdir().unwrap();
    let rows = "0 0 0 0 0 0 0 0\n".repeat(3);
    let board = format!("{rows}0 0 0 2 1 0 0 0\n0 0 0 1 1 1 0 0\n{rows}");
    fs::write(folder.path().join("b.txt"), board).unwrap();
    let after_f5 = "---------------------------OX------XXX-------------------------- O";
    let commands: [(&[&str], &str, &str); 8] = [
        (&["convert", "b.txt", "--to", "obf"], "", after_f5),
        (&["analyze", "b.txt", "--depth", "1", "--json"], "", after_f5),
        (&["games", "f5d6", "--position", "b.txt"], "", "d6"),
        (&["book", "show", "b.txt"], "", "d6"),
        (&["play"], "load b.txt\n", "White to move"),
        (&["gtp"], "loadsgf b.txt\ngogui-rules_legal_moves\n", "F4 D6 F6"),
        (&["edax"], "load b.txt\n", "White's turn"),
        (&["edax", "-solve", "b.txt", "-l", "1", "-vv"], "", "O to move"),
    ];
    for (arguments, script, expected) in commands {
        let said = |flags: &[&str]| {
            let mut command = outflank(arguments);
            let run =
                command.args(flags).current_dir(&folder).write_stdin(script).output().unwrap();
            String::from_utf8([run.stdout, run.stderr].concat()).unwrap()
        };
        assert!(said(&[]).contains("--symbols"), "{arguments:?}");
        assert!(said(&["--symbols", "0,1,2"]).contains("--side"), "{arguments:?}");
        let read = said(&["--symbols", "0,1,2", "--side", "white", "--encoding", "utf-8"]);
        assert!(read.contains(expected) && !read.contains("--s"), "{arguments:?}: {read}");
    }
    for flag in ["--side=red", "--symbols=0,1", "--encoding=none"] {
        outflank(&["convert", "f5", "--to", "obf", flag]).assert().code(2);
    }
}

#[test]
fn every_front_end_passes_on_the_readers_notes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.txt"), b"Club night\nBlack: Ren\xe9e\nf5d6c3\n").unwrap();
    let commands: [(&[&str], &str); 9] = [
        (&["convert", "g.txt", "--to", "pgn"], ""),
        (&["analyze", "g.txt", "--depth", "1"], ""),
        (&["review", "g.txt", "--depth", "1"], ""),
        (&["games", "g.txt"], ""),
        (&["play"], "load g.txt\n"),
        (&["play"], "games g.txt\n"),
        (&["gtp"], "loadsgf g.txt\n"),
        (&["edax"], "load g.txt\n"),
        (&["edax", "-solve", "g.txt", "-l", "1"], ""),
    ];
    for (arguments, script) in commands {
        let run = outflank(arguments).current_dir(&folder).write_stdin(script).output().unwrap();
        let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        let has_notes = said.contains("Club night") && said.contains("windows-1252");
        assert!(run.status.success() && has_notes, "{arguments:?} {script}: {said}");
    }
}

#[test]
fn folders_patterns_and_compressed_files_are_input_but_never_output() {
    /// `{"id":7,"moves":"f5","depth":1}` in gzip, with one stored block.
    const REQUEST: &[u8] = b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x01\x1f\0\xe0\xff\
        {\"id\":7,\"moves\":\"f5\",\"depth\":1}\x21\x1d\xa5\x6d\x1f\0\0\0";
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("base")).unwrap();
    fs::write(path("base/a.txt"), "f5d6\n").unwrap();
    fs::write(path("base/b.txt"), "f5a1\n").unwrap();
    fs::write(path("base/c.gz"), REQUEST).unwrap();
    let run = |arguments: &[&str]| outflank(arguments).current_dir(&folder).assert();
    let fault = "b.txt: line 1: move 2: a1 flips no disc for White (legal: f4 d6 f6)\n";
    run(&["convert", "base", "--to", "transcript"])
        .code(1)
        .stdout("f5d6\nf5\n")
        .stderr(format!("outflank: base: {fault}"));
    run(&["convert", "base/?.txt", "--to", "transcript"]).code(1).stdout("f5d6\n");
    let answer = run(&["analyze", "base/*.gz"]).success().get_output().stdout.clone();
    assert!(answer.starts_with(br#"{"id":7,"#));

    let output = fs::File::options().append(true).open(path("base/a.txt")).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["convert", "base", "--to", "pgn"]).current_dir(&folder).stdout(output);
    assert!(!command.output().unwrap().status.success());
    assert_eq!(fs::read_to_string(path("base/a.txt")).unwrap(), "f5d6\n");
}

#[test]
fn a_pipe_gets_each_game_before_it_sends_the_next() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["convert", "-", "--to", "transcript"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for game in ["(;GM[2];B[fe])", "[Event \"?\"]\n1. f5 *", r#"{"moves":[{"m":"f5"}]}"#] {
        writeln!(child.stdin.as_ref().unwrap(), "{game}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "f5");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_board_that_the_last_line_contradicts_is_not_written() {
    let board = outflank_engine::Position::START;
    for below in ["White to move", "Black 3, White 2"] {
        let mut command = outflank(&["convert", "-", "--to", "obf"]);
        command.write_stdin(format!("{board}\n{below}\n")).assert().code(1).stdout("");
    }
}

#[test]
fn a_game_is_turned_with_its_variations_and_a_board_with_its_answers() {
    let turned = |input: &str, how: &str, format: &str| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_outflank"));
        let output =
            command.args(["convert", "-", "--turn", how, "--to", format]).write_stdin(input);
        String::from_utf8(output.output().unwrap().stdout).unwrap()
    };
    for (how, moves) in [("180", "c4e3"), ("a1-h8", "e6f4"), ("A8-H1", "d3c5"), ("d3", "d3c5")] {
        assert_eq!(turned("f5d6", how, "transcript").trim(), moves);
    }
    for (how, moves) in
        [("90", "d6c4"), ("270", "e3f5"), ("left-right", "c5e6"), ("top-bottom", "f4d3")]
    {
        assert!(turned("f5d6", how, "transcript").trim().ends_with(moves), "{how}");
    }
    let game = "[Event \"A\"]\n1. c4 e3 {Usual} (1... c3) *\n";
    assert!(turned(game, "f5", "pgn").contains("1. f5 d6 { Usual } (1... f6) *"));
    let board = format!("-OX{} X; A1:+64;", "-".repeat(61));
    assert_eq!(turned(&board, "180", "obf").trim(), format!("{}XO- X; H8:+64;", "-".repeat(61)));
}
