apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
metadata: {}
spec:
  user: operator
  uid: "1"
  groups: [operators]
  extra: {scopes: [read]}
  resourceAttributes:
    group: apps
    version: v1
    resource: deployments
    subresource: scale
    namespace: default
    name: web
    verb: get
    fieldSelector: {requirements: [{key: metadata.name, operator: In, values: [web]}]}
    labelSelector: {requirements: [{key: app, operator: In, values: [web]}]}
---
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
metadata: {}
spec: {user: operator, nonResourceAttributes: {path: /metrics, verb: get}}
---
apiVersion: authorization.k8s.io/v1
kind: LocalSubjectAccessReview
metadata: {namespace: default}
spec: {user: operator, resourceAttributes: {namespace: default, resource: pods, verb: get}}
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
metadata: {}
spec: {resourceAttributes: {resource: pods, verb: list, fieldSelector: {rawSelector: metadata.name=web}, labelSelector: {rawSelector: app=web}}}
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
metadata: {}
spec: {nonResourceAttributes: {path: /metrics, verb: get}}
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectRulesReview
metadata: {}
spec: {namespace: default}
---
apiVersion: authentication.k8s.io/v1
kind: TokenReview
metadata: {}
spec: {token: example, audiences: [vault]}
---
apiVersion: authentication.k8s.io/v1
kind: SelfSubjectReview
metadata: {}
