package dev.tactus.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.Network;
import dev.tactus.match.Client;
import dev.tactus.match.Outcome;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TrialTest {
    /** It passes when nothing is planted, and its first player stays long enough for each plant to show. */
    private static final long CALM_SEED = 1;

    /** An id that the engine never gives. */
    private static final long FALSE_ID = Long.MAX_VALUE;

    @Test
    void seedsPassAndBetweenThemHaveEveryKindOfFault() {
        List<Report> reports =
                LongStream.rangeClosed(1, 100).mapToObj(Trial::run).toList();
        Summary summary = new Summary();
        reports.forEach(summary::add);

        assertThat(reports).filteredOn(report -> !report.passed()).isEmpty();
        assertThat(reports).allMatch(report -> report.simulatedSeconds() >= 30);
        assertThat(summary.runs()).isEqualTo(100);
        assertThat(summary.faults()).hasSameSizeAs(Fault.values()).doesNotContainValue(0L);
    }

    @Test
    void aSeedRepeatsExactly() {
        for (long seed = 1; seed <= 10; seed++) {
            assertThat(Trial.run(seed)).isEqualTo(Trial.run(seed));
        }
        assertThat(Trial.run(1).digest()).isNotEqualTo(Trial.run(2).digest());
    }

    @Test
    void aLostInputIsCaught() {
        assertThat(Trial.run(CALM_SEED).failure()).isNull();

        // The game refuses it, so the engine settles its id, but the books say that it was wanted.
        assertCaught("was lost", (client, command, next) -> {
            command.putByte(Payload.SHORTEST - 1, (byte) 1);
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
        Verdict verdict = new Verdict(new Network(1));
        Account account = new Account(1, "Ann", verdict);
        account.submitted(false, false, 0, 0);
        account.shown(0, 0);

        account.applied(0, false, 1);

        assertThat(verdict.failure()).contains("applied twice, before and after a restart");
    }

    @Test
    void aRestartExcusesOnlyTheCommandsThatItCaught() {
        Verdict verdict = new Verdict(new Network(1));
        Account account = new Account(1, "Ann", verdict);
        for (int era = 0; era < 2; era++) {
            account.submitted(false, false, 0, era);
            account.identified(era);
            account.reported(era, Outcome.UNKNOWN, 0, 1);
        }

        account.audit(true, 0, 1);

        assertThat(verdict.failure()).contains("command 1 of Ann", "was lost");
    }

    @Test
    void aWrongPredictionThatStandsOrAnEffectThatComesTwiceIsCaught() {
        Verdict uncorrected = new Verdict(new Network(1));
        Foresight first = new Foresight(uncorrected, "Ann");
        first.onAdvance(1, 10);
        first.onConfirmed(emptyTick(1), 11, false);
        first.onAdvance(2, 20);
        Verdict repeated = new Verdict(new Network(1));
        Foresight second = new Foresight(repeated, "Ann");
        second.onEffect(new Ledger.Deed(1, 2));
        second.onEffect(new Ledger.Deed(1, 2));

        assertThat(uncorrected.failure()).contains("turned out wrong");
        assertThat(repeated.failure()).contains("told twice");
    }

    private static Tick emptyTick(long number) {
        InvocationHandler handler =
                (proxy, method, arguments) -> method.getName().equals("number") ? number : List.of();
        return (Tick) Proxy.newProxyInstance(Tick.class.getClassLoader(), new Class<?>[] {Tick.class}, handler);
    }

    private static void assertCaught(String words, Plant plant) {
        Report report = Trial.run(CALM_SEED, new Saboteur(plant));

        assertThat(report.failure()).contains(words);
        assertThat(Trial.run(CALM_SEED, new Saboteur(plant))).isEqualTo(report);
    }

    private interface Plant {
        long inPlaceOfSend(Client<Ledger> client, UnsafeBuffer command, Saboteur saboteur);
    }

    /** Tampers with one command of one player who is live. */
    private static final class Saboteur implements UnaryOperator<Client<Ledger>> {
        @Nullable
        Runnable afterNextSend;

        private final Plant plant;
        private @Nullable Client<Ledger> victim;

        Saboteur(Plant plant) {
            this.plant = plant;
        }

        @Override
        @SuppressWarnings("unchecked") // A proxy has no type argument.
        public Client<Ledger> apply(Client<Ledger> client) {
            InvocationHandler handler =
                    (proxy, method, arguments) -> method.getName().equals("send")
                            ? send(client, (DirectBuffer) arguments[0], (int) arguments[2])
                            : method.invoke(client, arguments);
            return (Client<Ledger>)
                    Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Client.class}, handler);
        }

        private long send(Client<Ledger> client, DirectBuffer buffer, int length) {
            UnsafeBuffer command = new UnsafeBuffer(new byte[length]);
            command.putBytes(0, buffer, 0, length);
            if (victim == null && client.status().isLive() && !Payload.isUnwanted(command)) {
                victim = client;
                return plant.inPlaceOfSend(client, command, this);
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
