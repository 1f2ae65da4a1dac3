variable "image" { default = "example.com/app:1" }
variable "revision" { default = 1 }

module "daemon_set" {
  source   = "./terraform/apps/v1/daemon_set"
  metadata = { name = "agent" }
  spec = {
    selector = { match_labels = { app = "agent" } }
    template = {
      metadata = { labels = { app = "agent" }, annotations = { "revision-${var.revision}" = "yes" } }
      spec     = { service_account_name = "agent-${var.revision}", containers = [{ name = "a", image = var.image }] }
    }
  }
}

resource "terraform_data" "image" {
  input = var.image
}

module "unknown_image" {
  source   = "./terraform/apps/v1/deployment"
  metadata = { name = "unknown-image" }
  spec = {
    selector = { match_labels = { app = "a" } }
    template = { metadata = { labels = { app = "a" } }, spec = { containers = [{ name = "a", image = terraform_data.image.output }] } }
  }
}

module "service" {
  source   = "./terraform/core/v1/service"
  metadata = { name = "agent" }
  spec     = { ports = [{ port = 80 + var.revision }] }

  wait            = { rollout = false, fields = { "spec.clusterIP" = "^10\\." } }
  timeouts        = { create = "1m", update = "1m" }
  computed_fields = ["spec.externalIPs"]
}

module "partial_requests" {
  source   = "./terraform/core/v1/pod"
  metadata = { name = "partial-requests" }
  spec = {
    containers = [{ name = "a", image = var.image, resources = { limits = { cpu = 1, memory = "1Gi" }, requests = { cpu = "100m" } } }]
  }
}

module "claim" {
  source   = "./terraform/core/v1/persistent_volume_claim"
  metadata = { name = "finalized", finalizers = ["example.com/revision-${var.revision}"] }
  spec = {
    access_modes = ["ReadWriteOnce"]
    resources    = { requests = { storage = "1Gi" } }
    # This is the default, so setting it later is not a change.
    volume_mode = var.revision == 1 ? null : "Filesystem"
  }
}

module "config_maps" {
  source    = "./terraform/core/v1/config_map"
  for_each  = { frozen = true, mutable = false }
  metadata  = { name = each.key }
  immutable = each.value
  data      = { revision = var.revision }
}
