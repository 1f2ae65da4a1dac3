apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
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
            properties:
              # `small.range` and `large.range` differ only in a bound.
              small:
                type: object
                properties:
                  range:
                    type: object
                    properties:
                      size: {type: integer, maximum: 10}
              large:
                type: object
                properties:
                  range:
                    type: object
                    properties:
                      size: {type: integer, maximum: 1000}
              zone: {type: string, pattern: '^[a-z]+-\d$'}
              address: {type: string, format: ipv4}
              # Both are copies of the built-in LabelSelector, and only one has constraints.
              selector:
                type: object
                properties:
                  matchLabels:
                    type: object
                    additionalProperties: {type: string}
                  matchExpressions:
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string}
                        values: {type: array, items: {type: string}}
              namespaceSelector:
                type: object
                properties:
                  matchLabels:
                    type: object
                    maxProperties: 1
                    additionalProperties: {type: string}
                  matchExpressions:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [key]
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string, enum: [Exists]}
                        values: {type: array, items: {type: string}}
