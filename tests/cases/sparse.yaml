# Objects without fields that a schema requires. The agreement test sends them to the server.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata: {name: sparse}
    spec:
      securityContext: {sysctls: [{name: kernel.shm_rmid_forced}]}
      affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}
      containers:
        - name: a
          image: a
          lifecycle: {preStop: {sleep: {}}}
          livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: a}]}}
  - {apiVersion: v1, kind: LimitRange, metadata: {name: sparse}, spec: {}}
  - {apiVersion: v1, kind: Event, metadata: {name: sparse}}
  - {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: sparse}, data: {}}
  - {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: sparse}, addressType: IPv4}
  - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: sparse}, spec: {}}
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sparse}, handler: a, scheduling: {}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: sparse}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: sparse}}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: sparse}, spec: {}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: sparse}
    spec: {driver: a.example.com, allNodes: true, pool: {name: a, resourceSliceCount: 1}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: sparse}}
  - {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: sparse}}
  - {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: sparse}}
  - {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: sparse}, spec: {}}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: sparses.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Sparse, plural: sparses}
      versions:
        - {name: v1, storage: true, schema: {openAPIV3Schema: {type: object}}}
        - {name: v2, served: true, schema: {openAPIV3Schema: {type: object}}}
