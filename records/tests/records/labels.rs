//! Names, scores and dates in the text around a game.

use std::io::{self, Read};
use std::sync::mpsc;

use outflank_engine::Position;
use outflank_records::{Ending, Format, Reader, Record};

use crate::{WHOLE, WIPE_OUT, assert_faults, game, games, result};

fn names(record: &Record) -> [&str; 2] {
    [&record.black.name, &record.white.name]
}

#[test]
fn names_are_taken_where_they_are_plain() {
    for text in [
        "GAME Ada Holt 47-17 Bo O’Neil",
        "Ada Holt 47 - 17 Bo O’Neil GAME",
        "GAME Bo O’Neil 17-47 Ada Holt",
        "Ada Holt vs Bo O’Neil: GAME",
        "GAME (Ada Holt v. Bo O’Neil, 2024)",
        "Round 1: Ada Holt – Bo O’Neil\nGAME",
        "Ada Holt - Bo O’Neil 47-17\n\nGAME",
        "Bo O’Neil (White) vs Ada Holt (Black)\nGAME",
        "Ada Holt - Bo O’Neil: GAME",
        "Players: Ada Holt - Bo O’Neil\nGAME",
        "Bo O’Neil (White), Ada Holt (Black)\nGAME",
        "Black: Ada Holt, 47 discs\nWhite: Bo O’Neil, 17 discs\nGAME",
        "○Bo O’Neil vs ●Ada Holt\nGAME",
        "White: Bo O’Neil vs Black: Ada Holt\nGAME",
        "Game 2: Black: Ada Holt, White: Bo O’Neil\nGAME",
        "Cy vs Di\nBlack: Ada Holt\nWhite: Bo O’Neil\nGAME",
        "Ada Holt vs Bo O’Neil\nGAME\nScore: 47-17",
        "Ada Holt 1-0 Bo O’Neil\nGAME",
        "GAME\n\nAda Holt  (B)  47:17  (W)  Bo O’Neil",
        "GAME\nBlack: Ada Holt\nWhite: Bo O’Neil\nBlack disks: 47\nWhite disks: 17\nNotes: ",
        "Black player: Ada Holt, White player: Bo O’Neil\nGAME",
        "Black = Ada Holt  White = Bo O’Neil\nGAME",
        "黒：Ada Holt\n白：Bo O’Neil\nGAME",
        "https://example.org/?black=Ada%20Holt&white=Bo%20O%E2%80%99Neil&kifu=GAME",
    ] {
        assert_eq!(names(&game(&text.replace("GAME", WHOLE))), ["Ada Holt", "Bo O’Neil"], "{text}");
    }
}

#[test]
fn a_name_is_left_out_before_it_is_put_on_the_wrong_colour() {
    for text in [
        "Round 1 - Board 2\nGAME",
        "Spring Open - Final\nGAME",
        "Spring Open - Final 47-17\nGAME",
        "Tiger - Brightwell\nGAME",
        "A fine game - see the end\nGAME",
        "At 14:50 today GAME",
        "GAME\nThanks - Cy",
        "Bo - Ada 17-47\nGAME",
        "Bo vs Ada\nGAME\nScore: 17-47",
        "Ada 0-1 Bo\nGAME",
        "Bo vs Ada\nAda had Black\nGAME",
        "Bo vs Ada\nAda started\nGAME",
        "Bo vs Ada\nFirst player: Ada\nGAME",
        "Bo vs Ada\nColours reversed\nGAME",
        "Bo vs Ada\nWinner: Ada\nGAME",
        "Bo (B) vs Ada (B)\nGAME",
        "Next: Bo vs Ada\nGAME",
        "Ada vs Bo\nCy vs Di\nGAME",
        "Black: Ada\nWhite: Bo\nBlack: Cy\nWhite: Di\nGAME",
        "Black: 25 min, White: 25 min\nGAME",
        "Black: 1850\nWhite: 1720\nGAME",
        "Black: 04:31, White: 03:12\nGAME",
        "Opening play: Black: good, White: poor\nGAME",
        "Black: X, White: O\nGAME",
        "GAME\nWhite: resigns",
        r#"{"players":["Bo","Ada"],"first":"white","moves":"GAME"}"#,
    ] {
        assert_eq!(names(&game(&text.replace("GAME", WHOLE))), ["", ""], "{text}");
    }
    assert_eq!(names(&game("Ada vs Bo\nWhite: Ada\nf5d6")), ["", "Ada"]);
}

#[test]
fn numbers_that_are_no_score_give_no_result() {
    for text in [
        "Accuracy: Black 31%, White 28%",
        "Accuracy: Black 33, White 31",
        "Black 33%, White 31%",
        "Black 33, White 31",
        "Black 33, White 31 (minutes used)",
        "Time used: 33-31",
        "Yesterday: Ada 33-31 Bo",
        "Lost 40-24 yesterday",
        "Started 14:50",
        "14:50",
        "Black disks: 0\nWhite disks: 64",
        "Pages 30-34",
        "See 30-34 below",
    ] {
        assert_eq!(result(&game(&format!("{text}\nf5d6c3"))), None, "{text}");
    }
    assert_eq!(result(&game("black,white,moves\n33,31,f5d6c3")), None);
    for text in ["33-31", "Ada 33-31 Bo", "Result: B+2", "Black discs: 33\nWhite discs: 31"] {
        assert_eq!(
            result(&game(&format!("f5d6c3\n{text}"))),
            Some((2.0, Ending::Agreed)),
            "{text}"
        );
    }
}

#[test]
fn a_name_may_look_like_moves_and_a_field_may_be_empty() {
    let text = "f5d6c3\nRound: \nBlack: R2 D2\nWhite: C3 PO\nTournament: A1 Cup\nNotes: ";
    let [Ok(item)] = &Reader::from_text(text).collect::<Vec<_>>()[..] else { panic!("a note") };
    assert_eq!(names(&item.content.clone().into_record().unwrap()), ["R2 D2", "C3 PO"]);
}

#[test]
fn a_date_is_read_as_spreadsheets_and_people_spell_it() {
    for date in [
        "45367",
        "45367.75",
        "20240316",
        "2024/3/16",
        "2024年3月16日",
        "16.03.2024",
        "3/16/2024",
        "16 Mar 2024",
        "\"Sat March 16th, 2024 19:02\"",
    ] {
        let pgn = Format::Pgn.write(&game(&format!("日付,棋譜\n{date},f5d6")));
        assert!(pgn.contains("[Date \"2024.03.16\"]"), "{date}: {pgn}");
    }
    assert!(Format::Pgn.write(&game("Date: 01/02/2024\nf5")).contains("[Date \"01/02/2024\"]"));
}

#[test]
fn each_game_gets_its_own_label() {
    for text in [
        "Ada vs Bo\nf5d6\nCy vs Di\nf5f6",
        "Ada vs Bo\n\nf5d6\n\nCy vs Di\n\nf5f6",
        "f5d6\nAda vs Bo\nf5f6\nCy vs Di",
        "My games\nf5d6\nBlack: Ada\nWhite: Bo\nf5f6\nBlack: Cy\nWhite: Di",
        "f5d6\nBlack: Ada\nWhite: Bo\n\nBlack: Cy\nWhite: Di\nf5f6",
    ] {
        let records = games(Reader::from_text(text));
        assert!(records.iter().map(names).eq([["Ada", "Bo"], ["Cy", "Di"]]), "{text}");
    }
    let unsure = games(Reader::from_text("f5d6\nAda vs Bo\nf5f6"));
    assert!(unsure.iter().map(names).eq([["", ""]; 2]));
}

#[test]
fn tags_and_the_score_of_an_unfinished_game_are_kept() {
    let record = game("f5d6\nRound: 3\nTournament: Harbour Open\nYear: 2024\nScore: 40-24");
    let tags = ["Round", "Event", "DT"].map(|key| record.tag(key).unwrap());
    assert_eq!(tags, ["3", "Harbour Open", "2024"]);
    assert_eq!(result(&record), Some((16.0, Ending::Agreed)));
    for score in ["13-0", "64-0"] {
        assert_eq!(game(&format!("{WIPE_OUT} Ada {score} Bo")).black.name, "Ada");
    }
}

#[test]
fn a_label_that_contradicts_the_game_is_a_fault() {
    assert_faults([
        (format!("{WHOLE} Ada 40-24 Bo"), "Black 40, White 24, but the board has Black 47"),
        (format!("{WHOLE}\nBlack disks: 46\nWhite disks: 17"), "Black 46"),
        ("f5d6c3\nBlack to move".into(), "says Black to move, but it is White's turn"),
        ("f5d6c3\nBlack 4, White 3".into(), "the board has Black 5, White 2"),
    ]);
}

#[test]
fn comments_that_are_left_out_are_known() {
    let is_annotated = |text| Reader::from_text(text).flatten().all(|item| item.is_annotated());
    for text in ["f5 {the usual} d6", "f5d6\nNotes: too slow", "moves,comment\nf5d6,too slow"] {
        assert!(is_annotated(text), "{text}");
    }
    assert!(!is_annotated("f5d6 Heron\nNotes: "));
}

/// A pipe that gives one write at each read, and must not be read when it is empty.
struct Pipe(mpsc::Receiver<String>, io::Cursor<String>);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.position() == self.1.get_ref().len() as u64 {
            self.1 = io::Cursor::new(self.0.try_recv().expect("the reader would wait"));
        }
        self.1.read(buffer)
    }
}

#[test]
fn a_pipe_is_answered_at_once_and_a_late_side_is_a_fault() {
    let (writer, pipe) = mpsc::channel();
    let board = &Position::START.to_string()[..64];
    writer.send(format!("{WIPE_OUT}\r\n")).unwrap();
    let mut reader = Reader::new(Pipe(pipe, io::Cursor::default())).unwrap();
    assert!(reader.next().unwrap().unwrap().position().is_over());
    writer.send(format!("{board}\n")).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().position(), Position::START.into());
    for text in ["White to move\n", ""] {
        writer.send(text.into()).unwrap();
    }
    assert!(reader.next().unwrap().unwrap_err().to_string().contains("came after it was answered"));
}
