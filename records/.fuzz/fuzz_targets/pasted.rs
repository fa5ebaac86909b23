//! Games and boards among other text.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::read_pasted(bytes));
