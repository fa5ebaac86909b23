//! Mirrored and handicap starts, Reversi and Annexation.

use outflank_engine::variant::{Game, Move, Variant};
use outflank_engine::{Position, Random};
use outflank_records::{Content, Format, Reader, variant};

use crate::{game, games, moves, outline};

fn transcripts(reader: Reader) -> Vec<String> {
    reader.map(|item| variant::write(&item.unwrap().content.game())).collect()
}

#[test]
fn a_first_move_of_the_mirrored_start_is_read_as_such_with_a_note() {
    for text in ["e3", "F4f3", "c5\nc4\nd3", "[Black \"Ada\"]\n1. d6 c4", "id,moves\n1,e3d3"] {
        let record = game(text);
        assert!(record.game.start() == Position::MIRRORED && record.read_as_mirrored, "{text}");
        for &format in &[Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn] {
            let copy = game(&format.write(&record));
            assert_eq!((&copy.game, Content::from(copy.clone()).note()), (&record.game, None));
        }
    }
}

#[test]
fn a_reply_on_its_own_line_is_not_taken_for_a_mirrored_game() {
    assert_eq!(moves(&game("f5\nd6\nc5\nf4\ne3")), "f5d6c5f4e3");
    assert_eq!(game("e3\nd3\nc4").game.moves().len(), 3);
    let faults = outline(Reader::from_text("f5\nf6\ne3\nd6"));
    assert!(faults.len() == 1 && faults[0].starts_with("line 3: move 3: e3 flips"), "{faults:?}");

    let mixed = games(Reader::from_text("f5d6c3d3\ne3d3c4f5\nf5f6e6f4"));
    assert!(mixed.iter().map(|record| record.read_as_mirrored).eq([false, true, false]));
}

#[test]
fn moves_with_no_start_of_their_own_are_played_from_the_given_one() {
    let [plain, mirrored] = [Position::START, Position::MIRRORED].map(|at| at.with_handicap(2));
    let text = format!("f5d6\n\ne3d3\n{};f5\n[Black \"Ada\"]\n1. f5 *", Position::START);
    let records = games(
        Reader::from_text(text)
            .with(outflank_engine::variant::Position::from(plain.unwrap()).into()),
    );
    let starts: Vec<_> = records.iter().map(|record| Some(record.game.start())).collect();
    assert_eq!(starts, [plain, mirrored, Some(Position::START), plain]);
}

#[test]
fn whole_games_of_each_variant_are_read_back() {
    let mut random = Random::new(1);
    for variant in [Variant::Reversi, Variant::Annexation].repeat(20) {
        let mut game = Game::new(variant.start());
        while let Some(square) = random.choose(game.position().after_forced_pass().moves()) {
            game.follow(Move::Place(square)).unwrap();
        }
        let text = variant::write(&game);
        let spaced: Vec<String> = game.moves().map(|turn| turn.to_string()).collect();
        let readers = [
            Reader::from_text(&text),
            Reader::from_text(format!("{} ;{}", variant, spaced.join("\n"))),
            Reader::from_text(spaced.join(" ").to_uppercase()).with(variant.start().into()),
        ];
        for mut reader in readers {
            assert!(reader.next().unwrap().unwrap().content.game() == game, "{text}");
            assert!(reader.next().is_none(), "{text}");
        }
    }
}

#[test]
fn variants_mix_with_othello_and_their_faults_are_placed() {
    let text = "reversi;\nannexation;e5f5\nf5d6c3\nReversi: f5f6e6";
    let expected = ["reversi;", "annexation;e5f5", "f5d6c3", "f5f6e6"];
    assert_eq!(transcripts(Reader::from_text(text)), expected);
    assert_eq!(
        outline(Reader::from_text("reversi;d4f5\nannexation;e5e11")),
        [
            "line 1: move 2: f5 is outside the centre, which is filled first (legal: e4 d5 e5)",
            "line 2: move 2: expected a move from a1 to j10, found \"e11\" (legal: f5 e6 f6)",
        ]
    );
    let content = Content::Variant(Game::new(Variant::Reversi.start()));
    assert!(Format::Ggf.write_content(&content).is_err() && content.into_record().is_err());
}
