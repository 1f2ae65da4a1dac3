apiVersion: v1
kind: Pod
metadata:
  name: containers
  generateName: containers-
  namespace: default
  labels: {app: web, example.com/tier: front}
  annotations: {example.com/Note: any text, controller.kubernetes.io/pod-deletion-cost: "5"}
  finalizers: [example.com/cleanup]
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: 0b1c2d3e-0000-4000-8000-000000000001, controller: true, blockOwnerDeletion: true}
spec:
  activeDeadlineSeconds: 600
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 40
  initContainers:
  - {name: setup, image: "busybox:1.36", command: [sh, -c, "true"]}
  containers:
  - name: web
    image: nginx:1.27
    imagePullPolicy: Always
    command: [nginx]
    args: [-g, daemon off;]
    workingDir: /srv
    stdin: true
    stdinOnce: true
    tty: true
    terminationMessagePath: /tmp/message
    terminationMessagePolicy: FallbackToLogsOnError
    ports:
    - {name: http, containerPort: 8080, hostPort: 8080, hostIP: 10.0.0.1, protocol: TCP}
    - {name: dns, containerPort: 53, protocol: UDP}
    env:
    - {name: MODE, value: fast}
    - {name: POD, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
    - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
    - {name: MEMORY, valueFrom: {resourceFieldRef: {containerName: web, resource: limits.memory, divisor: 1Mi}}}
    - {name: COLOR, valueFrom: {configMapKeyRef: {name: settings, key: color, optional: true}}}
    - {name: TOKEN, valueFrom: {secretKeyRef: {name: credentials, key: token, optional: true}}}
    envFrom:
    - {prefix: APP_, configMapRef: {name: settings, optional: true}}
    - {secretRef: {name: credentials, optional: true}}
    resources:
      limits: {cpu: "1", memory: 512Mi, ephemeral-storage: 1Gi, hugepages-2Mi: 4Mi, example.com/gpu: "1"}
      requests: {cpu: 100m, memory: 256Mi, hugepages-2Mi: 4Mi, example.com/gpu: "1"}
    volumeMounts:
    - {name: scratch, mountPath: /scratch, subPath: web, readOnly: true, mountPropagation: HostToContainer}
    - {name: scratch, mountPath: /logs, subPathExpr: $(POD)}
    volumeDevices:
    - {name: block, devicePath: /dev/block}
    livenessProbe:
      httpGet: {path: /live, port: http, host: localhost, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: live}]}
      initialDelaySeconds: 5
      periodSeconds: 20
      timeoutSeconds: 2
      successThreshold: 1
      failureThreshold: 4
      terminationGracePeriodSeconds: 10
    readinessProbe: {tcpSocket: {port: 8080, host: localhost}, successThreshold: 2}
    startupProbe: {exec: {command: [cat, /tmp/ready]}}
    lifecycle:
      postStart: {exec: {command: [touch, /tmp/ready]}}
      preStop: {httpGet: {path: /stop, port: 8080}}
  - name: proxy
    image: envoy:1.30
    livenessProbe: {grpc: {port: 9000, service: health}}
    lifecycle: {preStop: {tcpSocket: {port: 9000}}}
  volumes:
  - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
  - {name: block, persistentVolumeClaim: {claimName: block, readOnly: true}}
---
apiVersion: v1
kind: Pod
metadata:
  name: security
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: localhost/profiles/web.json
    container.apparmor.security.beta.kubernetes.io/web: runtime/default
spec:
  os: {name: linux}
  serviceAccount: web
  serviceAccountName: web
  automountServiceAccountToken: false
  shareProcessNamespace: true
  imagePullSecrets: [{name: registry}]
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    seLinuxOptions: {user: system_u, role: system_r, type: container_t, level: "s0:c1"}
    seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
    appArmorProfile: {type: Localhost, localhostProfile: web}
    sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel.shm_rmid_forced, value: "1"}]
  containers:
  - name: web
    image: nginx:1.27
    securityContext:
      runAsUser: 1001
      runAsGroup: 1001
      runAsNonRoot: true
      privileged: false
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      procMount: Default
      capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
      seLinuxOptions: {level: "s0:c2"}
      seccompProfile: {type: RuntimeDefault}
      appArmorProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Pod
metadata: {name: host}
spec:
  nodeName: node-1
  hostNetwork: true
  hostPID: true
  hostIPC: true
  hostname: agent
  subdomain: agents
  setHostnameAsFQDN: true
  enableServiceLinks: false
  dnsPolicy: None
  dnsConfig: {nameservers: [10.0.0.10], searches: [svc.example.com], options: [{name: ndots, value: "2"}]}
  hostAliases: [{ip: 10.0.0.2, hostnames: [db.example.com]}]
  readinessGates: [{conditionType: example.com/ready}]
  containers:
  - name: agent
    image: agent:1
    ports: [{containerPort: 9100, hostPort: 9100}, {containerPort: 9101}]
    securityContext: {privileged: true}
    volumeMounts: [{name: root, mountPath: /host, mountPropagation: Bidirectional}]
  volumes: [{name: root, hostPath: {path: /var/lib, type: Directory}}]
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext:
    windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpec: "{}", gmsaCredentialSpecName: web}
  containers:
  - {name: web, image: "iis:10", securityContext: {windowsOptions: {hostProcess: true, runAsUserName: ContainerUser}}}
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar}
spec:
  hostUsers: false
  schedulingGates: [{name: example.com/quota}]
  initContainers:
  - name: proxy
    image: envoy:1.30
    restartPolicy: Always
    readinessProbe: {tcpSocket: {port: 9000}}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
  containers:
  - name: web
    image: nginx:1.27
    securityContext: {procMount: Unmasked}
    resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}, {resourceName: memory, restartPolicy: RestartContainer}]
---
apiVersion: v1
kind: Pod
metadata: {name: recent-fields}
spec:
  os: {name: linux}
  hostnameOverride: web.example.com
  restartPolicy: Never
  resources: {limits: {cpu: "2", memory: 1Gi}, requests: {cpu: "1", memory: 512Mi}}
  resourceClaims: [{name: gpu, resourceClaimName: gpu}, {name: nic, resourceClaimTemplateName: nic}]
  containers:
  - name: web
    image: nginx:1.27
    restartPolicy: Never
    restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]
    lifecycle: {stopSignal: SIGQUIT}
    resources: {limits: {cpu: "1"}, requests: {cpu: 500m}, claims: [{name: gpu, request: main}, {name: nic}]}
    env: [{name: LEVEL, valueFrom: {fileKeyRef: {volumeName: settings, path: app.env, key: LEVEL, optional: true}}}]
    volumeMounts: [{name: model, mountPath: /model, readOnly: true, recursiveReadOnly: IfPossible}]
  volumes:
  - {name: settings, emptyDir: {}}
  - {name: model, image: {reference: "example.com/model:1", pullPolicy: Never}}
  - name: identity
    projected:
      sources:
      - clusterTrustBundle: {name: roots, path: roots.pem, optional: true}
      - clusterTrustBundle: {signerName: example.com/web, labelSelector: {matchLabels: {stage: live}}, path: signer.pem}
      - podCertificate: {signerName: example.com/web, keyType: ED25519, maxExpirationSeconds: 7200, credentialBundlePath: bundle.pem, keyPath: key.pem, certificateChainPath: chain.pem}
---
apiVersion: v1
kind: PodTemplate
metadata: {name: scheduling}
template:
  metadata: {labels: {app: web}, annotations: {example.com/note: text}}
  spec:
    schedulerName: batch-scheduler
    priority: 100
    priorityClassName: high
    preemptionPolicy: Never
    runtimeClassName: sandbox
    overhead: {cpu: 100m, memory: 32Mi}
    nodeSelector: {kubernetes.io/os: linux}
    tolerations:
    - {key: dedicated, operator: Equal, value: web, effect: NoExecute, tolerationSeconds: 60}
    - {operator: Exists}
    topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [pod-template-hash]
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchExpressions: [{key: disk, operator: In, values: [ssd]}, {key: cores, operator: Gt, values: ["4"]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [node-2]}]
        preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 10, preference: {matchExpressions: [{key: zone, operator: In, values: [east]}, {key: spot, operator: DoesNotExist}]}}
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: {matchExpressions: [{key: app, operator: In, values: [cache]}, {key: tier, operator: Exists}]}
          namespaceSelector: {matchLabels: {team: web}}
          namespaces: [default]
          matchLabelKeys: [release]
          mismatchLabelKeys: [tenant]
        preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 20, podAffinityTerm: {topologyKey: zone, labelSelector: {}}}
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
        preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 30, podAffinityTerm: {topologyKey: zone, labelSelector: {}}}
    containers: [{name: web, image: "nginx:1.27"}]
---
apiVersion: v1
kind: Pod
metadata: {name: volumes}
spec:
  serviceAccountName: web
  containers: [{name: web, image: "nginx:1.27"}]
  volumes:
  - {name: settings, configMap: {name: settings, defaultMode: 256, optional: true, items: [{key: color, path: color.txt, mode: 256}]}}
  - {name: credentials, secret: {secretName: credentials, defaultMode: 256, optional: true, items: [{key: token, path: token}]}}
  - name: facts
    downwardAPI:
      defaultMode: 256
      items:
      - {path: labels, mode: 256, fieldRef: {fieldPath: metadata.labels}}
      - {path: cpu, resourceFieldRef: {containerName: web, resource: limits.cpu, divisor: 1m}}
  - name: combined
    projected:
      defaultMode: 256
      sources:
      - configMap: {name: settings, optional: true, items: [{key: color, path: color}]}
      - secret: {name: credentials, optional: true, items: [{key: token, path: secret}]}
      - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
      - serviceAccountToken: {audience: vault, expirationSeconds: 1200, path: token}
  - name: cache
    ephemeral:
      volumeClaimTemplate:
        metadata: {labels: {app: web}, annotations: {example.com/note: text}}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - {name: csi, csi: {driver: csi.example.com, fsType: ext4, readOnly: true, nodePublishSecretRef: {name: csi}, volumeAttributes: {size: small}}}
  - {name: nfs, nfs: {server: nfs.example.com, path: /export, readOnly: true}}
  - {name: fc, fc: {targetWWNs: ["50060e801049cfd1"], lun: 1, fsType: ext4, readOnly: true}}
  - {name: fc-ids, fc: {wwids: ["3600508b400105e21"]}}
  - name: iscsi
    iscsi: {targetPortal: "10.0.0.3:3260", portals: ["10.0.0.4:3260"], iqn: "iqn.2001-04.com.example:disk", initiatorName: "iqn.2001-04.com.example:web", iscsiInterface: fast, lun: 1, fsType: ext4, readOnly: true, chapAuthDiscovery: true, chapAuthSession: true, secretRef: {name: chap}}
---
apiVersion: v1
kind: Pod
metadata: {name: vendor-volumes}
spec:
  containers: [{name: web, image: "nginx:1.27"}]
  volumes:
  - {name: aws, awsElasticBlockStore: {volumeID: vol-1, partition: 1, fsType: ext4, readOnly: true}}
  - {name: azure-disk, azureDisk: {diskName: disk, diskURI: /subscriptions/1/disk, kind: Managed, cachingMode: ReadOnly, fsType: xfs, readOnly: true}}
  - {name: azure-file, azureFile: {secretName: azure, shareName: share, readOnly: true}}
  - {name: cephfs, cephfs: {monitors: ["10.0.0.5:6789"], path: /data, user: web, secretFile: /etc/ceph/web, secretRef: {name: ceph}, readOnly: true}}
  - {name: cinder, cinder: {volumeID: vol-2, fsType: ext4, readOnly: true, secretRef: {name: cinder}}}
  - {name: flex, flexVolume: {driver: example/lvm, fsType: ext4, options: {size: small}, readOnly: true, secretRef: {name: flex}}}
  - {name: flocker, flocker: {datasetName: data}}
  - {name: flocker-id, flocker: {datasetUUID: 0b1c2d3e}}
  - {name: gce, gcePersistentDisk: {pdName: disk, partition: 1, fsType: ext4, readOnly: true}}
  - {name: git, gitRepo: {repository: "https://example.com/web.git", revision: main, directory: source}}
  - {name: gluster, glusterfs: {endpoints: gluster, path: data, readOnly: true}}
  - {name: photon, photonPersistentDisk: {pdID: disk, fsType: ext4}}
  - {name: portworx, portworxVolume: {volumeID: vol-3, fsType: ext4, readOnly: true}}
  - {name: quobyte, quobyte: {registry: "registry:7861", volume: data, user: web, group: web, tenant: shop, readOnly: true}}
  - {name: rbd, rbd: {monitors: ["10.0.0.5:6789"], image: data, pool: fast, user: web, keyring: /etc/ceph/web, secretRef: {name: ceph}, fsType: ext4, readOnly: true}}
  - {name: scaleio, scaleIO: {gateway: "https://scaleio.example.com", system: main, volumeName: data, protectionDomain: main, storagePool: fast, storageMode: ThickProvisioned, sslEnabled: true, secretRef: {name: scaleio}, fsType: ext4, readOnly: true}}
  - {name: storageos, storageos: {volumeName: data, volumeNamespace: shop, secretRef: {name: storageos}, fsType: ext4, readOnly: true}}
  - {name: vsphere, vsphereVolume: {volumePath: "[store] data.vmdk", storagePolicyID: "1", storagePolicyName: fast, fsType: ext4}}
