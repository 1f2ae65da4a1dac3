apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {app: web, tier: front}
  annotations: {example.com/note: "a <b> & c"}
  finalizers: [example.com/a, example.com/b]
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {disk: ssd, zone: a}
      imagePullSecrets: [{name: registry}]
      tolerations:
        - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
        - {key: spot, operator: Exists}
      initContainers:
        - {name: migrate, image: "migrate:1", args: [up, --all]}
      containers:
        - name: web
          image: nginx:1.27
          env:
            - {name: MODE, value: production}
            - {name: "A<B", value: ""}
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
          ports:
            - {containerPort: 80, name: http}
            - {containerPort: 53, protocol: UDP}
            - {containerPort: 53, protocol: TCP}
          resources: {limits: {cpu: 1000m, memory: 1Gi}, requests: {cpu: "0.5"}}
          readinessProbe: {httpGet: {port: http, httpHeaders: [{name: A, value: b}]}}
          securityContext: {runAsUser: 1000}
          volumeMounts: [{name: config, mountPath: /etc/web}]
        - {name: proxy, image: proxy}
      volumes:
        - {name: config, configMap: {name: web, items: [{key: a, path: a}]}}
        - {name: cache, emptyDir: {}}
        - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
status:
  replicas: 2
  conditions:
    - {type: Available, status: "True", lastTransitionTime: "2020-01-01T00:00:00Z"}
    - {type: Progressing, status: "False", reason: Paused}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: database}
spec:
  serviceName: database
  selector: {matchLabels: {app: database}}
  template:
    metadata: {labels: {app: database}}
    spec:
      containers: [{name: database, image: "postgres:17", env: [{name: A, value: a}, {name: B, value: b}]}]
      topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: DoNotSchedule, maxSkew: 1}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
status: {replicas: 1, currentRevision: a}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, labels: {app: agent}}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      containers: [{name: agent, image: "agent:1", securityContext: {privileged: true}}]
      volumes: [{name: logs, hostPath: {path: /var/log}}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec:
      podFailurePolicy:
        rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}]
      template:
        spec: {restartPolicy: Never, containers: [{name: backup, image: "backup:1", command: [run]}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web, tier: front}
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: dns, port: 53, protocol: UDP}
    - {name: dns-tcp, port: 53}
status:
  conditions: [{type: Ready, status: "True", reason: Up, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  ownerReferences:
    - {apiVersion: v1, kind: Service, name: web, uid: a, controller: true}
    - {apiVersion: v1, kind: Service, name: other, uid: b}
data: {a: "1", b: "", c: text}
binaryData: {d: AAE=}
---
apiVersion: v1
kind: Secret
metadata: {name: credentials}
data: {a: YQ==, b: Yg==}
stringData: {c: text, d: other}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
secrets: [{name: a}, {name: b}]
imagePullSecrets: [{name: a}, {name: b}]
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits}
spec:
  limits:
    - {type: Container, max: {cpu: "2", memory: 1Gi}, min: {cpu: 1500u}}
    - {type: Pod, max: {cpu: "4"}}
---
apiVersion: v1
kind: Node
metadata: {name: apply-node, labels: {zone: a}}
spec:
  taints: [{key: dedicated, value: web, effect: NoSchedule}, {key: node.kubernetes.io/not-ready, effect: NoSchedule}]
status:
  capacity: {cpu: "4", memory: 16Gi}
  addresses: [{type: Hostname, address: apply-node}]
  conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "False"}]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: leader}
spec: {holderIdentity: a, leaseDurationSeconds: 15, renewTime: "2020-01-01T00:00:00.000001Z"}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  podSelector: {matchLabels: {app: web}}
  ingress:
    - {from: [{podSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8}}], ports: [{port: 80}]}
    - {}
  egress: []
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  tls: [{hosts: [example.com], secretName: tls}]
  rules:
    - host: example.com
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
status: {loadBalancer: {ingress: [{hostname: lb.example.com}]}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: User, name: a}, {kind: Group, name: b}, {kind: ServiceAccount, name: web}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
    - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 512Mi}}}
  behavior: {scaleDown: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  minAvailable: 50%
  selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: Exists}]}
status: {currentHealthy: 1, desiredHealthy: 1, disruptionsAllowed: 0, expectedPods: 1}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: apply.example.com}
webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: webhook, namespace: default}}
    rules: [{apiGroups: [unused.example.com], apiVersions: [v1], operations: [CREATE], resources: [things]}]
---
apiVersion: apply.example.com/v1
kind: Pipeline
metadata: {name: release, labels: {team: a}}
spec:
  paused: false
  ratio: 0.5
  timeout: null
  memory: 1024Mi
  tags: [a, b, "c&d"]
  variables: {a: "1", b: ""}
  selector: {a: "1", b: "2"}
  settings: {nested: {a: 1, list: [1, {b: 2}]}, flag: false, empty: {}}
  steps: [{name: compile, arguments: [-O]}, {name: compile, stage: test, optional: false}]
  triggers: [{branch: main}, {branch: next, enabled: false, priority: 0}]
status: {phase: Running, runCount: 0, artifacts: {a: b}}
---
apiVersion: apply.example.com/v1
kind: Bundle
metadata: {name: base}
spec:
  description: ""
  unknown: {a: [1], b: {c: d}}
  template: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {a: b}}, data: {a: b}}
  tolerations: [{key: a, operator: Equal, value: ""}, {operator: Exists}]
status: {ready: false}
