//! The command line, and its help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Rust types from CRDs, and manifests from snake_case options. No command needs a cluster.
#[derive(Parser)]
#[command(name = "kubesmith", version)]
#[command(
    after_help = "Exit status: 0 for success, 1 for invalid input or drift, 2 if the command could not run."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write Rust types, option tables, Terraform modules or a site for CRDs and OpenAPI documents
    #[command(after_help = "Examples:
  kubesmith generate crds/ --out src/crds
  kubectl get crd -o yaml | kubesmith generate - --out src/crds --emit rust
  kubesmith generate crds/ --out src/crds --check")]
    Generate(Generate),
    /// Render options files as manifests
    #[command(after_help = "Examples:
  kubesmith render app.yaml | kubectl apply -f -
  kubesmith render app.yaml --crds crds/ -o json")]
    Render(Render),
    /// Convert manifests to an options file or to builder code
    #[command(after_help = "Examples:
  kubesmith convert manifests/ --to options > app.yaml
  kubesmith convert manifests/ --to terraform > app.tf
  kubesmith convert deployment.yaml --to rust > src/main.rs")]
    Convert(Convert),
    /// Validate manifests and options files, and report every problem
    #[command(after_help = "Examples:
  kubesmith validate . --skip-unknown-kinds
  kubesmith validate manifests/ --release 1.29 --exclude tests -o sarif
  helm template ./chart | kubesmith validate - --crds crds/ --strict -o json")]
    Validate(Validate),
    /// Describe a kind or one of its options, or search the options
    #[command(after_help = "Examples:
  kubesmith explain
  kubesmith explain statefulset.spec.template --release 1.29
  kubesmith explain deploy.spec.strategy --recursive
  kubesmith explain pod --search 'grace period'
  kubesmith explain --json-schema > kubesmith.schema.json")]
    Explain(Explain),
    /// Write a static site with the options of every kind
    #[command(after_help = "Examples:
  kubesmith docs --out site
  kubesmith docs --out site --crds crds/")]
    Docs(Docs),
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(kubesmith completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Generate {
    /// CRDs or OpenAPI documents: files, directories, or `-` for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The directory to write. Only files that kubesmith wrote are overwritten or removed
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Write nothing, list what is out of date, and fail if anything is
    #[arg(long)]
    pub check: bool,
    /// What to write
    #[arg(long, value_delimiter = ',', default_value = "rust,options")]
    pub emit: Vec<Emit>,
    /// Make each kind a kube resource, with k8s-openapi's ObjectMeta
    #[arg(long)]
    pub kube: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Emit {
    Rust,
    Options,
    Terraform,
    Html,
}

/// The arguments that select the schemas.
#[derive(Args)]
pub struct Schemas {
    /// Schemas of custom kinds: CRDs, OpenAPI documents, or a catalog of GROUP/KIND_VERSION.json
    /// files. A file, a directory, or `-`. May be repeated
    #[arg(long, value_name = "PATH")]
    pub crds: Vec<PathBuf>,
    /// Accept only what this release of Kubernetes supports, such as 1.29
    #[arg(long)]
    pub release: Option<String>,
    /// The configuration file [default: the nearest kubesmith.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub struct Render {
    /// Options files, directories, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A stream of YAML documents, or one JSON `List`
    #[arg(short, long, default_value = "yaml")]
    pub output: ManifestFormat,
    /// Fail on warnings too, such as a violation of the server's validation rules
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub schemas: Schemas,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ManifestFormat {
    Yaml,
    Json,
}

#[derive(Args)]
pub struct Convert {
    /// Manifests, directories, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// An options file, a Rust program that builds the objects, or Terraform module blocks
    #[arg(long)]
    pub to: Target,
    /// With `--to options`, the format of the file [default: yaml]
    #[arg(short, long)]
    pub output: Option<ManifestFormat>,
    /// With `--to terraform`, the prefix of each module's `source` [default: ./terraform]
    #[arg(long, value_name = "DIR")]
    pub modules: Option<String>,
    #[command(flatten)]
    pub schemas: Schemas,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    Options,
    Rust,
    Terraform,
}

#[derive(Args)]
pub struct Validate {
    /// Manifests, options files, directories, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The format of the report
    #[arg(short, long, default_value = "text")]
    pub output: ReportFormat,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Skip objects of a custom kind that has no schema, which are otherwise errors
    #[arg(long)]
    pub skip_unknown_kinds: bool,
    /// Skip objects of a kind, given as KIND, GROUP/KIND or API_VERSION/KIND. May be repeated
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub skip_kind: Vec<String>,
    /// In directories, skip the files that match a .gitignore pattern. May be repeated
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Succeed even if no object was checked
    #[arg(long)]
    pub allow_empty: bool,
    /// List every skipped file and object, and every value that depends on a variable or a patch
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub schemas: Schemas,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    /// Diagnostics with source lines
    Text,
    /// One JSON object
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, for test reports
    Junit,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Args)]
pub struct Explain {
    /// A kind, its plural or its short name, then options joined by dots. Without it, the kinds
    /// are listed
    pub path: Option<String>,
    /// Select a version, or one of two groups that have the kind
    #[arg(long, value_name = "GROUP/VERSION")]
    pub api_version: Option<String>,
    /// Show N levels of options under PATH [default: 1 as text, otherwise all]
    #[arg(long, value_name = "N", requires = "path")]
    pub depth: Option<usize>,
    /// Show all levels of options under PATH
    #[arg(long, requires = "path", conflicts_with = "depth")]
    pub recursive: bool,
    /// List the options whose name or description contains TEXT, under PATH or in all kinds
    #[arg(long, value_name = "TEXT", conflicts_with = "depth")]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub search: Option<String>,
    /// The output format
    #[arg(short, long, default_value = "text")]
    pub output: TableFormat,
    /// Print a JSON Schema of the options file, for completion in editors
    #[arg(long, conflicts_with_all = ["output", "depth", "recursive", "search"])]
    pub json_schema: bool,
    #[command(flatten)]
    pub schemas: Schemas,
}

#[derive(Args)]
pub struct Docs {
    /// The output directory. Only files that an earlier run wrote are replaced or removed
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// CRDs or OpenAPI documents whose kinds to add: a file, a directory, or `-`. May be repeated
    #[arg(long, value_name = "PATH")]
    pub crds: Vec<PathBuf>,
    /// The configuration file [default: the nearest kubesmith.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    Text,
    Markdown,
    Json,
}
