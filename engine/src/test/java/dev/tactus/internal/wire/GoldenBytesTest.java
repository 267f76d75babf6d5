package dev.tactus.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.codec.AimEncoder;
import dev.tactus.internal.codec.AttachEncoder;
import dev.tactus.internal.codec.ChatEncoder;
import dev.tactus.internal.codec.ChoiceEncoder;
import dev.tactus.internal.codec.ClockEncoder;
import dev.tactus.internal.codec.DesyncEncoder;
import dev.tactus.internal.codec.DownloadedEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.GoodbyeEncoder;
import dev.tactus.internal.codec.HandoverEncoder;
import dev.tactus.internal.codec.HashEncoder;
import dev.tactus.internal.codec.HostRulesEncoder;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.InputOfEncoder;
import dev.tactus.internal.codec.InviteGrantEncoder;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.codec.LagCode;
import dev.tactus.internal.codec.LaggardsEncoder;
import dev.tactus.internal.codec.LeftEncoder;
import dev.tactus.internal.codec.LobbyEncoder;
import dev.tactus.internal.codec.LocalJoinEncoder;
import dev.tactus.internal.codec.LoginEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.PacketEncoder;
import dev.tactus.internal.codec.ProgressEncoder;
import dev.tactus.internal.codec.ReadyEncoder;
import dev.tactus.internal.codec.ReasonCode;
import dev.tactus.internal.codec.RejoinEncoder;
import dev.tactus.internal.codec.ReleaseEncoder;
import dev.tactus.internal.codec.ResumeEncoder;
import dev.tactus.internal.codec.SayEncoder;
import dev.tactus.internal.codec.SealedEncoder;
import dev.tactus.internal.codec.SegmentEncoder;
import dev.tactus.internal.codec.SignalsEncoder;
import dev.tactus.internal.codec.SnapshotEncoder;
import dev.tactus.internal.codec.SplitEncoder;
import dev.tactus.internal.codec.TickRateEncoder;
import dev.tactus.internal.codec.UnplayedEncoder;
import dev.tactus.internal.codec.VolunteerEncoder;
import dev.tactus.internal.codec.WelcomeEncoder;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.PasswordStep;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.stream.StreamBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The bytes of protocol version 1, a field between each two spaces. A change here needs a new protocol version. */
class GoldenBytesTest {
    private static final byte[] AB = {(byte) 0xAB};

    private final UnsafeBuffer out = new UnsafeBuffer(new byte[Protocol.BUNDLE_BYTES]);
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();

    @Test
    void datagrams() {
        DirectBuffer greeting = HandshakeMessage.encode(3, AB);
        out.putBytes(0, greeting, 0, greeting.capacity());
        is(greeting.capacity(), "0601 54435453 0200" + "0102 03 0100ab");
        is(new SealedEncoder().wrapAndApplyHeader(out, 0, header).number(0x0102).limit(), "0203 0201");
        is(
                new AttachEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .ticketHigh(1)
                        .ticketLow(2)
                        .limit(),
                "1004 0100000000000000 0200000000000000");
    }

    @Test
    void framesOfAPacket() {
        PacketEncoder packet = new PacketEncoder().wrap(out, 0);
        packet.acknowledgement().newest(1).received(2).delay(3);
        is(packet.limit(), "0100 02000000 0300");
        is(
                new SegmentEncoder()
                        .wrapAndApplyHeader(out, 0, header).stream((short) 1)
                                .position(2)
                                .putBytes(AB, 0, 1)
                                .limit(),
                "050a 01 02000000 0100ab");
        is(
                new ClockEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .timeNs(1)
                        .timeBase((short) 2)
                        .tick(3)
                        .untilCloseNs(4)
                        .tickRate(5)
                        .limit(),
                "170b 0100000000000000 02 0300000000000000 04000000 0500");
        is(
                new ProgressEncoder()
                        .wrapAndApplyHeader(out, 0, header).stream((short) 1)
                                .position(2)
                                .waitingTicks(3)
                                .limit(),
                "070c 01 02000000 0300");
        SignalsEncoder signals = new SignalsEncoder().wrapAndApplyHeader(out, 0, header);
        signals.playersCount(1).next().player((short) 2).putValue(new byte[] {(byte) 0xab}, 0, 1);
        is(signals.limit(), "000d 020100 0200 01ab");
    }

    @Test
    void theClientsMessages() {
        LoginEncoder login = new LoginEncoder().wrapAndApplyHeader(out, 0, header);
        login.gameVersion(1)
                .contentHash(2)
                .instance(3)
                .spectator(Flag.NO)
                .returning(Flag.YES)
                .epoch(4)
                .position(5)
                .throwaway(Flag.YES)
                .derived(Flag.NO)
                .generation(6);
        login.gameId("g").room("r").name("é").putJoinData(AB, 0, 1).putToken(AB, 0, 1);
        is(
                login.limit(),
                "3014 01000000 0200000000000000 0300000000000000 00 01 0400000000000000 0500000000000000 01 00"
                        + "0600000000000000 010067 010072 0200c3a9 0100ab 0100ab");
        is(PasswordStep.PROOF.encode(out, AB), "011a 03 0100ab");
        ReadyEncoder ready = new ReadyEncoder().wrapAndApplyHeader(out, 0, header);
        ready.stream((short) 1).position(2).firstInput(3).othersCount(1).next().firstInput(4);
        is(ready.limit(), "1115 01 0200000000000000 0300000000000000 080100 0400000000000000");
        is(
                new LocalJoinEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .name("n")
                        .putJoinData(AB, 0, 1)
                        .limit(),
                "001d 01006e 0100ab");
        is(
                new InputOfEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .local((short) 1)
                        .limit(),
                "012a 01");
        is(new ReleaseEncoder().wrapAndApplyHeader(out, 0, header).position(1).limit(), "0816 0100000000000000");
        is(new DesyncEncoder().wrapAndApplyHeader(out, 0, header).tick(1).limit(), "0817 0100000000000000");
        is(
                new GoodbyeEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .reason(ReasonCode.FULL)
                        .position(-1)
                        .message("m")
                        .limit(),
                "0918 0a ffffffffffffffff 01006d");
        is(
                new InputEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .type(EventType.HELD)
                        .timeUs(2)
                        .putPayload(AB, 0, 1)
                        .limit(),
                "0528 01 02000000 0100ab");
        is(new AimEncoder().wrapAndApplyHeader(out, 0, header).tick(1).limit(), "0829 0100000000000000");
    }

    @Test
    void theLobbysMessages() {
        is(
                new ChoiceEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .round(1)
                        .ready(Flag.YES)
                        .local((short) 2)
                        .putJoinData(AB, 0, 1)
                        .limit(),
                "0a1b 0100000000000000 01 02 0100ab");
        is(
                new SayEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .local((short) 1)
                        .text("é")
                        .limit(),
                "011c 01 0200c3a9");
        LobbyEncoder lobby =
                new LobbyEncoder().wrapAndApplyHeader(out, 0, header).round(1).open(Flag.YES);
        lobby.membersCount(1)
                .next()
                .slot(2)
                .player((short) 3)
                .ready(Flag.NO)
                .connected(Flag.YES)
                .name("n")
                .putJoinData(AB, 0, 1);
        is(lobby.limit(), "0922 0100000000000000 01 060100 0200 0300 00 01 01006e 0100ab");
        is(
                new ChatEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .number(1)
                        .player((short) -2)
                        .name("n")
                        .text("t")
                        .limit(),
                "0a23 0100000000000000 feff 01006e 010074");
        is(new UnplayedEncoder().wrapAndApplyHeader(out, 0, header).epoch(1).limit(), "0824 0100000000000000");
    }

    @Test
    void theEndOfADownload() {
        is(
                new DownloadedEncoder()
                        .wrapAndApplyHeader(out, 0, header).stream((short) 128).limit(),
                "0119 80");
    }

    @Test
    void theServersMessages() {
        WelcomeEncoder welcome = new WelcomeEncoder().wrapAndApplyHeader(out, 0, header);
        welcome.player((short) 3)
                .lastInput(4)
                .tenure(10)
                .waiting(Flag.YES)
                .generation(11)
                .sinceTick(12);
        welcome.othersCount(1).next().player((short) 1).tenure(2).lastInput(3);
        welcome.forksCount(1).next().generation(4).tenures(5);
        new MatchTerms(1, 2, 60, 5, 6, 7_000, 8_000_000, 9_000_000, new UnsafeBuffer(AB)).encode(welcome);
        is(
                welcome.limit(),
                "4b1e 0100000000000000 0200000000000000 0300 0400000000000000 3c00 05000000 0600 8000 0010"
                        + "07000000 08000000 09000000 0a00000000000000 01 0b00000000000000 0c00000000000000"
                        + "120100 0100 0200000000000000 0300000000000000"
                        + "100100 0400000000000000 0500000000000000 0100ab");
        is(
                new ResumeEncoder()
                        .wrapAndApplyHeader(out, 0, header).stream((short) 1)
                                .position(2)
                                .limit(),
                "091f 01 0200000000000000");
        SnapshotEncoder snapshot = new SnapshotEncoder().wrapAndApplyHeader(out, 0, header);
        snapshot.bundleStream((short) 1).position(2).tick(3).stream((short) 4)
                .packedBytes(5)
                .stateBytes(6);
        snapshot.checksum(7).bulkLane(8).ticketHigh(9).ticketLow(10);
        is(
                snapshot.limit(),
                "3420 01 0200000000000000 0300000000000000 04 05000000 06000000"
                        + "0700000000000000 0800 0900000000000000 0a00000000000000");
        LaggardsEncoder laggards = new LaggardsEncoder().wrapAndApplyHeader(out, 0, header);
        laggards.playersCount(1).next().player((short) 1).cause(LagCode.CPU).behindMs(3);
        is(laggards.limit(), "0021 05 0100 0100 02 0300");
        is(new Redirect("a", "k").encode(out), "0025 010061 01006b");
        is(new Fallbacks("s", List.of("o")).encode(out), "0026 000100 01006f 010073");
    }

    @Test
    void theMessagesOfHostMigration() {
        is(
                new Rivals(List.of(new Rivals.Entry("a", "k", 1_000_000))).encode(out, 2_000_000),
                "0061 040100 03000000 010061 01006b");
        is(
                new Successors(List.of(new Successors.Entry("a", "k")), "i", true, false).encode(out),
                "025a 01 00 000100 010061 01006b 010069");
        is(
                new VolunteerEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .port(1)
                        .serverKey("k")
                        .putGrantKey(AB, 0, 1)
                        .limit(),
                "025b 0100 01006b 01ab");
        is(
                new HandoverEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .last(Flag.YES)
                        .putBytes(AB, 0, 1)
                        .limit(),
                "015c 01 0100ab");
        HostRulesEncoder rules = new HostRulesEncoder().wrapAndApplyHeader(out, 0, header);
        rules.maxPlayers(1)
                .maxSpectators(2)
                .minPlayers(3)
                .inputsPerTick(4)
                .inputBytesPerTick(5)
                .signalRate((short) 6);
        rules.lobby(Flag.YES)
                .autoStart(Flag.NO)
                .query(Flag.YES)
                .discovery(Flag.NO)
                .checksLogins(Flag.YES);
        is(rules.name("n").limit(), "105d 0100 0200 0300 0400 0500 06 01 00 01 00 01 01006e");
        InviteGrantEncoder grant = new InviteGrantEncoder().wrapAndApplyHeader(out, 0, header);
        is(grant.relayOnly(Flag.YES).relay("r").putGrant(AB, 0, 1).limit(), "015e 01 010072 0100ab");
        is(
                new SplitEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .port(1)
                        .clients(2)
                        .epoch(3)
                        .serverKey("k")
                        .limit(),
                "0c5f 0100 0200 0300000000000000 01006b");
        is(
                new RejoinEncoder()
                        .wrapAndApplyHeader(out, 0, header)
                        .sameMatch(Flag.YES)
                        .hasGuests(Flag.NO)
                        .limit(),
                "0260 01 00");
    }

    @Test
    void aBundleInItsStream() {
        Sequencer sequencer = new Sequencer(new Sequencer.Rules(4, 16, 1024, 0, 60), 0);
        sequencer.input(2, EventType.COMMAND, 1_000_000, Sequencer.NEXT_TICK, new UnsafeBuffer(AB), 1_000_000);
        sequencer.notice(EventType.PAUSED, out, 0);
        StreamBuffer stream = new StreamBuffer(64, 0);
        stream.append(out, sequencer.close(2_000_000, out));
        stream.read(0, out, 0, (int) stream.end());
        is((int) stream.end(), "0e00 0200" + "8600 3200 ab" + "13 ffff 0000 0000");
    }

    @Test
    void theFormsOfEventsAtTheirLimits() {
        UnsafeBuffer zeros = new UnsafeBuffer(new byte[16]);
        EventWriter events = new EventWriter();
        events.begin(out);
        is(events.finish(), "0000");
        events.begin(out);
        events.add(EventType.HELD, 1023, 0xFFFE, zeros, 0, 0);
        events.add(EventType.HELD, 1024, 1, zeros, 0, 0);
        events.add(EventType.COMMAND, 0, 2, zeros, 0, 15);
        events.add(EventType.COMMAND, 0, 3, zeros, 0, 16);
        is(
                events.finish(),
                "0400" + "c0ff feff" + "03 0004 0100 0000" + "3e00 0200" + "00".repeat(15) + "05 0000 0300 1000"
                        + "00".repeat(16));
    }

    @Test
    void thePayloadsOfEvents() {
        is(
                new JoinedEncoder()
                        .wrap(out, 0)
                        .lastInput(1)
                        .name("n")
                        .putJoinData(AB, 0, 1)
                        .limit(),
                "0100000000000000 01006e 0100ab");
        is(new LeftEncoder().wrap(out, 0).reason(ReasonCode.TIMEOUT).limit(), "02");
        is(new HashEncoder().wrap(out, 0).tick(1).hash(2).limit(), "0100000000000000 0200000000000000");
        is(new TickRateEncoder().wrap(out, 0).tickRate(1000).limit(), "e803");
    }

    @Test
    void theCodesOfEnums() {
        assertThat(Arrays.stream(EventType.values())
                        .filter(type -> type.value() < 255)
                        .map(type -> type + "=" + type.value()))
                .containsExactly(numbered(
                        "HELD COMMAND REFUSED CLEARED JOINED LEFT FORGOTTEN HASH PAUSED RESUMED TICK_RATE END CLOSED"
                                + " DISCONNECTED RECONNECTED"));
        assertThat(Arrays.stream(ReasonCode.values())
                        .filter(code -> code.value() < 255)
                        .map(code -> code + "=" + code.value()))
                .containsExactly(numbered("GOODBYE TIMEOUT UNREACHABLE WRONG_PROTOCOL WRONG_GAME WRONG_PASSWORD"
                        + " WRONG_SERVER_KEY BAD_NAME NO_SUCH_ROOM FULL NOT_ADMITTED RATE_LIMITED KICKED BANNED REPLACED"
                        + " TOO_SLOW TOO_LARGE DESYNC BAD_DATA FAILED SERVER_CLOSED ROOM_CLOSED ROOM_NOT_READY"
                        + " RESTARTING"));
    }

    private static String[] numbered(String names) {
        String[] entries = names.split(" ", -1);
        Arrays.setAll(entries, i -> entries[i] + "=" + (i + 1));
        return entries;
    }

    private void is(int length, String hex) {
        assertThat(HexFormat.of().formatHex(out.byteArray(), 0, length)).isEqualTo(hex.replace(" ", ""));
    }
}
