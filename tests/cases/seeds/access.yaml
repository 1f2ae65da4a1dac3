apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "web:reader"}
rules: [{apiGroups: [""], resources: [pods], resourceNames: [web], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: monitor}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {example.com/monitor: "true"}}]}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "web:reader"}
subjects: [{kind: ServiceAccount, name: web, namespace: default}, {apiGroup: rbac.authorization.k8s.io, kind: User, name: operator}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: monitor}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: monitor}
subjects: [{kind: ServiceAccount, name: web, namespace: default}, {kind: Group, name: operators}]
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: web}
spec:
  signerName: example.com/web
  expirationSeconds: 3600
  usages: [digital signature, client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlISU1IQUNBUUF3RGpFTU1Bb0dBMVVFQXd3RGQyVmlNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkl6ajBEQVFjRApRZ0FFZGdUM280RGNxck5zT3hQUlBaRnZUSmF3NkZQL3VjNnZydzFLS0xOUDRsZjkyUCtWUGhMN1dSd1dLVjJlCjlqOUlaV3REYTh1UERIUGVvRFkwT2hlV1I2QUFNQW9HQ0NxR1NNNDlCQU1DQTBnQU1FVUNJUUM1QTQrdGk2aFcKT0ttR2QxdllybGFaRFVNYUJISWJldWhVSUE0SWJHN2dRd0lnWWpiU2phem9naFA1VTNjblovcG5kRDd1TXJQVgpUSFdXY2d0S2xTYmhGT2M9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: web}
spec:
  matchingPrecedence: 500
  priorityLevelConfiguration: {name: web}
  distinguisherMethod: {type: ByUser}
  rules:
  - subjects:
    - {kind: User, user: {name: operator}}
    - {kind: Group, group: {name: operators}}
    - {kind: ServiceAccount, serviceAccount: {name: web, namespace: default}}
    resourceRules: [{apiGroups: [apps], resources: ["*"], verbs: [get, list], namespaces: [default], clusterScope: true}]
    nonResourceRules: [{nonResourceURLs: [/healthz/*], verbs: ["*"]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: web}
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 20
    lendablePercent: 10
    borrowingLimitPercent: 50
    limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4, queueLengthLimit: 20}}
