variable "is_changed" { default = false }

module "namespace" {
  source   = "./terraform/core/v1/namespace"
  metadata = { name = var.is_changed ? "renamed" : "protected" }
}

module "claim" {
  source   = "./terraform/core/v1/persistent_volume_claim"
  metadata = { name = "protected" }
  spec     = { access_modes = [var.is_changed ? "ReadWriteMany" : "ReadWriteOnce"], resources = { requests = { storage = "1Gi" } } }
}

module "stateful_set" {
  source   = "./terraform/apps/v1/stateful_set"
  metadata = { name = "protected" }
  spec = {
    service_name          = var.is_changed ? "changed" : "original"
    pod_management_policy = var.is_changed ? "Parallel" : null
    selector              = { match_labels = { app = "db" } }
    template              = { metadata = { labels = { app = "db" } }, spec = { containers = [{ name = "db", image = "db:1" }] } }
  }
}
