apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routes.routing.example.com
spec:
  group: routing.example.com
  names: {kind: Route, plural: routes}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: Route sends the requests for a host name to Services.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [host]
              properties:
                host:
                  description: The host name that clients request.
                  type: string
                  minLength: 1
                backends:
                  description: The Services that receive the requests.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {description: The name of the Service., type: string}
                      port: {description: Its port., type: integer, format: int32, default: 80, minimum: 1, maximum: 65535}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      lastTransitionTime: {type: string, format: date-time}
