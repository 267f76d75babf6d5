<?xml version="1.0" encoding="UTF-8"?>
<!-- The status query, which LAN discovery broadcasts. A datagram is the header of an ExtensionFrame and one
     message. The schema is independent of the protocol's version, so fields may only be added at the end of a
     block.

     Every answer is shorter than the padded request, so a forged sender gains nothing. QueryLimit limits how many
     are answered. A search of a LAN sends the same request once a second on each network, to UDP port 24737 of the
     IPv4 broadcast address and of ff02::1. A machine's servers share that port, and take only requests from their
     own networks there. Each answers from its game's port, so the answer's source is the address to join. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.internal.querycodec" id="7780"
                   version="1" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="templateId" primitiveType="uint8"/>
      <type name="schemaId" primitiveType="uint16" presence="constant">7780</type>
      <type name="version" primitiveType="uint16" presence="constant">1</type>
    </composite>
    <composite name="Text">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>
  </types>
  <sbe:message name="StatusRequest" id="1" description="Padded with zeros to a datagram of 512 bytes.">
    <field name="nonce" id="1" type="int64" description="Random, so that only who saw the request can answer it."/>
  </sbe:message>
  <sbe:message name="StatusAnswer" id="2">
    <field name="nonce" id="1" type="int64"/>
    <field name="instance" id="2" type="int64" description="Random for each run of a server; the same at all its addresses."/>
    <field name="gameVersion" id="3" type="int32"/>
    <field name="players" id="4" type="uint16"/>
    <field name="maxPlayers" id="5" type="uint16"/>
    <field name="password" id="6" type="uint8" description="1 if joining needs one."/>
    <data name="game" id="7" type="Text"/>
    <data name="name" id="8" type="Text"/>
  </sbe:message>
</sbe:messageSchema>
