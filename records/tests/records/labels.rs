//! Names, scores and dates in the text around a game.

use std::io::{self, Read};
use std::sync::mpsc;

use outflank_engine::Position;
use outflank_records::{Ending, Reader, Record};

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
        "GAME\n\nAda Holt  (B)  47:17  (W)  Bo O’Neil",
        "GAME\nBlack: Ada Holt\nWhite: Bo O’Neil\nBlack disks: 47\nWhite disks: 17\nNotes: ",
        "Black player: Ada Holt, White player: Bo O’Neil\nGAME",
        "Black = Ada Holt  White = Bo O’Neil\nGAME",
        "黒：Ada Holt\n白：Bo O’Neil\nGAME",
        "https://example.org/?black=Ada%20Holt&white=Bo%20O%E2%80%99Neil&kifu=GAME",
    ] {
        assert_eq!(names(&game(&text.replace("GAME", WHOLE))), ["Ada Holt", "Bo O’Neil"], "{text}");
    }
    for text in
        ["Round 1 - Board 2\nGAME", "A fine game - see the end\nGAME", "At 14:50 today GAME"]
    {
        assert_eq!(names(&game(&text.replace("GAME", WHOLE))), ["", ""], "{text}");
    }
}

#[test]
fn each_game_gets_its_own_label() {
    for text in [
        "Ada - Bo\nf5d6\nCy - Di\nf5f6",
        "Ada - Bo\n\nf5d6\n\nCy - Di\n\nf5f6",
        "f5d6\nAda - Bo\nf5f6\nCy - Di",
        "My games\nf5d6\nBlack: Ada\nWhite: Bo\nf5f6\nBlack: Cy\nWhite: Di",
        "f5d6\nBlack: Ada\nWhite: Bo\n\nBlack: Cy\nWhite: Di\nf5f6",
    ] {
        let records = games(Reader::from_text(text));
        assert!(records.iter().map(names).eq([["Ada", "Bo"], ["Cy", "Di"]]), "{text}");
    }
    let unsure = games(Reader::from_text("f5d6\nAda - Bo\nf5f6"));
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
