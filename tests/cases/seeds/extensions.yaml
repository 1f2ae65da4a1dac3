apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: check}
webhooks:
- name: check.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Ignore
  matchPolicy: Exact
  timeoutSeconds: 5
  clientConfig: {caBundle: AAEC, service: {name: hooks, namespace: default, path: /check/pods, port: 8443}}
  namespaceSelector: {matchLabels: {check: "true"}}
  objectSelector: {matchExpressions: [{key: app, operator: In, values: [web]}]}
  matchConditions: [{name: named, expression: "object.metadata.name != ''"}]
  rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [gadgets, gadgets/status], operations: [CREATE, UPDATE], scope: Namespaced}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: inject}
webhooks:
- name: inject.example.com
  admissionReviewVersions: [v1, v1beta1]
  sideEffects: NoneOnDryRun
  failurePolicy: Ignore
  matchPolicy: Equivalent
  reinvocationPolicy: IfNeeded
  timeoutSeconds: 5
  clientConfig: {url: "https://hooks.example.com:8443/inject"}
  namespaceSelector: {matchLabels: {inject: "true"}}
  objectSelector: {matchLabels: {app: web}}
  matchConditions: [{name: always, expression: "true"}]
  rules: [{apiGroups: [example.com], apiVersions: ["*"], resources: ["*"], operations: ["*"]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  failurePolicy: Ignore
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    matchPolicy: Exact
    namespaceSelector: {matchLabels: {check: "true"}}
    objectSelector: {matchLabels: {app: web}}
    resourceRules: [{apiGroups: [example.com], apiVersions: [v1], resources: [gadgets], resourceNames: [web], operations: [CREATE], scope: "*"}]
    excludeResourceRules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets], operations: [DELETE]}]
  matchConditions: [{name: always, expression: "true"}]
  variables: [{name: limit, expression: "5"}]
  validations: [{expression: object.spec.replicas <= 5, message: too many replicas, messageExpression: "'at most 5'", reason: Invalid}]
  auditAnnotations: [{key: checked, valueExpression: "'yes'"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-name}
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: {name: settings, namespace: default, parameterNotFoundAction: Deny}
  matchResources: {namespaceSelector: {matchLabels: {check: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: by-selector}
spec: {policyName: replicas, validationActions: [Warn], paramRef: {selector: {matchLabels: {app: web}}, parameterNotFoundAction: Allow}}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec: {group: metrics.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10, caBundle: AAEC, insecureSkipTLSVerify: false, service: {name: metrics, namespace: default, port: 8443}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster
  preserveUnknownFields: false
  names: {kind: Widget, listKind: WidgetList, plural: widgets, singular: widget, shortNames: [wd], categories: [all]}
  conversion:
    strategy: Webhook
    webhook: {conversionReviewVersions: [v1], clientConfig: {caBundle: AAEC, service: {name: hooks, namespace: default, path: /convert, port: 8443}}}
  versions:
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    deprecationWarning: Use v1
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
    additionalPrinterColumns: [{name: Replicas, type: integer, format: int32, jsonPath: .spec.replicas, priority: 1, description: Desired pods}]
    selectableFields: [{jsonPath: .spec.color}]
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {color: {type: string}}}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "https://hooks.example.com/convert"}}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        title: Gadget
        description: A gadget.
        externalDocs: {description: Manual, url: "https://example.com/gadgets"}
        required: [spec]
        properties:
          metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
          spec:
            type: object
            minProperties: 1
            maxProperties: 20
            oneOf: [{required: [size]}, {required: [color]}]
            not: {required: [size, color]}
            x-kubernetes-validations:
            - {rule: "true", message: never reported, messageExpression: "'never reported'", reason: FieldValueInvalid, fieldPath: .size}
            - {rule: "oldSelf == oldSelf", optionalOldSelf: true}
            properties:
              size: {type: integer, format: int32, minimum: 0, maximum: 10, exclusiveMinimum: true, exclusiveMaximum: true, multipleOf: 2, example: 4}
              color: {type: string, enum: [red, blue], default: red, nullable: true}
              code: {type: string, minLength: 1, pattern: "^[a-z]+$", allOf: [{maxLength: 8}]}
              port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
              labels: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
              template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              parts:
                type: array
                minItems: 1
                maxItems: 5
                uniqueItems: false
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items: {type: object, required: [name], properties: {name: {type: string}}}
