apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pipelines.apply.example.com}
spec:
  group: apply.example.com
  scope: Namespaced
  names: {kind: Pipeline, plural: pipelines}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                paused: {type: boolean}
                retries: {type: integer, default: 3}
                mode: {type: string, enum: [Fast, Safe], default: Safe}
                ratio: {type: number}
                timeout: {type: integer, nullable: true, default: 30}
                tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                variables: {type: object, additionalProperties: {type: string}}
                selector: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
                settings: {type: object, x-kubernetes-preserve-unknown-fields: true}
                memory:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                steps:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [stage, name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      stage: {type: string, default: build}
                      optional: {type: boolean}
                      arguments: {type: array, items: {type: string}}
                triggers:
                  type: array
                  items:
                    type: object
                    properties:
                      branch: {type: string}
                      enabled: {type: boolean, default: true}
                      priority: {type: integer}
            status:
              type: object
              properties:
                phase: {type: string}
                runCount: {type: integer}
                artifacts: {type: object, additionalProperties: {type: string}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bundles.apply.example.com}
spec:
  group: apply.example.com
  scope: Cluster
  names: {kind: Bundle, plural: bundles}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                description: {type: string}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                tolerations:
                  type: array
                  items:
                    type: object
                    properties:
                      effect: {type: string}
                      key: {type: string}
                      operator: {type: string}
                      tolerationSeconds: {type: integer, format: int64}
                      value: {type: string}
            status:
              type: object
              properties:
                ready: {type: boolean}
