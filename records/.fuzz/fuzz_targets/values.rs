//! The parsers that protocols and options call directly.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::parse_values(bytes));
