//! Any file: encodings, transcripts, boards, diagrams, OBF and mixtures.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::read(b"", bytes));
