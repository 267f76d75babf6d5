package dev.tactus.internal.sequencer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SequencerTest {
    private static final long MS = 1_000_000;

    private record Seen(int player, int label, long ageNs) {}

    private final UnsafeBuffer bundle = new UnsafeBuffer(new byte[Protocol.BUNDLE_BYTES]);
    private Sequencer sequencer = sequencer(0);

    @Test
    void ordersByTimestampAndKeepsEachPlayersOwnOrder() {
        send(0, 1, 990, 1000);
        send(0, 2, 980, 1000);
        send(1, 3, 985, 1000);
        send(2, 4, 995, 1000);
        assertThat(close(1000))
                .containsExactly(
                        new Seen(1, 3, 15 * MS),
                        new Seen(0, 1, 10 * MS),
                        new Seen(0, 2, 10 * MS),
                        new Seen(2, 4, 5 * MS));
    }

    @Test
    void backdatingGainsABoundedAmountAndPostdatingNothing() {
        send(0, 1, 0, 1000);
        send(1, 2, 5000, 1000);
        assertThat(close(1000)).containsExactly(new Seen(0, 1, Sequencer.MAX_BACKDATE_NS), new Seen(1, 2, 0));
    }

    @Test
    void aFixedDelayCountsFromTheTimestampAndNotFromTheArrival() {
        sequencer = sequencer(100 * MS);
        send(0, 1, 1000, 1001);
        assertThat(close(1099)).isEmpty();
        send(1, 2, 1000, 1099);
        assertThat(close(1100)).extracting(Seen::label).containsExactly(1, 2);
    }

    @Test
    void aTargetIsHonouredIfItIsOpenAndNear() {
        close(0);
        sequencer.input(0, EventType.COMMAND, 0, 3, payload(1, 4), 0);
        sequencer.input(1, EventType.COMMAND, 0, 1, payload(2, 4), 0);
        sequencer.input(2, EventType.COMMAND, 0, 1000, payload(3, 4), 0);
        assertThat(close(1)).extracting(Seen::label).containsExactly(2, 3);
        assertThat(close(2)).extracting(Seen::label).containsExactly(1);
    }

    @Test
    void aBurstIsSpreadByTheBudgetAndDelaysNobodyElse() {
        for (int label = 0; label < 40; label++) {
            send(0, label, 0, 0);
        }
        assertThat(close(10)).hasSize(16);
        send(1, 99, 15, 15);
        assertThat(close(20)).hasSize(17).last().extracting(Seen::label).isEqualTo(99);
        assertThat(close(30)).hasSize(8);
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 1024, 1100})
    void theSmallestEventsFillABundleAndLeaveTheNoticesTheirRoom(int players) {
        sequencer = new Sequencer(new Sequencer.Rules(players, 1000, 1024, 0, 60), 0);
        UnsafeBuffer nothing = new UnsafeBuffer(new byte[0]);
        for (int player = 0; player < players; player++) {
            while (sequencer.hasSpace(player, 0)) {
                sequencer.input(player, EventType.HELD, 0, Sequencer.NEXT_TICK, nothing, 0);
            }
        }

        assertThat(sequencer.close(MS, bundle)).isBetween(25 * 1024, 30 * 1024);
    }

    @Property(tries = 30, seed = "3")
    void everyInputComesOutOnceInOrderAndNoBundleExceedsItsCap(@ForAll long seed) {
        Random random = new Random(seed);
        sequencer = sequencer(0);
        int[] sent = new int[64];
        int[] seen = new int[64];
        for (int tick = 1; tick <= 400; tick++) {
            for (int i = tick <= 20 ? random.nextInt(300) : 0; i > 0; i--) {
                int player = random.nextInt(sent.length);
                int length = 4 + random.nextInt(random.nextInt(5) == 0 ? 4093 : 8);
                if (sequencer.hasSpace(player, length)) {
                    long timeNs = (tick * 16L - random.nextInt(400)) * MS;
                    sequencer.input(
                            player,
                            EventType.COMMAND,
                            timeNs,
                            Sequencer.NEXT_TICK,
                            payload(sent[player]++, length),
                            tick * 16 * MS);
                }
            }
            List<Seen> events = close(tick * 16L);
            assertThat(events).isSortedAccordingTo((a, b) -> Long.compare(b.ageNs(), a.ageNs()));
            events.forEach(event -> assertThat(event.label()).isEqualTo(seen[event.player()]++));
        }
        assertThat(seen).isEqualTo(sent);
    }

    private static Sequencer sequencer(long delayNs) {
        return new Sequencer(new Sequencer.Rules(64, 16, 1024, delayNs, 60), 0);
    }

    private static UnsafeBuffer payload(int label, int length) {
        UnsafeBuffer payload = new UnsafeBuffer(new byte[length]);
        payload.putInt(0, label);
        return payload;
    }

    private void send(int player, int label, long timeMs, long nowMs) {
        sequencer.input(player, EventType.COMMAND, timeMs * MS, Sequencer.NEXT_TICK, payload(label, 4), nowMs * MS);
    }

    private List<Seen> close(long closeMs) {
        UnsafeBuffer closed = new UnsafeBuffer(bundle, 0, sequencer.close(closeMs * MS, bundle));
        List<Seen> seen = new ArrayList<>();
        EventReader events = new EventReader();
        events.begin(closed);
        while (events.next()) {
            seen.add(new Seen(events.player(), events.payload().getInt(0), events.age() * Protocol.AGE_UNIT_NS));
        }
        return seen;
    }
}
