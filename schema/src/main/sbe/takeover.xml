<?xml version="1.0" encoding="UTF-8"?>
<!-- What a standby or a successor must know of a room beside its snapshot and its bundles.
     docs/internals/architecture.md says how a takeover uses it. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.internal.takeovercodec" id="7790"
                   version="1" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16" presence="constant">7790</type>
      <type name="version" primitiveType="uint16" presence="constant">1</type>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="numInGroup" primitiveType="uint32" maxValue="1048576"/>
    </composite>
    <composite name="Bytes">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="Text">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>
    <set name="RoomFlags" encodingType="uint8">
      <choice name="waiting">0</choice>
      <choice name="beginRequested">1</choice>
      <choice name="paused">2</choice>
      <choice name="keepsAbsent">3</choice>
    </set>
    <set name="SeatFlags" encodingType="uint8">
      <choice name="throwaway">0</choice>
      <choice name="occupied">1</choice>
      <choice name="ready">2</choice>
      <choice name="inWorld">3</choice>
      <choice name="replacesAnother">4</choice>
    </set>
  </types>

  <sbe:message name="RoomMembers" id="1" description="The fields are those of Membership and SeatImage.">
    <field name="flags" id="1" type="RoomFlags"/>
    <field name="tickRate" id="2" type="uint16"/>
    <field name="lobbyRound" id="3" type="int64"/>
    <field name="tenures" id="4" type="int64"/>
    <group name="seats" id="5">
      <field name="player" id="6" type="int16" description="-1 for a spectator."/>
      <field name="order" id="7" type="uint8"/>
      <field name="flags" id="8" type="SeatFlags"/>
      <field name="instance" id="9" type="int64"/>
      <field name="tenure" id="10" type="int64"/>
      <field name="inputBase" id="11" type="int64"/>
      <field name="firstInputBase" id="21" type="int64"/>
      <field name="lastHeardNs" id="12" type="int64"/>
      <field name="dismissal" id="13" type="uint8" description="A ReasonCode of wire.xml, or 0."/>
      <data name="fingerprint" id="14" type="Text"/>
      <data name="local" id="15" type="Text"/>
      <data name="name" id="16" type="Text"/>
      <data name="joinData" id="17" type="Bytes"/>
      <data name="dismissalMessage" id="18" type="Text"/>
    </group>
    <group name="bans" id="19">
      <data name="fingerprint" id="20" type="Text"/>
    </group>
  </sbe:message>
</sbe:messageSchema>
