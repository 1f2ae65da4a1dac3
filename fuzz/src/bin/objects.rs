#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| fuzz::objects::check_input(text));
