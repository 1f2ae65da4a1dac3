#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| fuzz::scalars::check_input(text));
