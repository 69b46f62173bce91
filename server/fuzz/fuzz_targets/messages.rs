#![no_main]

use shaderlens::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::deeply(fuzzing::messages, bytes));
