//! Any bytes as a book of Edax or Egaroucid. What is imported must be a sound book.
#![no_main]

use outflank_book::{Book, Imported};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let [foreign, own] = ["foreign", "own"].map(|name| folder.path().join(name));
    std::fs::write(&foreign, bytes).unwrap();
    if let Ok(imported) = Imported::read(&foreign) {
        let saved = imported.save(&own).unwrap();
        assert_eq!(Book::open(&own).unwrap().check().unwrap().positions, saved.positions);
    }
});
