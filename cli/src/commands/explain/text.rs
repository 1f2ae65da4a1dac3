//! Options as text for a terminal. Paths are too long for a column, so indentation shows depth.

use clap::builder::styling::Style;
use kubesmith_codegen::emit::reference::OptionEntry;
use kubesmith_codegen::text::markdown::sanitize_line;
use kubesmith_codegen::text::prose::reflow_description;

use super::select::Selection;
use crate::output::format_count;

const BOLD: Style = Style::new().bold();
const DESCRIPTION_INDENT: usize = 4;

/// Accumulates lines that are wrapped to the terminal's width.
pub struct TextWriter {
    pub text: String,
    width: usize,
}

impl TextWriter {
    pub fn new() -> Self {
        Self { text: String::new(), width: textwrap::termwidth().clamp(40, 120) }
    }

    /// Writes `line` at `indent`, and its continuation lines at `hanging_indent`.
    fn write_wrapped(&mut self, line: &str, indent: usize, hanging_indent: usize) {
        let [first, rest] =
            [indent, hanging_indent].map(|indent| " ".repeat(indent.min(self.width / 2)));
        let options =
            textwrap::Options::new(self.width).initial_indent(&first).subsequent_indent(&rest);
        // A path or a URL must stay in one piece to be copied.
        let options =
            options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.text += textwrap::fill(line, options).trim_end();
        self.text.push('\n');
    }

    fn write_paragraphs(&mut self, text: &str, indent: usize) {
        for line in text.lines() {
            let content = line.trim_start();
            let indent = indent + line.len() - content.len();
            self.write_wrapped(
                content,
                indent,
                indent + if content.starts_with("- ") { 2 } else { 0 },
            );
        }
    }

    fn write_signature(&mut self, name: &str, option: &OptionEntry<'_>, indent: usize) {
        let mut line = format!("{BOLD}{}{BOLD:#}  {}", sanitize_line(name), option.row.type_name);
        if option.row.required {
            line += ", required";
        }
        line.extend(
            option.format_default().map(|default| format!(", default {}", sanitize_line(&default))),
        );
        self.write_wrapped(&line, indent, indent + DESCRIPTION_INDENT);
    }

    /// Writes `name` and the option's type, then the digest of its description.
    pub fn write_option(&mut self, name: &str, option: &OptionEntry<'_>, indent: usize) {
        self.write_signature(name, option, indent);
        self.write_paragraphs(
            &format_properties(option, &option.get_digest()),
            indent + DESCRIPTION_INDENT,
        );
    }
}

/// Returns `description`, followed by the option's values, constraints, releases and reference.
fn format_properties(option: &OptionEntry<'_>, description: &str) -> String {
    let format_value =
        |value: &str| if value.is_empty() { "\"\"".to_owned() } else { sanitize_line(value) };
    let mut text = option.append_facts(description, sanitize_line, format_value);
    match option.row.reference_path.as_deref() {
        Some([]) => text += " Has the options of the object.",
        Some(path) => text += &format!(" Has the options of {}.", path.join(" . ")),
        None => {}
    }
    text.trim_start().to_owned()
}

/// Formats the full description of the selected option or kind, then the options under it.
pub fn format_selection(selection: &Selection<'_>, omitted_count: usize) -> String {
    let (mut writer, kind) = (TextWriter::new(), selection.kind);
    let (name, key) = (sanitize_line(&kind.kind.to_string()), sanitize_line(&kind.key));
    writer.text = format!("{BOLD}{name}{BOLD:#}, under `{key}`\n");
    let (description, properties, descendants) = match &selection.options[..] {
        [selected, descendants @ ..] if !selection.path.is_empty() => {
            writer.text.push('\n');
            writer.write_signature(&selected.row.name(), selected, 0);
            (selected.description, format_properties(selected, ""), descendants)
        }
        all => (kind.get_model().get_type_description(&kind.id), String::new(), all),
    };
    let mut paragraphs = vec![reflow_description(description), properties];
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    writer.write_paragraphs(&paragraphs.join("\n\n"), DESCRIPTION_INDENT);
    if !descendants.is_empty() {
        writer.text.push('\n');
    }
    for option in descendants {
        let path = &option.row.path;
        writer.write_option(path[path.len() - 1], option, 2 * (path.len() - selection.path.len()));
    }
    if omitted_count > 0 {
        let count = format_count(omitted_count, "nested option");
        writer.text.push('\n');
        writer.write_wrapped(
            &format!("{count} not shown. Use --depth N, --recursive or --search TEXT."),
            0,
            0,
        );
    }
    writer.text
}
