# Every form that version 1 of the options file allows. Never change this file.
version: 1
kube_statefulsets:
  metadata: {name: db}
  spec:
    service_name: db
    selector: {match_labels: {camelKey: db}}
    template:
      metadata: {labels: {camelKey: db}}
      spec:
        host_PID: true
        host_IPC: false
        security_context: {selinux_options: {level: "s0:c1"}}
        containers:
          - name: db
            image: postgres:17
            ports: [{container_port: 5432, host_IP: 127.0.0.1}]
kube_pdbs:
  - metadata: {name: db}
    spec: {min_available: 50%}
kube_pvcs:
  - metadata: {name: data}
    spec: {access_modes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
kube_pvs:
  - metadata: {name: data}
    spec: {access_modes: [ReadWriteOnce], capacity: {storage: 1Gi}, host_path: {path: /data}}
kube_secrets:
  - metadata: {name: db}
    string_data: {user: admin}
    data_base64: {key: YQ==}
    =immutable: true
kube_horizontalpodautoscalers:
  - api_version: autoscaling/v1
    metadata: {name: db}
    spec: {max_replicas: 2, scale_target_ref: {api_version: apps/v1, kind: StatefulSet, name: db}}
