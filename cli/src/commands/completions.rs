//! `kubesmith completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::output::{Outcome, print};

pub fn run(shell: Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "kubesmith", &mut script);
    print(&String::from_utf8(script)?)?;
    Ok(Outcome::Success)
}
