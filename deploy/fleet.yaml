# Servers with many rooms each. docs/how-to/agones.md says how to use them, and how to make them a cluster.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tactus
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: tactus
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        # The pings begin once the world is loaded. Allow more for a large one.
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms:
          count: 0
          # max-rooms, less the main room.
          capacity: 63
      template:
        spec:
          # A drain takes up to 20 s, and the saves come after it.
          terminationGracePeriodSeconds: 45
          securityContext:
            runAsNonRoot: true
          containers:
            - name: tactus
              image: tactus:0.2.0
              args: [serve, --no-console, --json, --metrics, "0.0.0.0:9400"]
              env:
                - name: TACTUS_ROOM_ON_DEMAND
                  value: "true"
                - name: TACTUS_DISCOVERY_ENABLED
                  value: "false"
              # No CPU limit, since throttling would make ticks late.
              resources:
                requests:
                  cpu: "1"
                  memory: 2Gi
                limits:
                  memory: 2Gi
              securityContext:
                allowPrivilegeEscalation: false
              volumeMounts:
                - name: shm
                  mountPath: /dev/shm
          volumes:
            # Aeron's buffers. A pod's own 64 MiB would hold about 100 clients, and max-clients is 1,024.
            - name: shm
              emptyDir:
                medium: Memory
                sizeLimit: 512Mi
---
# Scales by free rooms, and not by Ready servers: in a cluster each new server soon holds a standby, and is Allocated.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tactus
spec:
  fleetName: tactus
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 63
      minCapacity: 126
      maxCapacity: 1260
