//! Quizzes and drills, a step at a time.

use outflank_engine::{Color, Random, Stop};
use outflank_player::{Player, Scoresheet, Settings};
use outflank_records::Reader;
use outflank_study::practice::{Drill, Exercise, Quiz, Repertoire, Summary};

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

#[test]
fn a_quiz_judges_by_the_stated_answers_or_else_by_a_search() {
    let text = format!("{BOARD}; A3:+8; B3:+2;\n\nf5a1\n\n{BOARD}\n{BOARD}\n");
    let mut quiz = Quiz::new(Reader::from_text(text));
    let said = go_through(&mut quiz, "b3 b3 skip");
    assert_eq!(said[1], "Close: b3 wins too, but scores +2. The best move is a3 (+8).");
    assert!(said[2].starts_with("Position 2 is left out: "), "{said:?}");
    assert_eq!((&*said[4], &*said[6]), ("Right: b3 scores +2.", "The best move is b3 (+2)."));
    assert!(quiz.question().is_none());
    assert_eq!(quiz.summary(), Summary::Quiz { asked: 3, missed: vec![1, 4] });
}

#[test]
fn an_illegal_answer_changes_nothing() {
    let mut quiz = Quiz::new(Reader::from_text(BOARD));
    let mut player = Player::new(engine(), Settings::new(), None);
    assert!(quiz.answer("h8".parse().ok(), &mut player, &Stop::new()).is_err());
    assert_eq!(quiz.question().unwrap().position().to_string(), BOARD);
    assert_eq!(quiz.summary(), Summary::Quiz { asked: 0, missed: Vec::new() });
}

#[test]
fn a_line_with_a_mistake_comes_again() {
    let game: Scoresheet = "f5d6c3d3c4".parse().unwrap();
    let mut repertoire = Repertoire::new(Color::White);
    repertoire.add_game(Scoresheet::from_tree(game.tree(), Default::default())).unwrap();
    let mut drill = Drill::new(repertoire, &mut Random::new(1));
    let said = go_through(&mut drill, "f6 d3 d6 d3").join(" ");
    let line = |first| {
        format!("Lines to go: 1 of 1. Outflank plays f5. {first} Outflank plays c3. Right.")
    };
    let (wrong, right) = (line("No: the move is d6."), line("Right."));
    assert_eq!(said, format!("{wrong} That line will come again. {right} You know that line."));
    assert_eq!(drill.summary(), Summary::Drill { known: 1, lines: 1, mistakes: 1 });
}
