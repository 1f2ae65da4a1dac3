//! Patches, and the operations and helpers that controllers use with them.

mod amounts;
mod conditions;
mod edits;
mod merge;
mod owners;
mod patches;
mod pod_specs;
mod preview;
mod requests;
mod server;
mod server_preview;
mod strategic;
