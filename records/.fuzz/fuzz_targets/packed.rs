//! Zip, gzip and bzip2.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::read_packed(bytes));
