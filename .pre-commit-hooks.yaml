- id: kubesmith-validate
  name: kubesmith validate
  description: Validates Kubernetes manifests with the installed kubesmith, without a cluster.
  # pre-commit's `rust` language cannot install from the root of a Cargo workspace.
  language: system
  entry: kubesmith validate .
  args: [--skip-unknown-kinds]
  # Patches, Helm charts and CRDs are recognized from the whole directory.
  pass_filenames: false
  files: (\.(ya?ml|json)|(^|/)kubesmith\.toml)$
