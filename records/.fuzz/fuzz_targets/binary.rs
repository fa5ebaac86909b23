//! WTHOR's and WZebra's files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::read_binary(bytes));
