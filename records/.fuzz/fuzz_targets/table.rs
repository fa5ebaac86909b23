//! CSV.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_records_fuzz::read(
    b"black,white,winner,date,moves\n",
    bytes
));
