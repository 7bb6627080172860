#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sandtable::fuzzing::save(bytes));
