<?xml version="1.0" encoding="UTF-8"?>
<!-- Arena's inputs, signal and match parameters. The engine carries them as opaque bytes. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.arena.codec" id="1" version="1"
                   byteOrder="littleEndian">
  <types>
    <!-- Two bytes on the wire: the game's version in the handshake settles the schema. -->
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="templateId" primitiveType="uint8"/>
      <type name="schemaId" primitiveType="uint16" presence="constant">1</type>
      <type name="version" primitiveType="uint16" presence="constant">1</type>
    </composite>
    <composite name="Line">
      <type name="length" primitiveType="uint8"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>
  </types>

  <sbe:message name="Walk" id="1" description="Held: where the player steers. North is negative y.">
    <field name="dx" id="1" type="int8" description="-1, 0 or 1."/>
    <field name="dy" id="2" type="int8" description="-1, 0 or 1."/>
  </sbe:message>
  <sbe:message name="Chop" id="2" description="Command: fell the tree on a tile, if it is in reach.">
    <field name="column" id="1" type="uint8"/>
    <field name="row" id="2" type="uint8"/>
  </sbe:message>
  <sbe:message name="Say" id="3" description="Command: a line of chat, 1 to 240 bytes.">
    <data name="text" id="1" type="Line"/>
  </sbe:message>
  <sbe:message name="Parameters" id="4" description="What a match is made from, besides its seed.">
    <field name="mapBytes" id="1" type="int32"/>
  </sbe:message>
  <sbe:message name="Point" id="5" description="Signal: where on the map the player's cursor is, in units.">
    <field name="x" id="1" type="uint16"/>
    <field name="y" id="2" type="uint16"/>
  </sbe:message>
</sbe:messageSchema>
