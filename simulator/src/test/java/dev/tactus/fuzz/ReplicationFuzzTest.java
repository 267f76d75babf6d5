package dev.tactus.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.internal.cluster.replication.StandbyScript;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.simulation.HashQueue;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.MembershipCodec;
import dev.tactus.internal.server.takeover.SeatImage;
import dev.tactus.internal.server.takeover.Succession;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a primary sends its standby, and what a host sends its successors. */
class ReplicationFuzzTest {
    private static final Game<SumWorld> GAME = SumWorld.GAME;

    static Stream<Arguments> scripts() {
        return FuzzSeeds.around(List.of(StandbyScript.of(sample())), 300);
    }

    @Test
    void theSampleIsTakenOver() {
        assertThat(takeOver(new StandbyScript().play(StandbyScript.of(sample())).orElseThrow()))
                .isTrue();
    }

    /** Whatever a primary sends, the link closes, or the standby's server keeps running through the takeover. */
    @MethodSource("scripts")
    @FuzzTest
    void standby(byte[] script) {
        Optional<Takeover> room;
        try {
            room = new StandbyScript().play(script);
        } catch (MalformedException | IndexOutOfBoundsException closesTheLink) {
            return;
        }
        room.ifPresent(ReplicationFuzzTest::takeOver);
    }

    static Stream<Arguments> memberships() {
        return FuzzSeeds.around(
                List.of(MembershipCodec.encode(sample().members().withBans(List.of("c".repeat(32))))), 300);
    }

    /** A room's members are refused, or read back the same. */
    @MethodSource("memberships")
    @FuzzTest
    void membership(byte[] bytes) {
        Membership members;
        try {
            members = MembershipCodec.decode(bytes);
        } catch (MalformedException refused) {
            return;
        }
        assertThat(MembershipCodec.decode(MembershipCodec.encode(members))).isEqualTo(members);
    }

    /** Returns whether the room runs. The server must, in any case. */
    private static boolean takeOver(Takeover room) {
        SimulatedNetwork network = new SimulatedNetwork(1);
        ServerExtension successor = new ServerExtension() {
            @Override
            public void start(ServerContext server) {
                server.mailbox().post(nowNs -> server.rooms().takeOver(room, null, refused -> {}, nowNs));
            }
        };
        Settings settings = Settings.defaults().with(Settings.REPORT_DIRECTORY, Optional.empty());
        Server<SumWorld> server = network.server()
                .drive(Peers.host(
                        network.server().platform(Threading.BACKGROUND),
                        GAME,
                        ServerOptions.of(settings),
                        new ServerListener<>() {},
                        CounterOrigin.ZERO,
                        List.of(successor)));
        network.run(Duration.ofMillis(100));
        assertThat(server.joinProblem()).isEmpty();
        return server.room("side")
                .filter(side -> side.phase() == Room.Phase.RUNNING && side.tick() > 3)
                .isPresent();
    }

    /** A room after two ticks, with a player who has joined, one who is away and a spectator. */
    private static Takeover sample() {
        DirectBuffer nothing = new UnsafeBuffer(new byte[0]);
        MatchTerms terms = new MatchTerms(5, 6, 60, 1, 4, 0, 1_000_000_000, 1_000_000_000, nothing);
        StateBytes state = new StateBytes(1024, 1 << 20);
        new Replica<>(GAME, terms, 0).saveSnapshot(state);
        Settings settings = Settings.defaults().with(Settings.MIN_PLAYERS, 0);
        BundleLog log = new BundleLog(1 << 17, 0);
        MatchCore match = new MatchCore(
                terms,
                settings,
                new Replica<>(GAME, terms, 0).state(),
                0,
                (rate, nowNs) -> nowNs,
                log,
                new HashQueue(4));
        match.players().join(new SeatAssignment(0, "a".repeat(32), "", false), "Ann", nothing, 0);
        match.advance(0);
        match.closeTick();
        match.players().input(0, EventType.COMMAND, 0, 0, new UnsafeBuffer(new byte[] {1}), 0);
        match.setTickRate(120);
        match.closeTick();
        Membership members = new Membership(
                new Membership.Terms(false, false, false, 120, true, 9, 3),
                List.of(
                        new SeatImage(
                                0,
                                0,
                                "a".repeat(32),
                                "",
                                false,
                                "Ann",
                                nothing,
                                1,
                                1,
                                0,
                                0,
                                true,
                                false,
                                true,
                                0,
                                false,
                                null),
                        new SeatImage(
                                1,
                                0,
                                "b".repeat(32),
                                "",
                                true,
                                "Bob",
                                nothing,
                                2,
                                2,
                                0,
                                0,
                                false,
                                false,
                                false,
                                5,
                                true,
                                Refusal.BANNED),
                        new SeatImage(
                                -1,
                                0,
                                "b".repeat(32),
                                "",
                                false,
                                "Eye",
                                nothing,
                                3,
                                3,
                                0,
                                0,
                                true,
                                false,
                                true,
                                0,
                                false,
                                null)),
                List.of());
        return new Takeover(
                "side",
                new Succession(2),
                MatchHeader.of(4, GAME, terms),
                Arrays.copyOf(state.array(), state.size()),
                0,
                0,
                Arrays.copyOf(log.stream().array(), (int) log.appendPosition()),
                1,
                members);
    }
}
