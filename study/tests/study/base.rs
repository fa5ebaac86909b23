//! A base in memory, against a search of the games as they are read.

use outflank_engine::{Color, Symmetry};
use outflank_records::Record;
use outflank_records::find::{Continuations, Query, Target};
use outflank_study::NameError;
use outflank_study::base::Base;

use crate::random_game;

#[test]
fn a_base_finds_what_a_plain_search_finds() {
    let records: Vec<Record> = (0..300).map(|seed| Record::new(random_game(seed, 99))).collect();
    let mut base = Base::default();
    records.iter().for_each(|record| base.add(record.clone()));
    for (record, number) in records.iter().zip(1..).take(20) {
        assert_eq!(base.game(number).unwrap().game, record.game);
        for position in record.game.positions() {
            let position = position.transformed(Symmetry::ALL[number as usize % 8]);
            let (target, mut plain) = (Target::new(position), Continuations::new(position));
            let reach = records.iter().zip(1..).filter(|(it, _)| target.find(&it.game).is_some());
            let numbers: Vec<u64> = reach.inspect(|it| plain.add(it.0)).map(|it| it.1).collect();
            let found = base.search(position, Query::new()).unwrap();
            assert!(numbers.contains(&number));
            assert_eq!((found.numbers, found.table.moves.others.moves()), (numbers, plain.moves()));
        }
    }
    assert!(base.game(0).is_none() && base.game(301).is_none());
}

#[test]
fn a_name_must_be_that_of_one_player() {
    let mut base = Base::default();
    for name in ["Ada Byron", "Cy Byron"] {
        let mut record = Record::new(random_game(1, 4));
        record.white.name = name.into();
        base.add(record);
    }
    let start = random_game(1, 0).position();
    let search = |name| base.search(start, Query::new().player(name, Some(Color::White)));
    assert_eq!(search("cy").unwrap().numbers, [2]);
    assert!(matches!(search("Byron"), Err(NameError::Ambiguous(_))));
    assert!(matches!(search("Bo"), Err(NameError::Unknown(_))));
}
