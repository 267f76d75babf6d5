<?xml version="1.0" encoding="UTF-8"?>
<!-- What hosts and guests say to a relay, and the proofs of invites. docs/internals/invites.md gives the outline. A
     datagram is the header of an ExtensionFrame and one message. The version is independent of that of wire.xml.

     An end, which is a host or a guest, repeats an unanswered message every 100 ms for 3 s, and then every 500 ms.
     A cookie is a keyed hash of address, port and token, and holds for 16 to 32 s. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.internal.relaycodec" id="7779"
                   version="1" byteOrder="littleEndian">
  <types>
    <!-- Two bytes on the wire: Refresh settles the version. -->
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="templateId" primitiveType="uint8"/>
      <type name="schemaId" primitiveType="uint16" presence="constant">7779</type>
      <type name="version" primitiveType="uint16" presence="constant">1</type>
    </composite>
    <composite name="Blob">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <type name="Bytes10" primitiveType="char" length="10"/>
    <type name="Bytes16" primitiveType="char" length="16"/>
    <type name="Bytes32" primitiveType="char" length="32"/>
    <type name="Bytes64" primitiveType="char" length="64"/>
    <type name="GrantIds" primitiveType="int64" length="8" description="Ids of Delegations. Zero is none."/>
    <composite name="Endpoint" description="An IPv6 address, or an IPv4 address mapped into one, and a port.">
      <type name="high" primitiveType="int64"/>
      <type name="low" primitiveType="int64"/>
      <type name="port" primitiveType="uint16"/>
    </composite>
    <set name="EndFlags" encodingType="uint8">
      <choice name="hidden" description="This end has relay.only.">0</choice>
      <choice name="resuming" description="This host held the invite when it last heard from a relay.">1</choice>
    </set>
    <enum name="RelayRefusal" encodingType="uint8">
      <validValue name="WRONG_VERSION">1</validValue>
      <validValue name="UNKNOWN_INVITE">2</validValue>
      <validValue name="FULL">3</validValue>
      <validValue name="ADDRESS_LIMIT">4</validValue>
      <validValue name="WRONG_SECRET">5</validValue>
      <validValue name="BAD_PROOF">6</validValue>
      <validValue name="EXPIRED">7</validValue>
      <validValue name="TAKEN">8</validValue>
    </enum>
  </types>

  <!-- Every datagram's message starts with the token of the host or guest that sends or receives it. -->
  <!-- The relay rewrites this header and passes the datagram on. No message names a destination address. The
       guestId is a hash of the guest's token and address, so it stays the same when the relay restarts. A guest
       that moves takes a new place, and the host follows it as it follows any client to a new address. -->
  <sbe:message name="Forward" id="1" description="A channel's datagram follows.">
    <field name="token" id="1" type="int64"/>
    <field name="guestId" id="2" type="int64" description="Zero from and to a guest."/>
    <field name="source" id="3" type="Endpoint" description="To a host, the guest's. A stand-in has port zero."/>
  </sbe:message>
  <!-- An end sends a Refresh every second, which keeps its place and its NAT's mapping. Every version keeps Refresh
       and Refused as they are, so that it can tell another version. -->
  <sbe:message name="Refresh" id="2" blockLength="42" description="Padded to the length of Granted.">
    <field name="token" id="1" type="int64"/>
    <field name="cookie" id="2" type="int64"/>
    <field name="protocol" id="3" type="uint8"/>
  </sbe:message>
  <sbe:message name="Refused" id="3">
    <field name="token" id="1" type="int64"/>
    <field name="reason" id="2" type="RelayRefusal"/>
  </sbe:message>
  <!-- The relay keeps nothing, and the end sends its Register or Allocate with this cookie. When an invite changes
       hands, the old holder's guests get one too, and so fetch the new holder's proof. -->
  <sbe:message name="Challenge" id="4" description="The relay does not know this token at this address.">
    <field name="token" id="1" type="int64"/>
    <field name="cookie" id="2" type="int64"/>
    <field name="timeS" id="3" type="uint32"/>
  </sbe:message>
  <!-- A host takes its invite, or names other successors. The answer is Granted or Refused. The proof is signed
       over this message and so over its cookie, which keeps it from being replayed at another address. The host
       registers again until Granted has its latest revision. So a player who leaves, or is kicked or banned, loses
       the right to the invite as soon as one datagram reaches the relay. -->
  <sbe:message name="Register" id="5">
    <field name="token" id="1" type="int64"/>
    <field name="cookie" id="2" type="int64"/>
    <field name="flags" id="3" type="EndFlags"/>
    <field name="releaseDigest" id="4" type="Bytes16"/>
    <field name="permit" id="5" type="Bytes16"/>
    <field name="revision" id="7" type="int32" description="Rises with each change of the successors."/>
    <field name="successors" id="8" type="GrantIds" description="The grants of this host that stand."/>
    <data name="proof" id="6" type="Blob"/>
  </sbe:message>
  <!-- A guest takes a place. The answer is Allocated or Refused. A guest starts with this and not with a Refresh,
       since the answer has both the cookie and the proof. Its first Forward follows right behind its echo of the
       cookie, so the first contact costs one round trip. -->
  <sbe:message name="Allocate" id="6" description="Zeros follow, up to the length of the longest Allocated.">
    <field name="token" id="1" type="int64"/>
    <field name="cookie" id="2" type="int64"/>
    <field name="flags" id="3" type="EndFlags"/>
    <field name="invite" id="4" type="Bytes10"/>
  </sbe:message>
  <sbe:message name="Granted" id="7" description="Answers a Register or a Refresh.">
    <field name="token" id="1" type="int64"/>
    <field name="cookie" id="2" type="int64"/>
    <field name="observed" id="3" type="Endpoint"/>
    <field name="timeS" id="4" type="uint32"/>
    <field name="revision" id="5" type="int32" description="Of the successors that the relay has for this host."/>
  </sbe:message>
  <sbe:message name="Allocated" id="8">
    <field name="token" id="1" type="int64"/>
    <field name="cookie" id="2" type="int64" description="Zero if the guest has its place. Else it must echo this."/>
    <field name="observed" id="3" type="Endpoint"/>
    <data name="proof" id="4" type="Blob"/>
  </sbe:message>
  <sbe:message name="Probe" id="9" description="Somebody claims this host's invite. It keeps it by a Refresh.">
    <field name="token" id="1" type="int64"/>
    <field name="cookie" id="2" type="int64"/>
  </sbe:message>
  <!-- Gives the place up, and gets no answer. The secret has not travelled before, so an onlooker cannot forge
       this. -->
  <sbe:message name="Release" id="10">
    <field name="token" id="1" type="int64"/>
    <field name="secret" id="2" type="Bytes16" description="What a host's releaseDigest or a guest's token was made from."/>
    <field name="successors" id="3" type="GrantIds" description="A host's last word on which of its grants stand."/>
  </sbe:message>

  <!-- These are no datagrams, and have no header. -->
  <sbe:message name="Delegation" id="22" description="A chain is the owner's public key, and one of these for each successor.">
    <field name="key" id="1" type="Bytes32" description="The successor's public key."/>
    <field name="grantId" id="4" type="int64" description="By which the host that signed it names this successor."/>
    <field name="expiresS" id="2" type="uint32" description="Seconds since 1970, by the relay's clock."/>
    <field name="signature" id="3" type="Bytes64" description="By the key before it in the chain."/>
  </sbe:message>
  <sbe:message name="Proof" id="20" description="Says which server holds an invite.">
    <field name="serverFingerprint" id="1" type="Bytes16"/>
    <field name="claimDigest" id="2" type="Bytes16" description="Ties the proof to one Register."/>
    <field name="signedS" id="5" type="uint32" description="Seconds since 1970, by the relay's clock."/>
    <field name="signature" id="3" type="Bytes64" description="By the last key of the chain."/>
    <data name="chain" id="4" type="Blob"/>
  </sbe:message>
  <sbe:message name="Grant" id="21" description="What a host gives a successor, over their encrypted link.">
    <field name="privateKey" id="1" type="Bytes32"/>
    <field name="permit" id="2" type="Bytes16"/>
    <data name="chain" id="3" type="Blob"/>
  </sbe:message>
</sbe:messageSchema>
