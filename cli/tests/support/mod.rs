//! Helpers of several test targets. Each declares this module `pub`, since it uses only a part.

#![allow(missing_docs, reason = "no other crate can use these items")]

pub mod agreement;
pub mod command;
pub mod configuration;
pub mod convert;
pub mod corpus;
pub mod generated_code;
pub mod install;
pub mod sweep;
