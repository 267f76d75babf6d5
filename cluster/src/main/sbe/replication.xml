<?xml version="1.0" encoding="UTF-8"?>
<!-- What a primary and its standby say to each other. docs/internals/failover.md says how they are used. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.internal.cluster.replicationcodec"
                   id="7791" version="1" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="templateId" primitiveType="uint8"/>
      <type name="schemaId" primitiveType="uint16" presence="constant">7791</type>
      <type name="version" primitiveType="uint16" presence="constant">1</type>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="numInGroup" primitiveType="uint16"/>
    </composite>
    <composite name="Bytes">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="Text">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>
  </types>

  <!-- From the primary, on the link's data stream. "copy" numbers the Attach that a message belongs to. -->
  <sbe:message name="Greeting" id="1" description="The first message.">
    <field name="primaryInstance" id="1" type="int64"/>
    <field name="standbyInstance" id="2" type="int64" description="That of the server which the primary meant to dial."/>
    <data name="primaryAddress" id="3" type="Text"/>
  </sbe:message>
  <sbe:message name="Attach" id="2" description="Begins a copy of a room's current match.">
    <field name="copy" id="1" type="int32" description="Rises with each Attach of the link."/>
    <field name="generation" id="2" type="int64" description="That of the room's record."/>
    <field name="attempt" id="3" type="int64" description="Rises with each Attach of this primary, on any link."/>
    <field name="firstPosition" id="4" type="int64" description="Where the first Bundles begin."/>
    <field name="world" id="5" type="int64"/>
    <field name="gameVersion" id="6" type="int32"/>
    <field name="contentHash" id="7" type="int64"/>
    <field name="epoch" id="8" type="int64"/>
    <field name="seed" id="9" type="int64"/>
    <field name="tickRate" id="10" type="uint16"/>
    <field name="hashInterval" id="11" type="int32"/>
    <field name="maxSeats" id="12" type="uint16"/>
    <field name="inputDelayNs" id="13" type="int64"/>
    <field name="seatTimeoutNs" id="14" type="int64"/>
    <field name="heldTimeoutNs" id="15" type="int64"/>
    <data name="room" id="16" type="Text"/>
    <data name="gameId" id="17" type="Text"/>
    <data name="parameters" id="18" type="Bytes"/>
  </sbe:message>
  <sbe:message name="Bundles" id="3" description="The next bytes of the match's bundle stream.">
    <field name="copy" id="1" type="int32"/>
    <data name="bytes" id="2" type="Bytes"/>
  </sbe:message>
  <sbe:message name="Members" id="4" description="Changes of the room's membership.">
    <field name="copy" id="1" type="int32"/>
    <group name="gone" id="2" description="The seats that no longer exist.">
      <data name="key" id="3" type="Text"/>
    </group>
    <data name="changed" id="4" type="Bytes" description="A RoomMembers of takeover.xml, with the seats that have changed."/>
  </sbe:message>
  <sbe:message name="HostCommands" id="5" description="The host's commands that wait for a tick. Replaces the last.">
    <field name="copy" id="1" type="int32"/>
    <group name="commands" id="2">
      <data name="bytes" id="3" type="Bytes"/>
    </group>
  </sbe:message>
  <sbe:message name="Sync" id="6" description="Makes all since the last Sync take effect at once, and asks for a Stored.">
    <field name="copy" id="1" type="int32"/>
    <field name="tick" id="2" type="int64"/>
    <field name="version" id="3" type="int64" description="Of the membership."/>
    <field name="reportedTick" id="4" type="int64" description="The last that the primary's listener has heard of."/>
    <field name="sentNs" id="5" type="int64"/>
  </sbe:message>
  <sbe:message name="HandOver" id="7" description="Asks the standby to claim the room now.">
    <field name="copy" id="1" type="int32"/>
  </sbe:message>
  <sbe:message name="Detach" id="8" description="The room has closed, or has no more use for this standby.">
    <field name="copy" id="1" type="int32"/>
  </sbe:message>

  <!-- From the primary, on the link's snapshot stream, which yields to the data stream. -->
  <sbe:message name="SnapshotHead" id="10" description="Begins a state. Its SnapshotParts follow.">
    <field name="copy" id="1" type="int32"/>
    <field name="position" id="2" type="int64" description="Of the bundle that follows the state."/>
    <field name="packedBytes" id="3" type="int32"/>
    <field name="stateBytes" id="4" type="int32"/>
    <field name="checksum" id="5" type="int64"/>
  </sbe:message>
  <sbe:message name="SnapshotPart" id="11">
    <field name="copy" id="1" type="int32"/>
    <data name="bytes" id="2" type="Bytes"/>
  </sbe:message>

  <!-- From the standby -->
  <sbe:message name="Stored" id="20" description="The standby could take over with all up to a Sync, which this echoes.">
    <field name="copy" id="1" type="int32"/>
    <field name="tick" id="2" type="int64"/>
    <field name="version" id="3" type="int64"/>
    <field name="sentNs" id="4" type="int64"/>
    <field name="position" id="5" type="int64" description="After that tick's bundle."/>
    <field name="snapshots" id="6" type="uint16" description="How many the copy has had, modulo 65,536."/>
  </sbe:message>
  <sbe:message name="Dropped" id="21" description="The standby has refused the copy, given it up, or taken over with it.">
    <field name="copy" id="1" type="int32"/>
  </sbe:message>
  <sbe:message name="LoginsHeld" id="22" description="So many of the room's clients wait at the standby.">
    <field name="copy" id="1" type="int32"/>
    <field name="clients" id="2" type="int32"/>
  </sbe:message>
</sbe:messageSchema>
