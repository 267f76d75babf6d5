package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event;
import dev.tactus.game.Tick;
import dev.tactus.internal.client.game.JoinedClient;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The time from a key press to the other players' step, for eight games at 60 frames a second, on virtual time. */
class FrameLatencyTest {
    private static final long MS = 1_000_000;
    private static final long WARM_UP_NS = 5000 * MS;

    @ParameterizedTest
    @CsvSource({
        "BACKGROUND,IMMEDIATE,false,0,0",
        "INLINE,IMMEDIATE,false,0,0",
        "BACKGROUND,IMMEDIATE,false,1,0.05",
        "BACKGROUND,SMOOTH,false,0,0",
        "BACKGROUND,IMMEDIATE,true,0,0"
    })
    void awaitFrameBeatsAFreeRunningLoopOverRoundTripsOf40And46And52Milliseconds(
            Threading threading, Playout playout, boolean predicts, int jitterMs, double loss) {
        Settings settings = DEFAULTS.with(Settings.THREADING, threading)
                .with(Settings.PLAYOUT, playout)
                .with(Settings.PREDICTION_ENABLED, predicts);

        double meanGainMs = IntStream.of(40, 46, 52)
                .mapToObj(roundTripMs -> Conditions.roundTrip(ofMillis(roundTripMs))
                        .withJitter(ofMillis(jitterMs))
                        .withLoss(loss))
                .mapToDouble(link -> medianMs(settings, link, false) - medianMs(settings, link, true))
                .average()
                .orElseThrow();

        assertThat(meanGainMs).isGreaterThan(5);
    }

    private static double medianMs(Settings settings, Conditions link, boolean paced) {
        ServerFixture fixture = new ServerFixture();
        List<Long> latenciesNs = new ArrayList<>();
        for (int number = 0; number < 8; number++) {
            new Player(fixture, number, settings, link, paced, latenciesNs).turn();
        }
        fixture.run(15_000);
        assertThat(latenciesNs).hasSizeGreaterThan(5000);
        Collections.sort(latenciesNs);
        return latenciesNs.get(latenciesNs.size() / 2) / 1e6;
    }

    /** A game loop. Each command holds the time of its key press. */
    private static final class Player implements ClientListener<TextWorld> {
        /** How often a waiting game looks at its socket, in place of being woken by it. */
        private static final long TURN_NS = MS / 4;

        private final SimulatedNetwork network;
        private final JoinedClient<TextWorld> client;
        private final SplittableRandom random;
        private final List<Long> latenciesNs;
        private final boolean paced;
        private final long freeFrameNs;
        private long pressNs = WARM_UP_NS;

        Player(ServerFixture fixture, int number, Settings settings, Conditions link, boolean paced, List<Long> into) {
            network = fixture.network;
            random = new SplittableRandom(number);
            latenciesNs = into;
            this.paced = paced;
            // Free-running loops are a little fast or slow, so that they pass through every phase of the ticks.
            freeFrameNs = (long) (1e9 / 60 * (1 + (number - 3.5) / 400));
            client = (JoinedClient<TextWorld>) Peers.join(
                    network.newClient(link).platform(settings.get(Settings.THREADING)),
                    new TextWorld.Rules(),
                    ClientOptions.named("Player " + number).withSettings(settings),
                    this);
        }

        void turn() {
            long waitNs = paced ? client.untilFrameNs(60) : 0;
            if (waitNs == 0) {
                for (; pressNs <= network.elapsedNs(); pressNs += random.nextLong(130 * MS)) {
                    client.send(TextWorld.bytes(Long.toString(pressNs)));
                }
                client.poll();
            }
            network.after(ofNanos(paced ? Math.min(waitNs, TURN_NS) : freeFrameNs), this::turn);
        }

        @Override
        public void onTick(TextWorld state, Tick tick) {
            for (Event event : tick.events()) {
                if (event.kind() == Event.Kind.COMMAND && event.player() != client.player()) {
                    latenciesNs.add(network.elapsedNs() - Long.parseLong(TextWorld.text(event.payload())));
                }
            }
        }
    }
}
