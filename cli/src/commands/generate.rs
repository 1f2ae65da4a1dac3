//! `kubesmith generate`.

use anyhow::Result;
use kubesmith_codegen::text::markdown::sanitize_line;
use kubesmith_codegen::{Changes, Generated, Generator, Output, Source, Summary};

use crate::arguments::{Emit, Generate};
use crate::output::{Outcome, format_count, print};

pub fn run(arguments: &Generate) -> Result<Outcome> {
    let generated = create_generator(arguments)?.generate()?;
    if !arguments.check {
        let changes = generated.write_files(&arguments.out)?;
        print(&format_changes(arguments, &generated, &changes))?;
        print(&format_notes(generated.get_summary()))?;
    } else if let Some(report) = generated.find_drift(&arguments.out)? {
        print(&format!(
            "{report}\nThe generated files are out of date. Run this command without `--check`.\n"
        ))?;
        return Ok(Outcome::Failure);
    } else {
        print(&format_changes(arguments, &generated, &Changes::default()))?;
    }
    Ok(Outcome::Success)
}

fn create_generator(arguments: &Generate) -> Result<Generator> {
    let outputs = arguments.emit.iter().map(|emit| match emit {
        Emit::Rust => Output::Rust,
        Emit::Options => Output::Options,
        Emit::Terraform => Output::Terraform,
        Emit::Html => Output::Html,
    });
    let mut generator = Generator::new().outputs(outputs).kube(arguments.kube);
    for input in &arguments.inputs {
        generator = if input == "-" {
            let source = Source::from_reader("<stdin>", std::io::stdin())?;
            generator.add_text(source.name, source.text)
        } else {
            generator.add_path(input)
        };
    }
    Ok(generator)
}

/// Formats one line of counts, then one line per removed file.
fn format_changes(arguments: &Generate, generated: &Generated, changes: &Changes) -> String {
    let summary = generated.get_summary();
    let mut text = format!(
        "{} and {} in {} under {}: ",
        format_count(summary.kind_count, "kind"),
        format_count(summary.type_count, "type"),
        format_count(generated.get_files().len(), "file"),
        sanitize_line(&arguments.out.to_string_lossy())
    );
    text += &match (changes.written_files.len(), changes.removed_files.len()) {
        (0, 0) => "up to date".to_owned(),
        (written_count, removed_count) => {
            format!("{written_count} written, {removed_count} removed")
        }
    };
    if summary.skipped_object_count > 0 {
        let objects = format_count(summary.skipped_object_count, "object");
        text += &format!("; skipped {objects} of other kinds");
    }
    text.push('\n');
    text.extend(changes.removed_files.iter().map(|path| format!("removed: {path}\n")));
    text
}

fn format_notes(summary: &Summary) -> String {
    let sections = [
        ("The module needs:\n", &summary.dependencies),
        ("These schemas have no single Rust type, so they are `Json`:\n", &summary.untyped_schemas),
    ];
    let mut text = String::new();
    for (heading, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        text += heading;
        text.extend(lines.iter().map(|line| format!("  {}\n", sanitize_line(line))));
    }
    text
}
