# The examples of built-in kinds, by `KIND` or by `API_VERSION KIND`, which has priority.
# A field that a version does not declare is dropped, and a required one is added.

# Workloads
Pod:
  metadata: &web {name: web}
  spec: &pod
    containers: [{name: web, image: "nginx:1.27"}]
PodTemplate:
  metadata: *web
  template: &template
    metadata: {labels: &labels {app: web}}
    spec: *pod
Deployment: &replicated
  metadata: *web
  spec: {replicas: 2, selector: &selector {matchLabels: *labels}, template: *template}
ReplicaSet: *replicated
DaemonSet: *replicated
StatefulSet:
  metadata: *web
  spec: {serviceName: web, selector: *selector, template: *template}
ReplicationController:
  metadata: *web
  spec: {selector: *labels, template: *template}
Job:
  spec: &job
    template:
      spec:
        restartPolicy: Never
        containers: [{name: report, image: "busybox:1.37", command: [date]}]
CronJob:
  spec: {schedule: "0 3 * * *", jobTemplate: {spec: *job}}
ControllerRevision: {revision: 1, data: {spec: {replicas: 2}}}
HorizontalPodAutoscaler:
  metadata: *web
  spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
PodDisruptionBudget:
  metadata: *web
  spec: {maxUnavailable: 1, selector: *selector}
PriorityClass: {value: 1000}
RuntimeClass: {handler: runsc, spec: {runtimeHandler: runsc}}
Binding: {metadata: *web, target: {kind: Node, name: node-1}}

# Configuration and policy
ConfigMap: {data: {LOG_LEVEL: debug}}
Secret: {stringData: {password: change me}}
LimitRange:
  spec: {limits: [{type: Container, default: {memory: 256Mi}}]}
ResourceQuota:
  spec: {hard: {pods: "10"}}
Lease:
  spec: {holderIdentity: web-0, leaseDurationSeconds: 15}
LeaseCandidate:
  spec:
    leaseName: example
    binaryVersion: 1.34.0
    emulationVersion: 1.34.0
    strategy: OldestEmulationVersion
    preferredStrategies: [OldestEmulationVersion]
PodSecurityPolicy:
  spec: {fsGroup: &any {rule: RunAsAny}, runAsUser: *any, seLinux: *any, supplementalGroups: *any}
PodPreset:
  spec: {selector: *selector, env: [{name: LOG_LEVEL, value: debug}]}
Event:
  involvedObject: &pod-reference {kind: Pod, name: web, namespace: default}
  regarding: *pod-reference
  eventTime: "2030-01-31T12:00:00.000000Z"
  type: Normal
  action: Start
  reason: Started
  reportingComponent: example.com/operator
  reportingController: example.com/operator
  reportingInstance: operator-0

# Networking
Service:
  metadata: *web
  spec: {selector: *labels, ports: [{port: 80}]}
Endpoints:
  subsets: [{addresses: [{ip: 10.1.0.5}], ports: [{port: 80}]}]
EndpointSlice:
  addressType: IPv4
  endpoints: [{addresses: [10.1.0.5]}]
  ports: [{port: 80}]
Ingress:
  metadata: *web
  spec:
    rules:
    - host: example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend: {service: {name: web, port: {number: 80}}, serviceName: web, servicePort: 80}
IngressClass:
  spec: {controller: example.com/ingress}
NetworkPolicy:
  spec: {podSelector: *selector, ingress: [{ports: [{port: 80}]}]}
IPAddress:
  metadata: {name: 10.96.0.20}
  spec: {parentRef: {resource: services, namespace: default, name: web}}
ServiceCIDR:
  spec: {cidrs: [10.97.0.0/16]}
ClusterCIDR:
  spec: {ipv4: 10.1.0.0/16, perNodeHostBits: 8}

# Storage
PersistentVolume:
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}
PersistentVolumeClaim:
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
StorageClass: {provisioner: csi.example.com}
CSIDriver:
  metadata: {name: csi.example.com}
  spec: {attachRequired: false}
CSINode:
  spec: {drivers: [{name: csi.example.com, nodeID: node-1}]}
CSIStorageCapacity: {storageClassName: fast, capacity: 100Gi}
VolumeAttachment:
  spec: {attacher: csi.example.com, nodeName: node-1, source: {persistentVolumeName: data}}
VolumeAttributesClass: {driverName: csi.example.com, parameters: {iops: "3000"}}

# Access control
Role: &role
  rules: [{apiGroups: [""], resources: [pods], verbs: [get, list]}]
ClusterRole: *role
RoleBinding: &binding
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
  subjects: [{kind: ServiceAccount, name: web, namespace: default}]
ClusterRoleBinding: *binding
SubjectAccessReview: &review
  metadata: {}
  spec:
    user: operator
    resourceAttributes: {namespace: default, resource: pods, verb: get}
LocalSubjectAccessReview: *review
SelfSubjectAccessReview: *review
SelfSubjectRulesReview: {metadata: {}, spec: {namespace: default}}
SelfSubjectReview: {metadata: {}}
TokenReview: {metadata: {}, spec: {token: change me}}
CertificateSigningRequest:
  spec:
    signerName: example.com/signer
    usages: [client auth]
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBQkUydWJyU1MxbnFEWGR2TWhzVgpDS09lVDVDNE5QdVBIR3paeWlTamYrNzBvQUF3QlFZREsyVndBMEVBR3VoTERHYjN2TXBYWkY4azdqWXE4em5CCnhJL2JZSTg3T0Mwc0lXZVpzYWVBRXZjcXBVcDY2YnhLMGhmekRncDBYaEFHL3lyalB5ZVZ1OXU0TFBHdEFBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
PodCertificateRequest:
  spec: {signerName: example.com/signer}
ClusterTrustBundle:
  spec:
    trustBundle: |
      -----BEGIN CERTIFICATE-----
      MIHYMIGLoAMCAQICAQEwBQYDK2VwMAwxCjAIBgNVBAMMAWEwIBcNMjcwMTA3MDYx
      MDExWhgPMjEyNjEyMTQwNjEwMTFaMAwxCjAIBgNVBAMMAWEwKjAFBgMrZXADIQAR
      Nrm60ktZ6g13bzIbFQijnk+QuDT7jxxs2coko3/u9KMQMA4wDAYDVR0TBAUwAwEB
      /zAFBgMrZXADQQCK24RGgWuC6T9jgPRaBB5drhqjd8zMG/K1xRMQfNy4vT7T+yTp
      zZbCnbjKQ1xL2zQBReS+36O8M8x1d7BynToJ
      -----END CERTIFICATE-----

# API extension and admission
APIService:
  metadata: {name: v1.example.com}
  spec:
    group: example.com
    version: v1
    groupPriorityMinimum: 1000
    versionPriority: 10
    service: {name: api, namespace: default}
CustomResourceDefinition:
  metadata: {name: sites.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Site, plural: sites}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
ValidatingWebhookConfiguration: &webhooks
  webhooks:
  - name: pods.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: webhook, namespace: default}}
    rules: &rules [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]
MutatingWebhookConfiguration: *webhooks
ValidatingAdmissionPolicy:
  spec:
    matchConstraints: {resourceRules: *rules}
    validations: [{expression: object.spec.replicas <= 5}]
ValidatingAdmissionPolicyBinding:
  spec: {policyName: example, validationActions: [Deny]}
MutatingAdmissionPolicy:
  spec:
    matchConstraints: {resourceRules: *rules}
    reinvocationPolicy: Never
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: "Object{spec: Object.spec{replicas: 2}}"}
MutatingAdmissionPolicyBinding:
  spec: {policyName: example}
FlowSchema:
  spec: {priorityLevelConfiguration: {name: workload-low}}
PriorityLevelConfiguration:
  spec: {type: Limited, limited: {limitResponse: {type: Reject}}}
StorageVersion: {metadata: {name: example.com.widgets}, spec: {}}
StorageVersionMigration:
  spec: {resource: {group: apps, version: v1, resource: deployments}}
AuditSink:
  spec: {policy: {level: Metadata}, webhook: {clientConfig: {url: "https://example.com/audit"}}}

# Devices
DeviceClass:
  spec: {selectors: [{cel: {expression: device.driver == "gpu.example.com"}}]}
DeviceTaintRule:
  spec:
    deviceSelector: {driver: gpu.example.com}
    taint: {key: example.com/maintenance, effect: NoSchedule}
ResourceClaim:
  spec: &claim
    resourceClassName: gpu
    devices: {requests: [{name: gpu, deviceClassName: gpu, exactly: {deviceClassName: gpu}}]}
ResourceClaimTemplate:
  spec: {spec: *claim}
ResourceSlice:
  driverName: gpu.example.com
  spec:
    driver: gpu.example.com
    nodeName: node-1
    pool: {name: node-1, generation: 1, resourceSliceCount: 1}
