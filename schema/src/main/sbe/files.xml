<?xml version="1.0" encoding="UTF-8"?>
<!-- Saves, journals, replays, desync reports and traces. docs/internals/files.md gives the order of the records,
     and the bytes inside their blocks.

     A record or a field is in every format from 1 on, unless it is marked as being since format 2. All checksums of
     unpacked bytes are XXH3-64. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.internal.filecodec" id="7778"
                   version="2" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint16"/>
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
    <composite name="Block" description="One LZ4 block.">
      <type name="length" primitiveType="uint32" maxValue="1207959552"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <enum name="FileKind" encodingType="uint8">
      <validValue name="SAVE">1</validValue>
      <validValue name="REPLAY">2</validValue>
      <validValue name="REPORT">3</validValue>
      <validValue name="TRACE">4</validValue>
      <validValue name="JOURNAL" description="Since format 2.">5</validValue>
    </enum>
    <enum name="Side" encodingType="uint8">
      <validValue name="SERVER">1</validValue>
      <validValue name="CLIENT">2</validValue>
    </enum>
    <enum name="Direction" encodingType="uint8">
      <validValue name="UP" description="From a client to the server.">1</validValue>
      <validValue name="DOWN">2</validValue>
    </enum>
    <enum name="LaneCode" encodingType="uint8">
      <validValue name="MAIN">1</validValue>
      <validValue name="BULK">2</validValue>
    </enum>
  </types>

  <!-- Layouts without a message header. Neither ever changes. -->
  <!-- The magic is the bytes 89 54 41 43 54 55 53 0A: 0x89, TACTUS and a line feed. -->
  <sbe:message name="Preamble" id="1" description="Opens the file.">
    <field name="magic" id="1" type="int64"/>
    <field name="formatVersion" id="2" type="uint16"/>
    <field name="kind" id="3" type="FileKind"/>
    <field name="checksum" id="4" type="int32" description="CRC32C of the fields before."/>
  </sbe:message>
  <!-- The record is a messageHeader and its message, and the length counts both. -->
  <sbe:message name="Chunk" id="2" description="Precedes each record.">
    <field name="length" id="1" type="int32"/>
    <field name="recordChecksum" id="2" type="int32" description="CRC32C of the record."/>
    <field name="checksum" id="3" type="int32" description="CRC32C of the fields before: tells damage from a cut."/>
  </sbe:message>

  <!-- Records -->
  <!-- A client does not know the world's id, and writes the match's epoch in its place. The tick rate is the
       match's first, but in a save it is the one in force. -->
  <sbe:message name="Match" id="10">
    <field name="world" id="1" type="int64" semanticType="hex" description="Random for each new match, and kept when it is loaded."/>
    <field name="seed" id="2" type="int64"/>
    <field name="gameVersion" id="3" type="int32"/>
    <field name="contentHash" id="4" type="int64" semanticType="hex"/>
    <field name="tickRate" id="5" type="uint16"/>
    <field name="hashInterval" id="6" type="int32"/>
    <field name="maxSeats" id="7" type="uint16"/>
    <data name="gameId" id="8" type="Text"/>
    <data name="parameters" id="9" type="Bytes"/>
  </sbe:message>
  <!-- The block is up to 1 GiB unpacked. -->
  <sbe:message name="Keyframe" id="11" description="The engine's and the game's state after a tick.">
    <field name="tick" id="1" type="int64"/>
    <field name="unpackedBytes" id="2" type="int32"/>
    <field name="checksum" id="3" type="int64" semanticType="hex" description="XXH3 of the unpacked bytes."/>
    <data name="block" id="4" type="Block"/>
  </sbe:message>
  <!-- The block is up to 1 MiB unpacked. It holds each Bundle of wire.xml behind its length, a uint16. The server's
       hashes are events in them. -->
  <sbe:message name="Bundles" id="12" description="Consecutive ticks, as in the bundle stream of wire.xml.">
    <field name="firstTick" id="1" type="int64"/>
    <field name="count" id="2" type="int32"/>
    <field name="unpackedBytes" id="3" type="int32"/>
    <field name="checksum" id="4" type="int64" semanticType="hex" description="XXH3 of the unpacked bytes."/>
    <data name="block" id="5" type="Block"/>
  </sbe:message>
  <!-- One is written at each join and leave, which orders the seats by how long they have been absent. A later
       record overrides an earlier one. -->
  <sbe:message name="Seat" id="13" description="Whose key a seat belongs to, from the tick of a join or a leave on.">
    <field name="tick" id="1" type="int64"/>
    <field name="player" id="2" type="int16"/>
    <field name="throwaway" id="4" type="uint8" sinceVersion="2" description="1 if the key is a throwaway one."/>
    <data name="fingerprint" id="3" type="Text"/>
  </sbe:message>
  <sbe:message name="End" id="14" description="The writer finished the file.">
    <field name="tick" id="1" type="int64"/>
    <data name="failure" id="2" type="Text" description="The exception that ended the match, or empty."/>
  </sbe:message>
  <!-- It lists up to 100 of the differences. -->
  <sbe:message name="Desync" id="15">
    <field name="lastAgreeingTick" id="1" type="int64"/>
    <field name="firstDifferingTick" id="2" type="int64"/>
    <field name="comparedTick" id="3" type="int64"/>
    <field name="differenceCount" id="4" type="int64"/>
    <group name="differences" id="5">
      <data name="text" id="6" type="Text"/>
    </group>
  </sbe:message>
  <!-- Since format 2. -->
  <sbe:message name="Layout" id="16" description="The names, types and array lengths of the Keyframe that follows.">
    <field name="unpackedBytes" id="1" type="int32"/>
    <field name="checksum" id="2" type="int64" semanticType="hex" description="XXH3 of the unpacked bytes."/>
    <data name="block" id="3" type="Block"/>
  </sbe:message>
  <!-- Since format 2. Of a room's files, the newest has the highest number, and then the highest tick. The origin
       is a digest of the world and the tick that the host asked to load, by which a repeated load is recognised. -->
  <sbe:message name="Generation" id="17" description="Orders the files of a room. The last one in a file counts.">
    <field name="number" id="1" type="int64" description="Rises whenever the room opens or starts a match."/>
    <field name="tick" id="2" type="int64" description="The tick from which the records that follow go on."/>
    <field name="room" id="3" type="int64" semanticType="hex" description="Random, and the same in all files of one room."/>
    <field name="origin" id="4" type="int64" semanticType="hex" description="Stands for the state that the host loaded, or 0."/>
  </sbe:message>
  <!-- Since format 2. Only the main room's files have these. -->
  <sbe:message name="Ban" id="18" description="The host has banned a key, or lifted its ban.">
    <field name="banned" id="1" type="uint8"/>
    <data name="fingerprint" id="2" type="Text"/>
  </sbe:message>
  <!-- Since format 2. Only an inexact game has one, before each Layout. -->
  <sbe:message name="Checkpoint" id="19" description="How an inexact game gets back to the Keyframe that follows.">
    <field name="unpackedBytes" id="1" type="int32"/>
    <field name="checksum" id="2" type="int64" semanticType="hex" description="XXH3 of the unpacked bytes."/>
    <data name="block" id="3" type="Block"/>
  </sbe:message>
  <!-- Since format 2. -->
  <sbe:message name="LocalSeat" id="20" description="As Seat, for a further local player of a key.">
    <field name="tick" id="1" type="int64"/>
    <field name="player" id="2" type="int16"/>
    <field name="throwaway" id="3" type="uint8" description="1 if the key is a throwaway one."/>
    <data name="fingerprint" id="4" type="Text"/>
    <data name="local" id="5" type="Text" description="The name. A namesake adds a tab and a number."/>
  </sbe:message>

  <!-- The records of a trace. Times count from its start, and links from 1. A trace that is cut reads to its last
       whole record. -->
  <sbe:message name="Trace" id="30">
    <field name="side" id="1" type="Side"/>
    <field name="protocol" id="2" type="uint16"/>
    <data name="gameId" id="3" type="Text"/>
  </sbe:message>
  <sbe:message name="Packet" id="31" description="A packet that was sent, or that came and was authentic.">
    <field name="timeNs" id="1" type="int64"/>
    <field name="link" id="2" type="int32"/>
    <field name="lane" id="3" type="LaneCode"/>
    <field name="direction" id="4" type="Direction"/>
    <field name="number" id="5" type="int64"/>
    <data name="plain" id="6" type="Bytes" description="With zeros for the bytes of the client's control stream."/>
  </sbe:message>
  <sbe:message name="Control" id="32" description="A whole message of the client's control stream.">
    <field name="timeNs" id="1" type="int64"/>
    <field name="link" id="2" type="int32"/>
    <data name="message" id="3" type="Bytes" description="With zeros for a Login's token and a Volunteer's grantKey. In protocol 1, for a Login's password proof too."/>
  </sbe:message>
  <sbe:message name="Gap" id="33" description="Records that were dropped here, since the disk did not keep up.">
    <field name="count" id="1" type="int64"/>
  </sbe:message>
  <sbe:message name="TraceEnd" id="34">
    <field name="dropped" id="1" type="int64" description="In all the gaps."/>
    <field name="beyondLimit" id="2" type="int64" description="Records left out because the file was full."/>
  </sbe:message>
</sbe:messageSchema>
