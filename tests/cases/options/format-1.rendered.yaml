apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
spec:
  selector:
    matchLabels:
      camelKey: db
  serviceName: db
  template:
    metadata:
      labels:
        camelKey: db
    spec:
      containers:
      - name: db
        image: postgres:17
        ports:
        - containerPort: 5432
          hostIP: "127.0.0.1"
      hostIPC: false
      hostPID: true
      securityContext:
        seLinuxOptions:
          level: s0:c1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: db
spec:
  minAvailable: 50%
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
spec:
  accessModes:
  - ReadWriteOnce
  capacity:
    storage: 1Gi
  hostPath:
    path: /data
---
apiVersion: v1
kind: Secret
metadata:
  name: db
data:
  key: YQ==
immutable: true
stringData:
  user: admin
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: db
spec:
  maxReplicas: 2
  scaleTargetRef:
    apiVersion: apps/v1
    kind: StatefulSet
    name: db
