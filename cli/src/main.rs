//! The `kubesmith` CLI.

mod arguments;
mod commands;
mod config;
mod input;
mod objects;
mod output;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use arguments::{Arguments, Command};
use output::Outcome;

fn main() -> ExitCode {
    match run(parse_arguments().command) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::FAILURE,
        Err(error) => {
            output::print_error(&error);
            ExitCode::from(2)
        }
    }
}

/// clap's errors quote arguments, and a shell may have expanded those from file names.
fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let escape =
            |argument: OsString| output::escape_line(&argument.to_string_lossy()).into_owned();
        Arguments::try_parse_from(std::env::args_os().map(escape)).err().unwrap_or(error).exit()
    })
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Generate(arguments) => commands::generate::run(&arguments),
        Command::Render(arguments) => commands::render::run(&arguments),
        Command::Convert(arguments) => commands::convert::run(&arguments),
        Command::Validate(arguments) => commands::validate::run(&arguments),
        Command::Docs(arguments) => commands::docs::run(&arguments),
        Command::Explain(arguments) => commands::explain::run(&arguments),
        Command::Completions { shell } => commands::completions::run(shell),
    }
}
