# Servers with many rooms each. docs/how-to/agones.md says how to use them.
#
# For your own game, build an image from this one with your jar in it, and add --game-jar and its path to args.
# For one match on each server, leave out TACTUS_ROOM_ON_DEMAND, the Counter and the autoscaler. Allocate only Ready
# servers, and let the players join the main room.
# For a cluster, remove "#cluster " from the start of each line that has it.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tactus
spec:
  replicas: 2
  template:
    spec:
      ports:
        # The server uses the port of this name, or else the first. Its setting "port" must equal containerPort.
        # With portPolicy: Passthrough, set TACTUS_PORT to 0, and the server listens on the port that Agones assigns.
        - name: tactus
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        # The pings begin once the world is loaded. Allow more for a large one.
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      # Counters need Agones' feature CountsAndLists, which is on by default. The server also works without this one.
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
#cluster             fsGroup: 10001
          containers:
            - name: tactus
              image: tactus:0.2.0
              args: [serve, --no-console, --json, --metrics, "0.0.0.0:9400"]
              env:
                - name: TACTUS_ROOM_ON_DEMAND
                  value: "true"
                - name: TACTUS_DISCOVERY_ENABLED
                  value: "false"
#cluster                 - { name: TACTUS_CLUSTER_ETCD, value: "http://etcd:2379" }
#cluster                 - { name: TACTUS_SERVER_KEY_FILE, value: /etc/tactus/server.key }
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
#cluster                 - { name: key, mountPath: /etc/tactus, readOnly: true }
          volumes:
            # Aeron's buffers. A pod's own 64 MiB would hold about 100 clients, and max-clients is 1,024.
            - name: shm
              emptyDir:
                medium: Memory
                sizeLimit: 512Mi
#cluster             # The server refuses a key that everybody can read, which a Secret's default mode allows.
#cluster             - { name: key, secret: { secretName: tactus-key, defaultMode: 0440 } }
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
