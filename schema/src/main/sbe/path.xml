<?xml version="1.0" encoding="UTF-8"?>
<!-- What a host and its guest say to find a direct path. The comment of the package dev.tactus.internal.path says
     when each message is sent. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.internal.pathcodec" id="7782"
                   version="1" byteOrder="littleEndian">
  <types>
    <!-- Two bytes on the wire: the channel has settled the version. -->
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="templateId" primitiveType="uint8"/>
      <type name="schemaId" primitiveType="uint16" presence="constant">7782</type>
      <type name="version" primitiveType="uint16" presence="constant">1</type>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="numInGroup" primitiveType="uint8"/>
    </composite>
  </types>

  <sbe:message name="PathEnvelope" id="4" description="In clear, with no header. One of the others follows, sealed.">
    <field name="channelId" id="1" type="int32"/>
    <field name="number" id="2" type="int64"/>
  </sbe:message>
  <sbe:message name="AddressOffer" id="1" description="Where the sender may be reached. It goes through the relay.">
    <group name="addresses" id="1" description="IPv4 is mapped into IPv6.">
      <field name="high" id="2" type="int64"/>
      <field name="low" id="3" type="int64"/>
      <field name="port" id="4" type="uint16"/>
    </group>
  </sbe:message>
  <sbe:message name="PathProbe" id="2" description="A host echoes a guest's. Its own only opens its NAT.">
    <field name="token" id="1" type="int64"/>
  </sbe:message>
  <sbe:message name="PathEcho" id="3" description="As long as the probe, and sent back the way that it came.">
    <field name="token" id="1" type="int64"/>
  </sbe:message>
</sbe:messageSchema>
