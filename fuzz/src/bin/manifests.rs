#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| fuzz::manifests::check_input(text));
