<?xml version="1.0" encoding="UTF-8"?>
<!-- The Tactus wire format. docs/internals/protocol.md gives the outline, and GoldenBytesTest pins the bytes.

     A "short form" is the low bits of a counter. Its reader takes the nearest value that has those bits. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="dev.tactus.internal.codec" id="7777" version="1"
                   byteOrder="littleEndian">
  <types>
    <!-- Two bytes on the wire: Hello settles the schema and its version once for the whole link. -->
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint8"/>
      <type name="templateId" primitiveType="uint8"/>
      <type name="schemaId" primitiveType="uint16" presence="constant">7777</type>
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
    <composite name="FewBytes">
      <type name="length" primitiveType="uint8"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="Text">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>
    <composite name="RecordHeader" description="Precedes each message in a stream.">
      <type name="length" primitiveType="uint16"/>
    </composite>
    <!-- A packet is acknowledged only if all its segments were kept. -->
    <composite name="Acknowledgement" description="Opens every decrypted packet.">
      <type name="newest" primitiveType="uint16" description="Short form of the newest packet number received."/>
      <type name="received" primitiveType="uint32" description="Bit n stands for packet newest - n."/>
      <type name="delay" primitiveType="uint16" description="How long the newest was held, in units of 4 us."/>
    </composite>
    <enum name="Flag" encodingType="uint8">
      <validValue name="NO">0</validValue>
      <validValue name="YES">1</validValue>
    </enum>
    <enum name="EventType" encodingType="uint8">
      <validValue name="HELD">1</validValue>
      <validValue name="COMMAND">2</validValue>
      <validValue name="REFUSED" description="An input that the game refused: it uses up its number.">3</validValue>
      <validValue name="CLEARED">4</validValue>
      <validValue name="JOINED" description="The payload is a Joined.">5</validValue>
      <validValue name="LEFT" description="The payload is a Left.">6</validValue>
      <validValue name="FORGOTTEN">7</validValue>
      <validValue name="HASH" description="The payload is a Hash.">8</validValue>
      <validValue name="PAUSED">9</validValue>
      <validValue name="RESUMED">10</validValue>
      <validValue name="TICK_RATE" description="The payload is a TickRate.">11</validValue>
      <validValue name="END" description="The host ends the match. The payload is the result.">12</validValue>
      <validValue name="CLOSED" description="The last bundle of an epoch.">13</validValue>
      <!-- The server looks at each present player's link four times a second. The link counts as down if none of
           its packets has been acknowledged for 700 ms, or if the client has not caught up. These two change the
           roster, and the game sees no event. -->
      <validValue name="DISCONNECTED" description="A present player's link is down.">14</validValue>
      <validValue name="RECONNECTED">15</validValue>
    </enum>
    <enum name="ReasonCode" encodingType="uint8">
      <validValue name="GOODBYE">1</validValue>
      <validValue name="TIMEOUT">2</validValue>
      <validValue name="UNREACHABLE">3</validValue>
      <validValue name="WRONG_PROTOCOL">4</validValue>
      <validValue name="WRONG_GAME">5</validValue>
      <validValue name="WRONG_PASSWORD">6</validValue>
      <validValue name="WRONG_SERVER_KEY">7</validValue>
      <validValue name="BAD_NAME">8</validValue>
      <validValue name="NO_SUCH_ROOM">9</validValue>
      <validValue name="FULL">10</validValue>
      <validValue name="NOT_ADMITTED">11</validValue>
      <validValue name="RATE_LIMITED">12</validValue>
      <validValue name="KICKED">13</validValue>
      <validValue name="BANNED">14</validValue>
      <validValue name="REPLACED">15</validValue>
      <validValue name="TOO_SLOW">16</validValue>
      <validValue name="TOO_LARGE">17</validValue>
      <validValue name="DESYNC">18</validValue>
      <validValue name="BAD_DATA">19</validValue>
      <validValue name="FAILED">20</validValue>
      <validValue name="SERVER_CLOSED">21</validValue>
      <validValue name="ROOM_CLOSED">22</validValue>
      <validValue name="ROOM_NOT_READY">23</validValue>
      <validValue name="RESTARTING">24</validValue>
    </enum>
    <enum name="LagCode" encodingType="uint8">
      <validValue name="LINK">1</validValue>
      <validValue name="CPU">2</validValue>
    </enum>
  </types>

  <!-- Datagrams -->
  <!-- On the wire this is 06 01, the letters TCTS and the version, so any two releases can name both versions. A
       server answers another version with a Hello alone. -->
  <sbe:message name="Hello" id="1" description="Opens a link, both ways. This layout never changes.">
    <field name="magic" id="1" type="uint32"/>
    <field name="protocol" id="2" type="uint16"/>
  </sbe:message>
  <!-- The client repeats step 1 every 100 ms until it is answered, and step 3 until a packet comes. The server
       sends step 2 for each step 1 that it gets. -->
  <sbe:message name="KeyExchange" id="2" description="One of the three messages of Noise XX. Follows a Hello.">
    <field name="step" id="1" type="uint8"/>
    <data name="noise" id="2" type="Bytes"/>
  </sbe:message>
  <sbe:message name="Sealed" id="3" description="The rest of the datagram is one encrypted packet and its tag.">
    <field name="number" id="1" type="uint16"/>
  </sbe:message>
  <!-- The client sends this with a keep-alive, every 100 ms until it is answered. The bulk link has the keys of the
       offer's bulkLane. -->
  <sbe:message name="Attach" id="4" description="Ties a bulk channel to the snapshot that was offered with this ticket.">
    <field name="ticketHigh" id="1" type="int64" semanticType="hex"/>
    <field name="ticketLow" id="2" type="int64" semanticType="hex"/>
  </sbe:message>

  <!-- Layouts that travel without a message header -->
  <sbe:message name="Packet" id="8" description="What a Sealed decrypts to. Frames follow, up to its end.">
    <field name="acknowledgement" id="1" type="Acknowledgement"/>
  </sbe:message>
  <sbe:message name="StreamRecord" id="9" description="One message of a stream follows.">
    <field name="prefix" id="1" type="RecordHeader"/>
  </sbe:message>

  <!-- Frames of a packet -->
  <!-- Stream 0 has the control messages, both ways. The ids from 1 to 127 are bundles from the server and inputs
       from the client, and each Welcome takes a new one. Those from 128 to 254 are snapshots, each one LZ4 block.
       In the other streams, each message follows a RecordHeader. -->
  <sbe:message name="Segment" id="10" description="Bytes of a stream.">
    <field name="stream" id="1" type="uint8"/>
    <field name="position" id="2" type="uint32"/>
    <data name="bytes" id="3" type="Bytes"/>
  </sbe:message>
  <!-- Sent ten times a second. A predicting client aims its inputs by untilCloseNs. The error that an asymmetric
       path leaves in the client's clock cancels there, since the way up is longer or shorter by as much. -->
  <sbe:message name="Clock" id="11" description="Server to client: when this packet was sent.">
    <field name="timeNs" id="1" type="int64"/>
    <field name="timeBase" id="2" type="uint8" description="Changes when the server skips a freeze."/>
    <field name="tick" id="3" type="int64" description="The last closed tick."/>
    <field name="untilCloseNs" id="4" type="int32" description="From now to the next tick's scheduled close."/>
    <field name="tickRate" id="5" type="uint16" description="0 while no tick is scheduled."/>
  </sbe:message>
  <sbe:message name="Progress" id="12" description="Client to server: how far the game has stepped.">
    <field name="stream" id="1" type="uint8"/>
    <field name="position" id="2" type="uint32"/>
    <field name="waitingTicks" id="3" type="uint16" description="Bundles received but not stepped."/>
  </sbe:message>
  <!-- It has each player's value that the peer lacks. If the packet is lost, those players' newest values go again.
       The receiver ignores a value from a packet that is older than the last one with that player. On a new link
       both sides start with no values. -->
  <sbe:message name="Signals" id="13" description="Both ways, and last in its packet: signals that have changed.">
    <group name="players" id="1">
      <field name="player" id="2" type="int16" description="From a client, which of its players, from 0."/>
      <data name="value" id="3" type="FewBytes" description="Empty if the player has none, or is out of view."/>
    </group>
  </sbe:message>

  <!-- The client's control stream -->
  <!-- The client sends steps 1 and 3. A server sends a Goodbye in place of step 2 if it has no password, and in
       place of step 4 if M1 is wrong. -->
  <sbe:message name="Password" id="26" description="Both ways, before a Login: one of the four messages of SRP-6a.">
    <field name="step" id="1" type="uint8"/>
    <data name="value" id="2" type="Bytes" description="By step: nothing; B; A and M1; M2. Big-endian, 256 or 32 bytes each."/>
  </sbe:message>
  <sbe:message name="LocalJoin" id="29" description="Before a Login: one further player on this client.">
    <data name="name" id="1" type="Text"/>
    <data name="joinData" id="2" type="Bytes"/>
  </sbe:message>
  <!-- The answer is a Welcome, a Goodbye with the reason, or a Redirect. A server that may take the room over can
       hold the login until it has the room. -->
  <sbe:message name="Login" id="20">
    <field name="gameVersion" id="1" type="int32"/>
    <field name="contentHash" id="2" type="int64" semanticType="hex"/>
    <field name="instance" id="3" type="int64" semanticType="hex" description="Random for each client, and kept when it reconnects."/>
    <field name="spectator" id="4" type="Flag"/>
    <field name="returning" id="5" type="Flag" description="This instance has been welcomed before."/>
    <field name="epoch" id="6" type="int64" semanticType="hex" description="The epoch whose state the client holds, or 0."/>
    <field name="position" id="7" type="int64" description="How far it holds that epoch's bundles."/>
    <field name="throwaway" id="14" type="Flag" description="The client's key is a throwaway one, so it will not come back."/>
    <field name="derived" id="15" type="Flag" description="The key follows from the name. Only a server in memory takes it."/>
    <field name="generation" id="16" type="int64" semanticType="hex" description="Of the server that those bundles came from."/>
    <data name="gameId" id="8" type="Text"/>
    <data name="room" id="9" type="Text"/>
    <data name="name" id="10" type="Text"/>
    <data name="joinData" id="11" type="Bytes"/>
    <data name="token" id="13" type="Bytes"/>
  </sbe:message>
  <!-- After a reconnection the client sends every input that it has not seen in a bundle, and the server skips the
       numbers that it has. Local players share the stream, but each seat counts its own inputs. -->
  <sbe:message name="Ready" id="21" description="The client has caught up, and opens its input stream.">
    <field name="stream" id="1" type="uint8" description="The same id as the bundle stream that it has caught up with."/>
    <field name="position" id="2" type="int64"/>
    <field name="firstInput" id="3" type="int64" description="The number of the first player's first input from there on."/>
    <group name="others" id="4" description="The same for each further local player.">
      <field name="firstInput" id="5" type="int64"/>
    </group>
  </sbe:message>
  <sbe:message name="Release" id="22" description="The game stopped polling: clear its held input.">
    <field name="position" id="1" type="int64" description="After the inputs up to here."/>
  </sbe:message>
  <!-- The client stops stepping. The answer is a Snapshot of a tick that the client has not passed, and bundles and
       inputs flow on meanwhile. -->
  <sbe:message name="Desync" id="23" description="The hashes of a tick differ. Asks for a Snapshot to repair with.">
    <field name="tick" id="1" type="int64"/>
  </sbe:message>
  <sbe:message name="Downloaded" id="25" description="The client holds a whole snapshot.">
    <field name="stream" id="1" type="uint8"/>
  </sbe:message>
  <!-- The server ignores one that is meant for another round. -->
  <sbe:message name="Choice" id="27" description="What a player has set in the lobby. It is sent again on each new link.">
    <field name="round" id="1" type="int64" semanticType="hex" description="The lobby that it is meant for."/>
    <field name="ready" id="2" type="Flag"/>
    <field name="local" id="4" type="uint8" description="Which of the client's players, from 0."/>
    <data name="joinData" id="3" type="Bytes"/>
  </sbe:message>
  <!-- It is sent once, and not again on a new link. -->
  <sbe:message name="Say" id="28" description="A line of chat, for the lobby.">
    <field name="local" id="2" type="uint8"/>
    <data name="text" id="1" type="Text"/>
  </sbe:message>
  <!-- The server sequences a client's leave after the inputs up to the position. The sender waits up to 900 ms for
       the acknowledgement. After RESTARTING the client dials again for timeout.seat. SERVER_CLOSED from a host with
       migration is final only if its last Successors was empty. -->
  <sbe:message name="Goodbye" id="24" description="Either side ends the link for good.">
    <field name="reason" id="1" type="ReasonCode"/>
    <field name="position" id="2" type="int64" description="Where the sender's input stream ends, or -1."/>
    <data name="message" id="3" type="Text"/>
  </sbe:message>

  <!-- The server's control stream -->
  <!-- A takeover keeps the epoch, the stream's positions and each seat's tenure, and raises the generation. A
       client ignores a welcome to its epoch with a lower generation under the same key. If lastInput is below what
       the client has seen confirmed, it sends those inputs again under their numbers.

       After host migration a match can have several histories, and the forks list the last 64 hosts of this one. A
       client remembers how its inputs were numbered in each tenure that it has had in the epoch. If the welcome has
       one of those tenures, the client goes back to that numbering, and sends what follows lastInput. If it has
       another, and the forks show that this host never heard of the client's earlier tenures, the client sends all
       its inputs again, numbered after lastInput. Otherwise it has lost its seat, and reports its open inputs as
       UNKNOWN. -->
  <sbe:message name="Welcome" id="30" description="Admits a client to a match. A Resume or a Snapshot follows.">
    <field name="epoch" id="1" type="int64" semanticType="hex"/>
    <field name="seed" id="2" type="int64"/>
    <field name="player" id="3" type="int16" description="-1 for a spectator."/>
    <field name="lastInput" id="4" type="int64" description="The last input number that the server took from this seat."/>
    <field name="tickRate" id="5" type="uint16"/>
    <field name="hashInterval" id="6" type="int32"/>
    <field name="maxSeats" id="7" type="uint16"/>
    <field name="maxHeldBytes" id="8" type="uint16"/>
    <field name="maxCommandBytes" id="9" type="uint16"/>
    <field name="inputDelayUs" id="10" type="int32"/>
    <field name="seatTimeoutMs" id="11" type="int32"/>
    <field name="heldTimeoutMs" id="12" type="int32"/>
    <field name="tenure" id="13" type="int64" semanticType="hex" description="Changes whenever the seat passes to another instance."/>
    <field name="waiting" id="14" type="Flag" description="The match has not had its first tick yet."/>
    <field name="generation" id="20" type="int64" semanticType="hex" description="Rises when another server takes the room over."/>
    <field name="sinceTick" id="21" type="int64" description="The last tick before that. Hashes up to it may be missing or repeated."/>
    <group name="others" id="16" description="The seats of the further local players, in the order of their LocalJoins.">
      <field name="player" id="17" type="int16"/>
      <field name="tenure" id="18" type="int64" semanticType="hex"/>
      <field name="lastInput" id="19" type="int64"/>
    </group>
    <group name="forks" id="22" description="The hosts that a player's server has its match from, newest first.">
      <field name="generation" id="23" type="int64" semanticType="hex"/>
      <field name="tenures" id="24" type="int64" semanticType="hex" description="The highest tenure that it has from that host."/>
    </group>
    <data name="parameters" id="15" type="Bytes"/>
  </sbe:message>
  <!-- A client gets this only if its bundles are a prefix of this server's, and the bundle log still has their end.
       Of a successor's forks, only the first can be resumed. The position is that of the Login, even if the client
       has got further on its old link since. -->
  <sbe:message name="Resume" id="31" description="Bundles go on from where the client stood.">
    <field name="stream" id="1" type="uint8"/>
    <field name="position" id="2" type="int64"/>
  </sbe:message>
  <!-- One of up to 128 KiB, packed, travels on the main link behind the bundles, and a larger one on a bulk
       channel. The server drops a transfer that stands still for 10 s, or delivers under 256 KiB in that time while
       others wait for its place. The client then reconnects, and after the third time is TOO_SLOW. A download that
       is cut by a reconnection starts again. -->
  <sbe:message name="Snapshot" id="32" description="Offers the state after a tick, and the bundles that follow it.">
    <field name="bundleStream" id="1" type="uint8" description="For a repair, the stream that is already running."/>
    <field name="position" id="2" type="int64"/>
    <field name="tick" id="3" type="int64"/>
    <field name="stream" id="4" type="uint8"/>
    <field name="packedBytes" id="5" type="int32"/>
    <field name="stateBytes" id="6" type="int32"/>
    <field name="checksum" id="7" type="int64" semanticType="hex" description="XXH3 of the unpacked state. An inexact game's checkpoint follows its fields, behind an int32 length."/>
    <field name="bulkLane" id="8" type="uint16" description="The nonce space of the bulk link, or 0 to use this link."/>
    <field name="ticketHigh" id="9" type="int64" semanticType="hex"/>
    <field name="ticketLow" id="10" type="int64" semanticType="hex"/>
  </sbe:message>
  <sbe:message name="Laggards" id="33" description="The players who lag now.">
    <group name="players" id="1">
      <field name="player" id="2" type="int16"/>
      <field name="cause" id="3" type="LagCode"/>
      <field name="behindMs" id="4" type="uint16"/>
    </group>
  </sbe:message>
  <!-- Sent with lobby.enabled: on each new link, and when the lobby opens, closes or changes. A round is one stay
       in the lobby. The server looks for changes ten times a second, and sends up to 16 KiB once all its earlier
       control messages are acknowledged. It reads no input until the match begins. -->
  <sbe:message name="Lobby" id="34" description="The members who have changed since this link's last Lobby of the round.">
    <field name="round" id="1" type="int64" semanticType="hex" description="Changes whenever a match begins."/>
    <field name="open" id="2" type="Flag"/>
    <group name="members" id="3">
      <field name="slot" id="4" type="uint16" description="The member's place in the list."/>
      <field name="player" id="5" type="int16" description="-1 for a spectator."/>
      <field name="ready" id="6" type="Flag"/>
      <field name="connected" id="7" type="Flag"/>
      <data name="name" id="8" type="Text" description="Empty if the slot has become free."/>
      <data name="joinData" id="9" type="Bytes"/>
    </group>
  </sbe:message>
  <!-- A new link gets the session's last 256 again, and the client skips the numbers that it has. -->
  <sbe:message name="Chat" id="35" description="A line that was said in the lobby. A new link repeats the recent ones.">
    <field name="number" id="1" type="int64" semanticType="hex" description="Counts up from a random start."/>
    <field name="player" id="2" type="int16" description="-1 for the host, -2 for a spectator."/>
    <data name="name" id="3" type="Text"/>
    <data name="text" id="4" type="Text"/>
  </sbe:message>
  <!-- It comes before the Goodbye of a room that closes with such a match, and before the Welcome to a match that
       replaces one. -->
  <sbe:message name="Unplayed" id="36" description="The match was replaced or closed before it began, so no input was applied.">
    <field name="epoch" id="1" type="int64" semanticType="hex"/>
  </sbe:message>
  <!-- In answer to a login, the client closes the link and logs in at the address. If that server does not answer,
       it asks the first again. In play, the client logs in there as well, and nothing changes if that fails. It
       follows 4 redirections a second. -->
  <sbe:message name="Redirect" id="37" description="Has the client log in at another server. In play it keeps this link meanwhile.">
    <data name="address" id="1" type="Text"/>
    <data name="serverKey" id="2" type="Text" description="That server's fingerprint, or empty if it is the sender's."/>
  </sbe:message>
  <!-- The client logs in at the standby after 250 ms without a packet. Once the link is lost it also asks the
       others, and the server that the player named, in turns of 750 ms. -->
  <sbe:message name="Fallbacks" id="38" description="Servers with the sender's key, for when it falls silent. Replaces the last.">
    <group name="others" id="1" description="Those that can tell where the room is.">
      <data name="address" id="2" type="Text"/>
    </group>
    <data name="standby" id="3" type="Text" description="The one that would take the room over, or empty."/>
  </sbe:message>

  <!-- Host migration, on the control streams -->
  <!-- Sent with migration.enabled: on each new link, and within 100 ms of a change. A loopback address here, in
       Rivals or in a Redirect to a successor stands for the sender's machine. -->
  <sbe:message name="Successors" id="90" description="To all: the clients that would take the match over, first choice first.">
    <field name="exposed" id="1" type="Flag" description="The host listens on more than loopback."/>
    <field name="exclusive" id="6" type="Flag" description="Follow no other holder of the invite, since a player who was sent away may have a grant."/>
    <group name="servers" id="2">
      <data name="address" id="3" type="Text" description="Empty if either client came by an invite."/>
      <data name="serverKey" id="4" type="Text"/>
    </group>
    <data name="invite" id="5" type="Text" description="The host's code, or empty."/>
  </sbe:message>
  <!-- Sent on each new link. It lists the hosts that the sender's client has lost, and the other successors and
       the rivals of its earlier hosts. -->
  <sbe:message name="Rivals" id="97" description="To all, from a successor without an invite: the servers that may have the match too.">
    <group name="servers" id="1">
      <field name="ageMs" id="2" type="uint32" description="How long ago the sender's match parted from theirs."/>
      <data name="address" id="3" type="Text"/>
      <data name="serverKey" id="4" type="Text"/>
    </group>
  </sbe:message>
  <!-- Sent once on each link, after the first Successors. -->
  <sbe:message name="Volunteer" id="91" description="To the host: this client is willing, and would start this server.">
    <field name="port" id="1" type="uint16" description="0 if its address must not go to others."/>
    <data name="serverKey" id="2" type="Text"/>
    <data name="grantKey" id="3" type="FewBytes" description="16 random bytes, for wrapping an InviteGrant."/>
  </sbe:message>
  <!-- Sent whenever seats or bans change. The members are a RoomMembers of takeover.xml. A client that has once
       been a successor goes on getting these, even if it drops out of the list.

       Bundles travel in another stream, and could overtake a handover. So a newcomer's first inputs wait up to
       500 ms for the successors to acknowledge a handover with its seat. A slower successor has its bundles held
       back at those inputs until it does. -->
  <sbe:message name="Handover" id="92" description="To a successor: the next piece of a HostRules and the room's members.">
    <field name="last" id="1" type="Flag" description="The pieces so far are a whole, which replaces the one before."/>
    <data name="bytes" id="2" type="Bytes"/>
  </sbe:message>
  <sbe:message name="HostRules" id="93" description="The host's settings that a successor keeps, beside those in a Welcome.">
    <field name="maxPlayers" id="1" type="uint16"/>
    <field name="maxSpectators" id="2" type="uint16"/>
    <field name="minPlayers" id="3" type="uint16"/>
    <field name="inputsPerTick" id="4" type="uint16"/>
    <field name="inputBytesPerTick" id="5" type="uint16"/>
    <field name="signalRate" id="6" type="uint8"/>
    <field name="lobby" id="7" type="Flag"/>
    <field name="autoStart" id="8" type="Flag"/>
    <field name="query" id="9" type="Flag"/>
    <field name="discovery" id="10" type="Flag"/>
    <field name="checksLogins" id="11" type="Flag" description="The host has an admission hook."/>
    <data name="name" id="12" type="Text"/>
  </sbe:message>
  <!-- Sent on each new link and every hour. The grant is wrapped so that no trace holds it. -->
  <sbe:message name="InviteGrant" id="94" description="To a successor: what it needs to claim the invite.">
    <field name="relayOnly" id="1" type="Flag"/>
    <data name="relay" id="2" type="Text"/>
    <data name="grant" id="3" type="Bytes" description="A Grant of relay.xml, after a nonce of 12 bytes and in AES-GCM under the grantKey."/>
  </sbe:message>
  <!-- A successor without an invite sends this after a login at one of its rivals. The rival answers a second
       later: with a Rejoin if it keeps its match, and otherwise with a Redirect to all its clients. If two
       successors look for each other, only the one with the lower fingerprint answers. -->
  <sbe:message name="Split" id="95" description="To a host that still lives: this client has started a server for its match.">
    <field name="port" id="1" type="uint16"/>
    <field name="clients" id="3" type="uint16" description="How many have a working link to that server."/>
    <field name="epoch" id="4" type="int64" description="That of the match which it took over."/>
    <data name="serverKey" id="2" type="Text"/>
  </sbe:message>
  <sbe:message name="Rejoin" id="96" description="The answer to a Split from a host that keeps its match.">
    <field name="sameMatch" id="1" type="Flag" description="The host has had the match of that epoch."/>
    <field name="hasGuests" id="2" type="Flag" description="A client on another machine is still with it."/>
  </sbe:message>

  <!-- The input stream -->
  <sbe:message name="Input" id="40" description="Its number follows from its place among its player's.">
    <field name="type" id="1" type="EventType" description="HELD or COMMAND."/>
    <field name="timeUs" id="2" type="uint32" description="Short form of a time on the server's clock."/>
    <data name="payload" id="3" type="Bytes"/>
  </sbe:message>
  <sbe:message name="InputOf" id="42" description="The next Input is a further local player's, and not the first's.">
    <field name="local" id="1" type="uint8"/>
  </sbe:message>
  <sbe:message name="Aim" id="41" description="Gives the next Input a target tick.">
    <field name="tick" id="1" type="int64"/>
  </sbe:message>

  <!-- The bundle stream. A Bundle, its events and their payloads have no message header: the place gives the type.
       Files hold these same bytes, so a change here, or to a code that a bundle can hold, needs a new file format. -->
  <sbe:message name="Bundle" id="50" description="One tick. Its number follows from its place in the stream.">
    <field name="eventCount" id="1" type="uint16" description="So many events follow, up to the record's end."/>
  </sbe:message>
  <!-- An event is a ShortEvent or a LongEvent, as the lowest bit of its first byte says, and then its payload. A
       writer uses the short form whenever it can, and a reader takes any event in the long one. A reader refuses a
       bundle that ends before its last event does or goes on after it, an unknown type, and a payload above 4096
       bytes. The server caps an age at 65,534, which is 1.3 s. For example, with the RecordHeader:

         0e00 0200            14 bytes, 2 events
         8600 3200 ab         a COMMAND of player 2, 1 ms old, with the payload ab
         13 ffff 0000 0000    PAUSED, from the server, without a payload -->
  <sbe:message name="ShortEvent" id="55" description="A HELD or COMMAND of a player below 1024, with up to 15 bytes.">
    <field name="head" id="1" type="uint16"
           description="Bit 0 is 0. Bit 1 is 0 for HELD, 1 for COMMAND. Bits 2 to 5 are the length, 6 to 15 the player."/>
    <field name="age" id="2" type="uint16" description="From its timestamp to the tick's close, in units of 20 us."/>
  </sbe:message>
  <sbe:message name="LongEvent" id="56" description="Any other event.">
    <field name="head" id="1" type="uint8" description="Bit 0 is 1. Bits 1 to 7 are the EventType."/>
    <field name="player" id="2" type="int16" description="-1 for the server."/>
    <field name="age" id="3" type="uint16" description="As in a ShortEvent."/>
    <field name="length" id="4" type="uint16" description="Of the payload: at most 4096."/>
  </sbe:message>
  <sbe:message name="Joined" id="51">
    <field name="lastInput" id="1" type="int64"/>
    <data name="name" id="2" type="Text"/>
    <data name="joinData" id="3" type="Bytes"/>
  </sbe:message>
  <sbe:message name="Left" id="52">
    <field name="reason" id="1" type="ReasonCode"/>
  </sbe:message>
  <sbe:message name="Hash" id="53">
    <field name="tick" id="1" type="int64"/>
    <field name="hash" id="2" type="int64" semanticType="hex"/>
  </sbe:message>
  <sbe:message name="TickRate" id="54" description="Holds from the next tick on.">
    <field name="tickRate" id="1" type="uint16"/>
  </sbe:message>
</sbe:messageSchema>
