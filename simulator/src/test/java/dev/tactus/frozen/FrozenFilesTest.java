package dev.tactus.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.file.RecordScanner;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.filecodec.DesyncDecoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Replay;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every release must open these files and arrive at these hashes. A new format adds files, and replaces none. */
class FrozenFilesTest {
    private static final Map<Long, Long> HASHES = Map.of(
            4L, 0x0785D377D29D89E1L,
            8L, 0x9817E9031BF496E0L,
            12L, 0x95B8B706E197EF00L,
            16L, 0xFC60C225D2AC0454L,
            20L, 0x300709F960723675L,
            21L, 0x101FA406B2A9C964L);

    @TempDir
    Path directory;

    private final List<String> heard = new ArrayList<>();
    private final Map<Long, Long> hashes = new HashMap<>();

    @Test
    void theSaveHoldsItsWorldAndItsSeats() throws IOException {
        try (Playback<Pebbles> save = open("format1.save")) {
            assertThat(save.tick()).isEqualTo(16);
            assertThat(save.tickRate()).isEqualTo(4);
            assertThat(save.hash()).isEqualTo(HASHES.get(16L));
            assertThat(save.state().place).isEqualTo("Øresund");
            assertThat(save.file().header().terms().seed()).isEqualTo(42);
            assertThat(save.file().keysAt(16))
                    .isEqualTo(Map.of(
                            0,
                            new SeatKey("e42c7a49b548b051f7c491fbff9e6bdf", "", false, 16),
                            1,
                            new SeatKey("b8c7239dd342e51d237bab4dd2adbde7", "", false, 16)));
        }
    }

    @Test
    void theReplayPlaysToItsResult() throws IOException {
        try (Playback<Pebbles> replay = open("format1.replay")) {
            LongStream.rangeClosed(1, 22)
                    .forEach(tick -> assertThat(replay.step()).isTrue());

            assertThat(replay.step()).isFalse();
            assertThat(replay.isComplete()).isTrue();
            assertThat(hashes).isEqualTo(HASHES);
            assertThat(heard).containsExactly("done");
        }
    }

    @Test
    void theReportHasItsFindingsAndPlaysItsStretch() throws IOException {
        try (Playback<Pebbles> report = open("format1.report");
                RecordScanner records = new RecordScanner(directory.resolve("format1.report"))) {
            report.seek(12);
            assertThat(report.hash()).isEqualTo(HASHES.get(12L));
            report.seek(13);
            assertThat(report.state().x[1]).isEqualTo(45);
            assertThat(heard).isEmpty();

            records.next();
            DesyncDecoder desync = new DesyncDecoder()
                    .wrapAndApplyHeader(Objects.requireNonNull(records.next()), 0, new MessageHeaderDecoder());
            assertThat(List.of(desync.lastAgreeingTick(), desync.firstDifferingTick(), desync.comparedTick()))
                    .containsExactly(8L, 12L, 13L);
            assertThat(desync.differences().next().text()).isEqualTo("players[1].x: 46 here, 45 on the server");
        }
    }

    @Test
    void aLaterGameMigratesTheSaveAndItsClientsGetTheNewFields() throws IOException {
        Path file = Files.write(directory.resolve("world.save"), Pebbles.file("format1.save"));
        Game<PebblesVersion2> game = Game.of("pebbles", 2, PebblesVersion2::new);
        Settings settings = Settings.defaults().with(Settings.REPORT_DIRECTORY, Optional.empty());
        SimulatedNetwork network = new SimulatedNetwork(1);
        Server<PebblesVersion2> server = network.server()
                .host(
                        game,
                        ServerOptions.of(settings.with(Settings.SAVE_FILE, Optional.of(file)))
                                .withLoad(file));
        Client<PebblesVersion2> ann = network.newClient(Conditions.PERFECT)
                .join(game, ClientOptions.named("Ann").withSettings(settings));
        network.run(ofMillis(500));
        assertThat(directory.resolve("world-2.save")).hasBinaryContent(Pebbles.file("format1.save"));
        server.close();

        assertThat(ann.state().letters).isEqualTo(7);
        assertThat(ann.state().loadedVersion).isEqualTo(2);
        try (Replay<PebblesVersion2> save = Playback.open(file, game, new ClientListener<>() {})) {
            assertThat(save.state().letters).isEqualTo(7);
            assertThat(save.state().loadedVersion).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(
            doubles = {
                -0.0,
                Double.MIN_VALUE,
                Float.MIN_VALUE,
                0.1 + 0.2,
                Double.MAX_VALUE,
                Double.NEGATIVE_INFINITY,
                Double.NaN
            })
    void floatsSurviveASaveBitForBit(double value) {
        Path file = directory.resolve("world.save");
        Game<Pebbles> game = Game.of("pebbles", 1, setup -> {
            Pebbles pebbles = Pebbles.GAME.create(setup);
            pebbles.wind = (float) value;
            pebbles.tide = value;
            return pebbles;
        });
        Settings waiting =
                Settings.defaults().with(Settings.MIN_PLAYERS, 1).with(Settings.SAVE_FILE, Optional.of(file));

        new SimulatedNetwork(1).server().host(game, ServerOptions.of(waiting)).close();

        try (Replay<Pebbles> save = Playback.open(file, Pebbles.GAME, new ClientListener<>() {})) {
            assertThat(Float.floatToRawIntBits(save.state().wind)).isEqualTo(Float.floatToIntBits((float) value));
            assertThat(Double.doubleToRawLongBits(save.state().tide)).isEqualTo(Double.doubleToLongBits(value));
        }
    }

    private Playback<Pebbles> open(String name) throws IOException {
        return Playback.open(
                Files.write(directory.resolve(name), Pebbles.file(name)), Pebbles.GAME, new ClientListener<>() {
                    @Override
                    public void onHash(long tick, long hash) {
                        hashes.put(tick, hash);
                    }

                    @Override
                    public void onDesync(long tick) {
                        heard.add("a desync at " + tick);
                    }

                    @Override
                    public void onEnd(byte[] result) {
                        heard.add(new String(result, UTF_8));
                    }
                });
    }

    /** Version 2 of the game, with one more field. */
    private static final class PebblesVersion2 implements Simulation {
        final Pebbles pebbles;
        int letters;
        int loadedVersion;

        PebblesVersion2(Setup setup) {
            pebbles = Pebbles.GAME.create(setup);
        }

        @Override
        public void step(Tick tick) {
            pebbles.step(tick);
        }

        @Override
        public void save(StateWriter out) {
            pebbles.save(out);
            out.putInt("letters", letters);
        }

        @Override
        public void load(StateReader in) {
            pebbles.load(in);
            loadedVersion = in.version();
            letters = in.version() >= 2 ? in.getInt("letters") : pebbles.place.length();
        }
    }
}
