apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
immutable: true
data: {color: blue, app.properties: level=1}
binaryData: {logo.png: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: credentials}
type: kubernetes.io/basic-auth
immutable: true
data: {username: d2Vi}
stringData: {note: example}
---
apiVersion: v1
kind: Secret
metadata: {name: registry}
type: kubernetes.io/dockerconfigjson
data: {.dockerconfigjson: e30=}
---
apiVersion: v1
kind: Secret
metadata: {name: web-tls}
type: kubernetes.io/tls
stringData: {tls.crt: example, tls.key: example}
---
apiVersion: v1
kind: Secret
metadata: {name: web-token, annotations: {kubernetes.io/service-account.name: web}}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
automountServiceAccountToken: false
imagePullSecrets: [{name: registry}]
secrets: [{name: web-token}]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
spec: {finalizers: [kubernetes, example.com/cleanup]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec:
  limits:
  - {type: Container, min: {cpu: 100m}, max: {cpu: "2"}, default: {cpu: "1"}, defaultRequest: {cpu: 500m}, maxLimitRequestRatio: {cpu: "4"}}
  - {type: Pod, max: {memory: 4Gi}}
  - {type: PersistentVolumeClaim, min: {storage: 1Gi}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota}
spec:
  hard: {pods: "10", requests.cpu: "4", count/deployments.apps: "5"}
  scopes: [NotTerminating]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}, {scopeName: NotBestEffort, operator: Exists}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-1}
spec:
  podCIDR: 10.1.0.0/24
  podCIDRs: [10.1.0.0/24, "2001:db8::/64"]
  providerID: example://node-1
  externalID: node-1
  unschedulable: true
  taints: [{key: dedicated, value: web, effect: NoExecute, timeAdded: "2024-01-01T00:00:00Z"}]
  configSource: {configMap: {name: kubelet, namespace: kube-system, kubeletConfigKey: config, uid: 0b1c2d3e, resourceVersion: "1"}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
overhead: {podFixed: {cpu: 100m, memory: 32Mi}}
scheduling: {nodeSelector: {sandbox: "true"}, tolerations: [{key: sandbox, operator: Exists, effect: NoSchedule}]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 100
description: Latency-sensitive pods
globalDefault: true
preemptionPolicy: Never
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec:
  holderIdentity: web-0
  preferredHolder: web-1
  strategy: OldestEmulationVersion
  leaseDurationSeconds: 15
  leaseTransitions: 1
  acquireTime: "2024-01-01T00:00:00.000000Z"
  renewTime: "2024-01-01T00:00:10.000000Z"
---
apiVersion: v1
kind: Event
metadata: {name: web.1, namespace: default}
involvedObject: {kind: Pod, namespace: default, name: web}
related: {kind: Node, name: node-1}
action: Pull
reason: Pulled
message: The image is present
type: Normal
count: 2
source: {component: kubelet, host: node-1}
reportingComponent: example.com/agent
reportingInstance: node-1
eventTime: "2024-01-01T00:00:00.000000Z"
firstTimestamp: "2024-01-01T00:00:00Z"
lastTimestamp: "2024-01-01T00:00:10Z"
series: {count: 2, lastObservedTime: "2024-01-01T00:00:10.000000Z"}
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: {name: web.2, namespace: default}
regarding: {kind: Pod, namespace: default, name: web}
related: {kind: Node, name: node-1}
action: Pull
reason: Pulled
note: The image is present
type: Normal
reportingController: example.com/agent
reportingInstance: node-1
eventTime: "2024-01-01T00:00:00.000000Z"
series: {count: 2, lastObservedTime: "2024-01-01T00:00:10.000000Z"}
