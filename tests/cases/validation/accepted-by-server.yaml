# A zero in a field that is not a pointer in Go gets the default, which is 64.
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: web}
spec:
  type: Limited
  limited:
    limitResponse:
      type: Queue
      queuing: {queues: 0, handSize: 8}
---
# Only the allocator checks the range, and a dry run skips it.
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: NodePort
  ports: [{port: 80, nodePort: 65536}]
