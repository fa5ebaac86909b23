//! Edax's console, flags and `-solve`. The expected texts were printed by Edax 4.5.6.

use std::io::Write;
use std::process::{Command, Stdio};

use outflank_engine::{Move, Position};

use crate::client::{Client, game, outflank, run};
use crate::{EARLY_PASS, MOVER_MUST_PASS, WIPE_OUT};

/// The first of the French federation's problems: g8 wins by 18, and h1 by 12.
const FFO_1: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
/// White must pass, and Black then takes all with g8.
const TWO_EMPTIES: &str = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXO-- O";
const HEADER: &str = " depth|score|       time   |  nodes (N)  |   N/s    | principal variation";
const RULE: &str = "------+-----+--------------+-------------+----------+---------------------";

/// The exit code, the output and the errors of `command`, given `input`.
fn finish(command: &mut Command, input: &str) -> (i32, String, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn edax(flags: &str, input: &str) -> (i32, String, String) {
    finish(outflank(&["edax"]).args(flags.split_whitespace()), input)
}

/// A row without its time, nodes and speed.
fn gist(row: &str) -> String {
    format!("{} {}", &row[..11], &row[53..55])
}

#[test]
fn the_board_is_drawn_as_edax_draws_it() {
    let expected = "

  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H
1 - - - - - - - - 1         0:00.000       1 |  |  |  |  |  |  |  |  | 1
2 - - - - - - - - 2    5 discs   4 moves   2 |  |  |  |  |  |  |  |  | 2
3 - - * . - . - - 3                        3 |  |  | 3|  |  |  |  |  | 3
4 - - - * * . - - 4  ply  4 (57 empties)   4 |  |  |  |()|##|  |  |  | 4
5 - - - O * * . - 5    White's turn (O)    5 |  |  |  |##|()| 1|  |  | 5
6 - - - O - - - - 6                        6 |  |  |  | 2|  |  |  |  | 6
7 - - - - - - - - 7    2 discs   4 moves   7 |  |  |  |  |  |  |  |  | 7
8 - - - - - - - - 8         0:00.000       8 |  |  |  |  |  |  |  |  | 8
  A B C D E F G H            WHITE            A  B  C  D  E  F  G  H

>";
    let output = edax("", "play f5d6 c3\n").1;
    assert!(output.ends_with(&format!(">{expected}")), "{output}");
}

#[test]
fn quiet_answers_are_edaxs_byte_for_byte() {
    let input =
        format!("setboard {TWO_EMPTIES}\nhint 1\ngo\ngo\ngo\nundo\nu\npass\nG8\nnew\nquit\ngo\n");
    let expected = ">\n>\n>\n\nEdax plays PS\n>\n\nEdax plays G8\n>\n*** Game Over ***\n>\n>\n>\
                    \n\nYou play PS\n>\n\nYou play G8\n>\n>";
    assert_eq!(edax("-q", &input), (0, expected.into(), String::new()));
}

#[test]
fn setboard_picks_the_dialect_and_a_script_gets_every_answer() {
    let lines = run(&[], format!("setboard {FFO_1}\nlevel 7\nhint 2\ngo\nquit\n"));
    let tables: Vec<&[String]> = lines.split(|line| line == HEADER).skip(1).collect();
    let rule = format!("{RULE}-");
    assert_eq!([&tables[0][0], &tables[0][3], &tables[1][2]], [&rule; 3]);
    assert_eq!([gist(&tables[0][1]), gist(&tables[0][2])], ["   14   +18 g8", "   14   +12 h1"]);
    assert_eq!((gist(&tables[1][1]), tables[1][1].len()), ("   14   +18 g8".into(), 79));
    assert_eq!(tables[1][4], "Edax plays G8");
}

#[test]
fn setboard_takes_a_board_as_scripts_write_it() {
    let rows: Vec<&str> = (0..8).map(|row| &FFO_1[8 * row..][..8]).collect();
    let boards = [
        FFO_1.replace(' ', ""),
        FFO_1.replace('X', "*").replace('-', "."),
        FFO_1.replace('X', "b").replace('O', "w"),
        rows.join("/") + " X",
        format!("{FFO_1}; G8:+18; H1:+12;"),
    ];
    let input = boards.each_ref().map(|board| format!("init\nsetboard {board}\ngo\n")).concat();
    let (_, output, errors) = edax("-q -l 7", &input);
    assert_eq!((output.matches("Edax plays G8").count(), errors.as_str()), (boards.len(), ""));
}

#[test]
fn a_level_solves_from_as_many_empties_as_in_edax() {
    let mut positions = vec![game(MOVER_MUST_PASS).positions()[30]];
    while let Some(position) = positions.last().filter(|it| !it.board().is_over()) {
        let first = position.board().moves().into_iter().next();
        positions.push(position.play(first.map_or(Move::Pass, Move::Place)).unwrap());
    }
    for (level, empties) in [("3", 6), ("7", 14), ("10", 20), ("11", 21)] {
        let position = positions.iter().rfind(|it| it.board().empties() == empties).unwrap();
        let lines = run(&["edax", "-q", "-l", level], format!("setboard {position}\nhint\n"));
        assert!(lines[2].starts_with(&format!("{empties:5}   ")), "{lines:?}");
    }
}

#[test]
fn in_a_mode_the_engine_answers_and_undo_takes_back_both_moves() {
    let mut client = Client::start(&["edax", "-q", "-l", "1", "-mode", "0"]);
    for lines in ["f5", "undo\nd3"] {
        client.send(lines);
        client.expect("You play");
        client.expect("Edax plays");
    }
    client.send("undo\nredo\nmode 2\nverbose 1");
    let output = client.finish().join("\n");
    assert!(output.contains("Game over") && output.ends_with("\n*** Game Over ***\n\n>"));
    assert!(output.lines().any(|row| row.starts_with('3') && row.get(55..57) == Some(" 1")));
}

#[test]
fn the_engine_does_not_move_unasked_while_a_command_waits() {
    let replayed = ">\n>\n\nYou play F5\n>\n\nYou play D6\n>\n\nYou play C3\n>";
    assert_eq!(edax("-q -l 1", "mode 0\nf5\nd6\nc3\nquit\n"), (0, replayed.into(), String::new()));
    let output = edax("-q -l 1", &("mode 2\nf5\nd6\ninit\n".repeat(200) + "mode 0\nf5\n")).1;
    assert_eq!(["You play", "Edax plays"].map(|it| output.matches(it).count()), [401, 1]);
}

#[test]
fn games_are_repeated_and_then_the_console_ends_by_itself() {
    let flags = "edax -l 1 -mode 2 -repeat 3 -auto-quit on";
    let lines = Client::start(&flags.split(' ').collect::<Vec<_>>()).await_exit();
    assert_eq!(lines.iter().filter(|line| *line == "*** Game Over ***").count(), 3);

    let input = format!("mode 1\nauto-start on\nauto-swap on\nplay {WIPE_OUT}\nf5\n");
    assert!(edax("-q -l 1", &input).1.contains("You play F5\n\n\nEdax plays"));
}

#[test]
fn threads_table_and_depth_are_taken_as_edax_takes_them() {
    let (_, output, errors) = edax("-q -l 1", "n 2\nh 20\nn 2\ndepth 3\nhint 1\n");
    assert!(output.starts_with(">\n>\n>\n>\n>\n    1 ") && errors.is_empty(), "{output}{errors}");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.obf"), FFO_1).unwrap();
    let mut solve = outflank(&["edax", "-solve", "a.obf", "-depth", "3"]);
    assert!(finish(solve.current_dir(&folder), "").1.contains("\n  1|    3 "));
}

#[test]
fn saving_a_loaded_game_leaves_the_others_and_any_other_save_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let others = "\n[Black \"Bo\"]\n\n1. d3 {sharp} c5 *\n";
    let club = format!("[Black \"Ada\"]\n\n1. f5 {{usual}} d6 (1... f6) *\n{others}");
    std::fs::write(folder.path().join("club.pgn"), &club).unwrap();
    let run = |input| finish(outflank(&["edax", "-q"]).current_dir(&folder), input).2;

    assert_eq!(run("load club.pgn\nc3\nsave club.pgn\nd3\nsave ./club.pgn\n"), "");
    let updated = read("club.pgn");
    let first = updated.strip_suffix(others).unwrap();
    assert!(["Ada", "usual", "f6", "c3 d3"].iter().all(|it| first.contains(it)), "{first}");

    assert!(run("load club.pgn\ninit\nsave club.pgn\n").contains("kept as club.pgn.old"));
    assert_eq!(read("club.pgn.old"), updated);
}

#[test]
fn a_bad_line_changes_nothing_and_says_why() {
    let start = edax("", &format!("play {EARLY_PASS}\n")).1;
    for (line, reason) in [
        ("a8", "Unknown command/Illegal move: \"a8\""),
        ("f3", "Illegal move"),
        ("setboard XO X", "not 64"),
        ("play pass a8", "play:"),
        ("level deep", "not a whole number"),
        ("mode 4", "the mode is"),
        ("book deviate 2 4", "not supported"),
        ("load no-such.ggf", "cannot load no-such.ggf"),
    ] {
        let (code, output, errors) = edax("", &format!("play {EARLY_PASS}\n{line}\n"));
        assert!(errors.starts_with("\nWARNING: ") && errors.contains(reason), "{line}: {errors}");
        assert_eq!((code, output.split('>').nth(2)), (0, start.split('>').nth(1)), "{line}");
    }
}

#[test]
fn stop_ends_a_search_that_would_never_end() {
    let mut client = Client::start(&["edax", "-q", "-l", "60"]);
    client.send("play f5d6c3\ngo\nhint 3\nstop");
    client.expect("Edax plays");
    assert_eq!(client.finish(), [">", ">", ">"]);
}

#[test]
fn the_book_plays_without_a_table_until_it_is_switched_off() {
    let mut command = outflank(&["edax", "-l", "2"]);
    let input = "f5\ngo\nundo\nbook off\ngo\n";
    let output = finish(command.env_remove("OUTFLANK_NO_BOOK"), input).1;
    let has_table =
        output.split('>').filter(|it| it.contains("Edax plays")).map(|it| it.contains(HEADER));
    assert_eq!(has_table.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_saved_game_is_loaded_and_the_start_up_file_is_read() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("edax.ini"),
        "# mine\r\nset verbose = 0\r\nauto-store on\r\n",
    )
    .unwrap();
    let input = format!("play {WIPE_OUT}\nsave my.ggf\ninit\nload my.ggf\ngo\n");
    let (_, output, errors) = finish(outflank(&["edax"]).current_dir(&folder), &input);
    assert_eq!(output, ">\n>\n>\n>\n>\n*** Game Over ***\n>");
    assert_eq!(errors, "outflank: -auto-store means nothing to Outflank, and is ignored\n");
    let saved = std::fs::read_to_string(folder.path().join("my.ggf")).unwrap();
    assert_eq!(outflank_records::ggf::parse(&saved).unwrap().game, game(WIPE_OUT));
}

#[test]
fn solve_prints_a_row_a_problem_and_checks_the_answers() {
    let folder = tempfile::tempdir().unwrap();
    let problems = format!("{FFO_1}; H1:+20; G8:+18;\nXO X;\n{TWO_EMPTIES};\n");
    std::fs::write(folder.path().join("p.obf"), problems).unwrap();
    let (code, output, errors) =
        finish(outflank(&["-solve", "p.obf", "-l", "60"]).current_dir(&folder), "");
    assert!(code == 1 && errors.contains("p.obf: line 2"), "{errors}");
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!(
        [lines[0], lines[1], lines[4]],
        [format!(" # |{HEADER}"), format!("---+{RULE}"), format!("---+{RULE}")]
    );
    assert_eq!([&lines[2][..15], &lines[3][..15]], ["  1|   14   +18", "  2|    2   -64"]);
    assert_eq!(&lines[2][57..59], "g8");
    assert!(lines[2][77..].starts_with(" Erroneous move: H1 expected, with score +20, error = +2"));
    assert_eq!(&lines[3][57..], "PS g8               ");
    assert!(
        lines[5].starts_with("p.obf: ") && lines[6].starts_with("2 positions; 1 erroneous move")
    );
}

#[cfg(unix)]
#[test]
fn solve_answers_each_line_of_an_open_pipe_and_marks_bounds() {
    let flags = "-solve /dev/stdin -level 20 -verbose 3 -n-tasks 1 -alpha -1 -beta 1";
    let mut client = Client::start(&flags.split(' ').collect::<Vec<_>>());
    client.send(&format!("{FFO_1};"));
    let expected = "
*** problem # 1 ***

  A B C D E F G H
1 - . * * * * * . 1
2 . O O O * * . O 2 * to move
3 . O O O * * O * 3
4 . O * O * O * * 4 *: discs = 27    moves =  8
5 O * * * O * * * 5 O: discs = 23    moves =  6
6 - - * O * O * * 6  empties = 14      ply = 47
7 - * * * O O O . 7
8 - O O O O O . - 8
  A B C D E F G H
";
    assert_eq!(client.until(RULE).join("\n"), format!("{expected}\n{HEADER}\n{RULE}"));
    assert!(client.until(RULE)[0].starts_with("   14  >+"));
    client.send(&format!("{TWO_EMPTIES};"));
    client.until(RULE);
    assert_eq!(gist(&client.until(RULE)[0]), "    2   -64 PS");
}

#[cfg(unix)]
#[test]
fn a_link_called_edax_prompts_before_it_is_spoken_to() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("lEdax-x64");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_outflank"), &link).unwrap();
    let mut command = Command::new(link);
    command.args("-q -n 1 -h 16 --level 1".split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let (mut child, mut prompt) = (command.spawn().unwrap(), [0]);
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut prompt).unwrap();
    assert_eq!(&prompt, b">");
    assert!(child.wait().unwrap().success());
}

#[test]
fn both_engines_flags_work_beside_a_protocol() {
    let note = "outflank: -eval-file means nothing to Outflank, and is ignored";
    let lines = run(&["-nboard", "-l", "2", "-eval-file", "x", "-n", "1"], "go\n");
    assert!(lines[0] == note && lines.last().unwrap().starts_with("=== "), "{lines:?}");
    let lines = run(&["-gtp", "-quiet", "-nobook", "-t", "1", "-level", "1"], "genmove b\n");
    assert!(Position::START.play(lines[0][2..].parse().unwrap()).is_ok());
    assert_eq!(run(&["-cassio", "-n-tasks", "2"], "ENGINE-PROTOCOL init\n"), ["ready."]);
}

#[test]
fn flags_that_cannot_be_honoured_are_refused() {
    for (flags, code, reason) in [
        ("-xboard", 2, "-xboard is not supported"),
        ("-frobnicate", 2, "frobnicate"),
        ("-l deep", 2, "deep"),
        ("-l", 2, "--level"),
        ("-o no-such.ini", 2, "cannot read no-such.ini"),
        ("-solve no-such.obf", 1, "cannot read no-such.obf"),
    ] {
        let (found, _, errors) = edax(flags, "");
        assert!(found == code && errors.contains(reason), "{flags}: {found} {errors}");
    }
}
