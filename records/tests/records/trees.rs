//! Games with variations, comments, marks and scores.

use outflank_engine::{Game, Move, Position, Random};
use outflank_records::{Format, GameTree, Mark, Reader, transcript};

use crate::{BEFORE_PASS, after, moves, outline};

fn line(text: &str) -> Vec<Move> {
    transcript::parse(text).unwrap().moves().to_vec()
}

fn tree(text: &str) -> GameTree {
    Reader::from_text(text).next().unwrap().expect(text).into_tree().unwrap()
}

#[test]
fn sgf_and_pgn_say_the_same_in_their_known_forms() {
    let sgf = "C[Notes];B[f5](;W[f4]BM[1]V[4.00]C[Too {open}];B[e3])(;W[d6]TE[1];B[c3])(;W[f6]))\n";
    let pgn = "\n{ Notes } 1. f5 f4? { [%eval +4.00] Too {open&#125; } (1... d6! 2. c3)\n\
               (1... f6) 2. e3 *\n\n";
    let read = tree(&format!("(;GM[2]{sgf}"));
    assert_eq!(read.node(&line("f5f4")).unwrap().note.eval, Some(-4.0));
    assert_eq!(tree(&format!("[Event \"?\"]{pgn}")), read);
    for (format, ending) in
        [(Format::Sgf, sgf), (Format::Pgn, pgn), (Format::Ggf, "B[F5]W[F4/-4.00]B[E3];)\n")]
    {
        assert!(format.write_tree(&read).ends_with(ending), "{}", format.write_tree(&read));
    }
}

#[test]
fn other_spellings_are_read() {
    let pgn = tree("[Event \"?\"]\n1. f5 $4 {one\ntwo} ; three\nd6 ({or} 1... f6 (1... f4)) 1-0");
    let sgf = tree("(;GM[2]RE[B+R];C[one two three]BM[2]B[fe](;W[df])(;W[ff])(;W[fd]))");
    assert_eq!(pgn.node(&line("f5")).unwrap().comment, "one two three");
    assert_eq!(pgn.node(&line("f5f6")).unwrap().comment, "or");
    for tree in [pgn, sgf] {
        let first = tree.node(&line("f5")).unwrap();
        let replies: Vec<String> = first.replies().map(|(turn, _)| turn.to_string()).collect();
        assert_eq!((first.mark, replies.join(" ")), (Some(Mark::Blunder), "d6 f6 f4".into()));
    }
}

#[test]
fn a_bad_variation_is_cut_short_with_a_note_and_the_game_is_kept() {
    for text in [
        "(;GM[2];B[f5](;W[d6];B[c3])\n(;W[f6];B[a1];W[f4])(;W[f4]))",
        "[Event \"?\"] 1. f5 d6\n(1... f6 2. a1 {why} f4) (1... f4) 2. c3",
    ] {
        let note = "line 2: skipped: the rest of a variation: move 3: a1 flips no disc for Black";
        assert!(outline(Reader::from_text(text))[1].starts_with(note), "{text}");
        assert_eq!(tree(text), tree("(;GM[2];B[f5](;W[d6];B[c3])(;W[f6])(;W[f4]))"));
    }
}

#[test]
fn lines_are_added_promoted_and_removed() {
    let mut tree = tree("f5d6c3");
    assert!(tree.add(&[line("f5f6"), line("f5")].concat()).is_err());
    assert!(!tree.promote(&line("f5f6")));
    tree.add(&line("f5f6e6")).unwrap();
    assert_eq!(moves(&tree.main_line()), "f5d6c3");
    assert!(tree.promote(&line("f5f6")));
    assert_eq!(moves(&tree.main_line()), "f5f6e6");
    assert!(tree.remove(&line("f5f6")) && !tree.remove(&line("f5f6")) && !tree.remove(&[]));
    assert_eq!(moves(&tree.main_line()), "f5d6c3");
}

#[test]
fn random_trees_survive_sgf_and_pgn() {
    let comments = ["", "", "a ] \\ } (;GM[2]", "\"é\" [Black \"x\"] 1-0", "&#10; ) ; %"];
    let marks = [None, None, Some(Mark::Brilliant), Some(Mark::Interesting), Some(Mark::Dubious)];
    let mut random = Random::new(1);
    for start in [Position::START, after("f5"), after(BEFORE_PASS)].repeat(8) {
        let (mut original, mut game) = (GameTree::new(start), Game::from_position(start));
        for step in 1..120 {
            while step % 20 == 0 && random.choose(0..8).unwrap() > 0 {
                game.undo();
            }
            let board = game.position().board();
            let turn = random.choose(board.moves().into_iter()).map_or(Move::Pass, Move::from);
            if game.play(turn).is_ok() {
                let node = original.add(game.moves()).unwrap();
                node.comment = random.choose(comments.into_iter()).unwrap().into();
                node.mark = random.choose(marks.into_iter()).unwrap();
                node.note.eval = random.choose([None, Some(0.0), Some(-1.25)].into_iter()).unwrap();
            }
        }
        for format in [Format::Sgf, Format::Pgn] {
            let text = format.write_tree(&original);
            assert_eq!(outline(Reader::from_text(text.repeat(2))).len(), 2, "{text}");
            assert!(tree(&text).root() == original.root(), "{text}");
        }
    }
}
