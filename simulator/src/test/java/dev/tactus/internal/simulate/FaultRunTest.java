package dev.tactus.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.Outcome;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.LongStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultRunTest {
    /**
     * A seed that passes without a planted bug, and whose first player does not predict and stays long enough for each planted bug to show.
     */
    private static final long PASSING_SEED = 2;

    /** An id that the engine never gives. */
    private static final long FALSE_ID = Long.MAX_VALUE;

    @Test
    void seedsPassAndBetweenThemHaveEveryKindOfFault() {
        // None of the first seeds has the fault HOST_KILL, so the last one adds it.
        List<RunReport> reports = LongStream.concat(LongStream.rangeClosed(1, 100), LongStream.of(5157))
                .mapToObj(FaultRun::run)
                .toList();
        RunSummary summary = new RunSummary();
        reports.forEach(summary::add);

        assertThat(reports).filteredOn(report -> !report.passed()).isEmpty();
        assertThat(reports).allMatch(report -> report.simulatedSeconds() >= 30);
        assertThat(summary.runs()).isEqualTo(101);
        assertThat(summary.kinds()).doesNotContainValue(0L);
        assertThat(summary.faults()).hasSameSizeAs(Fault.values());
        // These two are losses that a run accepts, and not faults that it injects.
        assertThat(EnumSet.complementOf(EnumSet.of(Fault.STRANDED, Fault.MATCH_LOST)))
                .allMatch(fault -> summary.faults().get(fault.key()) > 0);
    }

    /** In each a client passes between hosts whose histories have parted, or a host has never met its rival. */
    @ParameterizedTest
    @ValueSource(
            longs = {1727, 3607, 5157, 5467, 5498, 6448, 6587, 6747, 6918, 10087, 10637, 11428, 12697, 13448, 15388})
    void seedsWithNestedSplitsPass(long seed) {
        assertThat(FaultRun.run(seed).failure()).isNull();
    }

    /** A client reconnects to an ended match, whose standby then counts fewer of its inputs than the primary did. */
    @Test
    void aTakeoverOfAnEndedMatchMissesNoInput() {
        assertThat(FaultRun.run(2209).failure()).isNull();
    }

    /** A newcomer on a lossy link reaches a successor twice before the relay's proof of that successor arrives. */
    @Test
    void aLateProofTurnsNoGuestAway() {
        assertThat(FaultRun.run(215968).failure()).isNull();
    }

    /** A standby that was cut off from etcd has begun to open the room for a client, and then wins its takeover. */
    @Test
    void anOpeningGivesWayToATakeover() {
        assertThat(FaultRun.run(241209).failure()).isNull();
    }

    @Test
    void aSeedRepeatsExactly() {
        for (long seed = 1; seed <= 10; seed++) {
            assertThat(FaultRun.run(seed)).isEqualTo(FaultRun.run(seed));
        }
        assertThat(FaultRun.run(1).digest()).isNotEqualTo(FaultRun.run(2).digest());
    }

    @Test
    void aLostInputIsCaught() {
        assertThat(FaultRun.run(PASSING_SEED).failure()).isNull();

        // Setting this flag makes the game refuse a command that the InputAudit expects to be applied.
        assertCaught("was lost", (client, command, next) -> {
            command.putByte(TaggedPayload.MIN_LENGTH - 1, (byte) 1);
            return client.send(command.byteArray());
        });
    }

    @Test
    void aDoubledInputIsCaught() {
        assertCaught("was applied twice", (client, command, next) -> {
            client.send(command.byteArray());
            return client.send(command.byteArray());
        });
    }

    @Test
    void aReorderedInputIsCaught() {
        assertCaught("was applied out of order", (client, command, next) -> {
            next.afterNextSend = () -> client.send(command.byteArray());
            return FALSE_ID;
        });
    }

    @Test
    void anOutcomeUnderAnotherIdIsCaught() {
        assertCaught("or never had it", (client, command, next) -> client.send(command.byteArray()) + 1000);
    }

    @Test
    void aDivergingPeerIsCaught() {
        assertCaught("diverged", (client, command, next) -> {
            client.confirmedState().digest ^= 4;
            return client.send(command.byteArray());
        });
    }

    @Test
    void aCommandOfALostHistoryThatComesAgainIsCaught() {
        RunFindings findings = new RunFindings(new SimulatedNetwork(1));
        InputAudit tracker = new InputAudit(1, "Ann", findings);
        tracker.submitted(false, false, 0, 0);
        tracker.shown(0, 0);

        tracker.applied(0, false, 1);

        assertThat(findings.failure()).contains("applied twice, before and after a restart");
    }

    @Test
    void aRestartExcusesOnlyTheCommandsThatItCaught() {
        RunFindings findings = new RunFindings(new SimulatedNetwork(1));
        InputAudit tracker = new InputAudit(1, "Ann", findings);
        for (int generation = 0; generation < 2; generation++) {
            tracker.submitted(false, false, 0, generation);
            tracker.identified(generation);
            tracker.reported(generation, Outcome.UNKNOWN, 0, 1);
        }

        tracker.verify(true, 0, 1);

        assertThat(findings.failure()).contains("command 1 of Ann", "was lost");
    }

    @Test
    void aWrongPredictionThatStandsOrAnEffectThatComesTwiceIsCaught() {
        RunFindings uncorrected = new RunFindings(new SimulatedNetwork(1));
        PredictionCheck first = new PredictionCheck(uncorrected, "Ann");
        first.onAdvance(1, 10);
        first.onConfirmed(emptyTick(1), 11, false);
        first.onAdvance(2, 20);
        RunFindings repeated = new RunFindings(new SimulatedNetwork(1));
        PredictionCheck second = new PredictionCheck(repeated, "Ann");
        second.onEffect(new DigestWorld.CommandEffect(1, 2));
        second.onEffect(new DigestWorld.CommandEffect(1, 2));

        assertThat(uncorrected.failure()).contains("turned out wrong");
        assertThat(repeated.failure()).contains("told twice");
    }

    private static Tick emptyTick(long number) {
        InvocationHandler handler =
                (proxy, method, arguments) -> method.getName().equals("number") ? number : List.of();
        return (Tick) Proxy.newProxyInstance(Tick.class.getClassLoader(), new Class<?>[] {Tick.class}, handler);
    }

    private static void assertCaught(String words, PlantedBug bug) {
        RunReport report = FaultRun.run(PASSING_SEED, new CommandTamperer(bug));

        assertThat(report.failure()).contains(words);
        assertThat(FaultRun.run(PASSING_SEED, new CommandTamperer(bug))).isEqualTo(report);
    }

    private interface PlantedBug {
        long inPlaceOfSend(Client<DigestWorld> client, UnsafeBuffer command, CommandTamperer tamperer);
    }

    /** Tampers with one command of one player who is live. */
    private static final class CommandTamperer implements Tampering {
        @Nullable
        Runnable afterNextSend;

        private final PlantedBug bug;
        private @Nullable Client<DigestWorld> victim;

        CommandTamperer(PlantedBug bug) {
            this.bug = bug;
        }

        @Override
        @SuppressWarnings("unchecked") // A proxy has no type argument.
        public Client<DigestWorld> wrap(Client<DigestWorld> client) {
            InvocationHandler handler =
                    (proxy, method, arguments) -> method.getName().equals("send")
                            ? send(client, (DirectBuffer) arguments[0], (int) arguments[2])
                            : method.invoke(client, arguments);
            return (Client<DigestWorld>)
                    Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Client.class}, handler);
        }

        private long send(Client<DigestWorld> client, DirectBuffer buffer, int length) {
            UnsafeBuffer command = new UnsafeBuffer(new byte[length]);
            command.putBytes(0, buffer, 0, length);
            if (victim == null && client.status().isLive() && !TaggedPayload.mustBeRefused(command)) {
                victim = client;
                return bug.inPlaceOfSend(client, command, this);
            }
            long id = client.send(command.byteArray());
            if (client.equals(victim) && afterNextSend != null) {
                afterNextSend.run();
                afterNextSend = null;
            }
            return id;
        }
    }
}
