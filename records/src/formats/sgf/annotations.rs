//! SGF's comments, marks, scores and variations.

use super::read::parse_move;
use super::syntax::{Property, Token};
use crate::formats::annotator::{Annotations, Annotator};
use crate::record::play_as;
use crate::{Mark, ParseError, Record, tag, time};

const SETUP: [&str; 3] = ["AB", "AW", "AE"];

/// The key and value that stand for a mark.
pub(super) const fn spelling(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Good => ("TE", "1"),
        Mark::Brilliant => ("TE", "2"),
        Mark::Mistake => ("BM", "1"),
        Mark::Blunder => ("BM", "2"),
        Mark::Interesting => ("IT", ""),
        Mark::Dubious => ("DO", ""),
    }
}

/// Reads what `tokens` have besides `main_line`, if anything.
pub(super) fn read(
    tokens: &[Token],
    main_line: &Record,
    is_upside_down: bool,
) -> Option<Annotations> {
    let is_annotation = |token: &Token| match token {
        Token::Open(_) => true,
        Token::Property(property) => !is_of_the_record(&property.key),
        Token::Node | Token::Close => false,
    };
    if !tokens.iter().any(is_annotation) {
        return None;
    }
    let mut annotator = Annotator::new(main_line);
    let mut is_main_line = true;
    for node in tokens.chunk_by(|_, next| matches!(next, Token::Property(_))) {
        match node[0] {
            Token::Open(offset) => annotator.open(offset),
            Token::Close => {
                annotator.close();
                is_main_line = false;
            }
            Token::Node | Token::Property(_) => {}
        }
        // A node's move may come after what is said of it.
        let properties = || node.iter().filter_map(Token::property);
        if let Some(setup) = properties().find(|it| !is_main_line && SETUP.contains(&&*it.key)) {
            let why = format!("its {} changes the board, which only a move can do", setup.key);
            annotator.play(|_| Err(ParseError::new(why).at(setup.offset)));
        }
        properties().for_each(|property| play(&mut annotator, property, is_upside_down));
        properties().for_each(|property| annotate(&mut annotator, property));
    }
    Some(annotator.finish())
}

fn play(annotator: &mut Annotator, property: &Property, is_upside_down: bool) {
    let Some(color) = property.mover() else { return };
    annotator.play(|line| {
        let turn = parse_move(property.value.trim(), is_upside_down);
        let turn = turn.map_err(|why| ParseError::at_move(line, why));
        turn.and_then(|turn| play_as(line, color, turn)).map_err(|why| why.at(property.offset))
    });
}

fn annotate(annotator: &mut Annotator, property: &Property) {
    match (&*property.key, mark(property)) {
        ("C" | "GC", _) => annotator.comment(property.lines().trim().into()),
        ("V", _) => time::decimal(property.value).into_iter().for_each(|v| annotator.score(v)),
        (_, mark @ Some(_)) => annotator.annotate(|node| node.mark = mark),
        (key, None) if is_of_the_record(key) || property.value.trim().is_empty() => {}
        (key, None) => annotator.leave_out(key),
    }
}

/// Whether a [`Record`] holds the property, or it only describes the file.
fn is_of_the_record(key: &str) -> bool {
    const GAME: [&str; 7] = ["B", "W", "PL", "PB", "PW", "RE", "TM"];
    const FILE: [&str; 6] = ["FF", "GM", "SZ", "CA", "AP", "ST"];
    [&GAME[..], &FILE, &SETUP].iter().any(|keys| keys.contains(&key))
        || tag::SHARED.iter().any(|names| names.sgf == key)
}

fn mark(property: &Property) -> Option<Mark> {
    let is_double = property.value.trim() == "2";
    Mark::ALL.into_iter().find(|&mark| {
        let (key, value) = spelling(mark);
        key == property.key && (value.is_empty() || (value == "2") == is_double)
    })
}
