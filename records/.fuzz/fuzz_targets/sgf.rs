//! SGF.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::read(b"(;GM[2]", bytes));
