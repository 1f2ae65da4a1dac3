spec: &s {host_PID: true, =other: 1, containers: [{name: a, image_pull_policy: Never}]}
status: {<<: *s}
