apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec:
  extendedResourceName: example.com/gpu
  selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]
  config: [{opaque: {driver: gpu.example.com, parameters: {mode: shared}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec:
  devices:
    requests:
    - name: main
      exactly:
        deviceClassName: gpu.example.com
        allocationMode: ExactCount
        count: 2
        adminAccess: false
        capacity: {requests: {memory: 1Gi}}
        selectors: [{cel: {expression: "true"}}]
        tolerations: [{key: example.com/hot, operator: Equal, value: very, effect: NoExecute, tolerationSeconds: 60}]
    - name: spare
      firstAvailable:
      - {name: large, deviceClassName: gpu.example.com, allocationMode: All, selectors: [{cel: {expression: "true"}}], tolerations: [{operator: Exists}]}
      - {name: small, deviceClassName: gpu.example.com, count: 1, capacity: {requests: {memory: 1Gi}}}
    constraints:
    - {requests: [main, spare/large], matchAttribute: example.com/numa}
    - {distinctAttribute: example.com/card}
    config: [{requests: [main], opaque: {driver: gpu.example.com, parameters: {mode: shared}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: nic}
spec:
  metadata: {labels: {app: web}, annotations: {example.com/note: text}}
  spec: {devices: {requests: [{name: main, exactly: {deviceClassName: nic.example.com}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpus}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: rack-1/node-1, generation: 1, resourceSliceCount: 1}
  sharedCounters: [{name: card-0, counters: {memory: {value: 8Gi}}}]
  devices:
  - name: gpu-0
    allowMultipleAllocations: true
    attributes: {model: {string: large}, example.com/numa: {int: 1}, shared: {bool: true}, firmware: {version: 1.2.3-rc.1}}
    capacity:
      memory: {value: 8Gi, requestPolicy: {default: 2Gi, validRange: {min: 1Gi, max: 4Gi, step: 1Gi}}}
      cores: {value: "8", requestPolicy: {default: "2", validValues: ["2", "4"]}}
    consumesCounters: [{counterSet: card-0, counters: {memory: {value: 4Gi}}}]
    taints: [{key: example.com/hot, value: very, effect: NoSchedule, timeAdded: "2024-01-01T00:00:00Z"}]
    bindsToNode: true
    bindingConditions: [example.com/attached]
    bindingFailureConditions: [example.com/failed]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: per-device}
spec:
  driver: nic.example.com
  perDeviceNodeSelection: true
  pool: {name: fabric, generation: 1, resourceSliceCount: 3}
  devices:
  - {name: nic-0, nodeName: node-1}
  - {name: nic-1, allNodes: true}
  - {name: nic-2, nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: all-nodes}
spec: {driver: nic.example.com, allNodes: true, pool: {name: fabric, generation: 1, resourceSliceCount: 3}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: rack}
spec:
  driver: nic.example.com
  pool: {name: fabric, generation: 1, resourceSliceCount: 3}
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [a]}]}]}
