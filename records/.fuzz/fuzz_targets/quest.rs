//! JSON: Othello Quest's, Egaroucid's and any other.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::read(b"{\"", bytes));
