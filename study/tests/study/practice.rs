//! Quizzes and drills, a step at a time.

use outflank_engine::{Color, Position, Random, Stop};
use outflank_player::{Player, Scoresheet, Settings};
use outflank_records::Reader;
use outflank_study::practice::{Drill, Exercise, Progress, Quiz, Repertoire, Schedule, Summary};

use crate::engine;

/// Black has b3 +2, a3 0, c1 -2, b1 -4 and b2 -6.
const BOARD: &str = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X";

/// Gives each of `answers`, with `skip` for none, and returns all that is said.
fn go_through(exercise: &mut dyn Exercise, answers: &str) -> Vec<String> {
    let mut player = Player::new(engine(), Settings::new(), None);
    for answer in answers.split_whitespace() {
        exercise.answer(answer.parse().ok(), &mut player, &Stop::new()).unwrap();
    }
    exercise.take_remarks().iter().map(ToString::to_string).collect()
}

fn schedule(progress: &Progress) -> Schedule {
    Schedule { progress: progress.clone(), asks_all: false }
}

fn drill(side: Color, games: &str, progress: &Progress) -> Drill {
    let mut repertoire = Repertoire::new(side);
    for item in Reader::from_text(games) {
        repertoire
            .add_game(Scoresheet::from_item(item.unwrap(), Default::default()).unwrap())
            .unwrap();
    }
    Drill::new(repertoire, schedule(progress), &mut Random::new(1))
}

/// `progress` as it will stand after so many days.
fn aged(progress: &Progress, days: u64) -> Progress {
    let mut stored: serde_json::Value = serde_json::from_str(&progress.to_json()).unwrap();
    let cards = stored["cards"].as_object_mut().unwrap().values_mut();
    for answer in cards.flat_map(|answers| answers.as_array_mut().unwrap()) {
        answer[0] = (answer[0].as_u64().unwrap() - days * 86_400).into();
    }
    Progress::from_json(&stored.to_string()).unwrap()
}

#[test]
fn a_quiz_judges_by_the_stated_answers_or_else_by_a_search() {
    let text = format!("{BOARD}; A3:+8; B3:+2;\n\nf5a1\n\n{BOARD}\n{BOARD}\n");
    let mut quiz = Quiz::new(Reader::from_text(text), Schedule::default());
    let said = go_through(&mut quiz, "b3 b3 skip");
    assert_eq!(said[1], "Close: b3 wins too, but scores +2. The best move is a3 (+8).");
    assert!(said[2].starts_with("Position 2 is left out: "), "{said:?}");
    assert_eq!((&*said[4], &*said[6]), ("Right: b3 scores +2.", "The best move is b3 (+2)."));
    assert!(quiz.question().is_none());
    assert_eq!(quiz.summary(), Summary::Quiz { asked: 3, missed: vec![1, 4] });
}

#[test]
fn an_illegal_answer_changes_nothing() {
    let mut quiz = Quiz::new(Reader::from_text(BOARD), Schedule::default());
    let mut player = Player::new(engine(), Settings::new(), None);
    assert!(quiz.answer("h8".parse().ok(), &mut player, &Stop::new()).is_err());
    assert_eq!(quiz.question().unwrap().position().to_string(), BOARD);
    assert_eq!(quiz.summary(), Summary::Quiz { asked: 0, missed: Vec::new() });
}

#[test]
fn a_line_with_a_mistake_comes_again() {
    let mut drill = drill(Color::White, "f5d6c3d3c4", &Progress::default());
    let said = go_through(&mut drill, "f6 d3 d6 d3").join(" ");
    let line = |first| {
        format!("Lines to go: 1 of 1. Outflank plays f5. {first} Outflank plays c3. Right.")
    };
    let (wrong, right) = (line("No: the move is d6."), line("Right."));
    assert_eq!(said, format!("{wrong} That line will come again. {right} You know that line."));
    assert_eq!(drill.summary(), Summary::Drill { known: 1, lines: 1, mistakes: 1 });
}

#[test]
fn a_mirrored_move_is_right_and_the_line_goes_on_in_its_mirror() {
    let mut drill = drill(Color::Black, "f5d6c3\n\nc4e3f6\n", &Progress::default());
    let said = go_through(&mut drill, "d3 f6").join(" ");
    assert_eq!(said, "Lines to go: 1 of 1. Right. Outflank plays c5. Right. You know that line.");
}

#[test]
fn a_move_that_is_marked_as_a_mistake_is_not_drilled() {
    let game = "[Event \"Mine\"]\n1. f5 f6 2. e6 f4 3. g7? (3. e3) *\n";
    let mut drill = drill(Color::Black, game, &Progress::default());
    while drill.question().is_some_and(|game| game.plies() < 4) {
        let answer = if drill.question().unwrap().plies() == 0 { "f5" } else { "e6" };
        go_through(&mut drill, answer);
    }
    assert_eq!(go_through(&mut drill, "g7")[0], "No: the move is e3.");
}

#[test]
fn each_right_answer_in_time_lengthens_the_wait_and_a_wrong_one_ends_it() {
    let quiz = |progress: &Progress| Quiz::new(Reader::from_text(BOARD), schedule(progress));
    let (mut progress, mut waits) = (Progress::default(), Vec::new());
    for answer in ["b3", "b3", "b3", "b2", "b3"] {
        let mut today = quiz(&progress);
        go_through(&mut today, answer);
        let wait = (0..).find(|&days| quiz(&aged(today.progress(), days)).question().is_some());
        waits.extend(wait);
        progress = aged(today.progress(), wait.unwrap());
    }
    let [first, second, third, after_wrong, relearnt] = waits[..] else { panic!() };
    // FSRS-5 gives a first right answer a stability of 3.1 days.
    assert_eq!((first, after_wrong), (3, 0));
    assert!(
        second > 2 * first && third > 2 * second && (1..second).contains(&relearnt),
        "{waits:?}"
    );
}

#[test]
fn progress_survives_edits_to_the_repertoire() {
    let mut first = drill(Color::Black, "f5d6c3", &Progress::default());
    go_through(&mut first, "f5 c3");
    let lines = |games| drill(Color::Black, games, first.progress()).summary();
    let expected = |lines| Summary::Drill { known: 0, lines, mistakes: 0 };
    assert_eq!(lines("c4e3f6"), expected(0));
    assert_eq!(lines("f5f6e6\n\nf5d6c3"), expected(1));
    assert_eq!(lines("f5d6c5"), expected(1));
    assert_eq!(lines("f5d6c3d3c4"), expected(1));
}

#[test]
fn progress_of_version_1_opens_and_merges() {
    let text = include_str!("../data/progress-1.json");
    let mut progress = Progress::from_json(text).unwrap();
    assert!(drill(Color::Black, "f5", &progress).question().is_none());
    let tally = Quiz::tally(Reader::from_text(Position::START.to_string()).flatten(), &progress);
    assert_eq!((tally.due, tally.new), (1, 0));

    let mut other = drill(Color::White, "f5d6", &Progress::default());
    go_through(&mut other, "d6");
    progress.merge(other.progress());
    assert!(drill(Color::Black, "f5", &progress).question().is_none());
    assert!(drill(Color::White, "f5d6", &progress).question().is_none());
    let later = Progress::from_json(r#"{"version":2,"cards":[]}"#);
    assert!(later.unwrap_err().to_string().contains("later Outflank"));
}
