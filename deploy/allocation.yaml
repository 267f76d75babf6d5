# Reserves one room: on a server that is in use if one has space, or else on an idle one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - type: Counter
      key: rooms
      order: Ascending
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: tactus
      counters:
        rooms:
          minAvailable: 1
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: tactus
      counters:
        rooms:
          minAvailable: 1
  counters:
    rooms:
      action: Increment
      amount: 1
