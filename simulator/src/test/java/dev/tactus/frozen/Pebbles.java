package dev.tactus.frozen;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The game of the frozen files. It copes with any input, and has every kind of field. Do not change it. */
public final class Pebbles implements Simulation {
    /** The game. */
    public static final Game<Pebbles> GAME = Game.of("pebbles", 1, Pebbles::new);

    final int[] x = new int[4];
    final long[] thrown = new long[2];
    final byte[] sand = new byte[8];
    String place;
    float wind = -0.0f;
    double tide = Double.MIN_VALUE;
    boolean odd;

    private Pebbles(Setup setup) {
        place = setup.parameters()
                .getStringWithoutLengthUtf8(0, setup.parameters().capacity());
        thrown[1] = setup.random().nextLong();
    }

    /** The bytes of "format1.save", "format1.replay" or "format1.report". */
    public static byte[] file(String name) {
        try (InputStream in = Objects.requireNonNull(Pebbles.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            if (event.kind() == Event.Kind.COMMAND) {
                thrown[0] += event.payload().capacity() + event.timeNs();
                wind += 0.1f;
            }
        }
        for (int i = 0; i < tick.playerCount(); i++) {
            x[tick.player(i) % x.length] += tick.held(tick.player(i)).capacity();
        }
        sand[tick.random().nextInt(sand.length)]++;
        tide = tide / 3 + tick.lengthNs();
        odd = !odd;
    }

    @Override
    public void save(StateWriter out) {
        for (int i = 0; i < 2; i++) {
            out.begin("players", i);
            out.putInt("x", x[i]);
            out.end();
        }
        out.putInts("others", x, 2, 2);
        out.putLongs("thrown", thrown, 0, thrown.length);
        out.putBytes("sand", sand, 0, sand.length);
        out.putString("place", place);
        out.putFloat("wind", wind);
        out.putDouble("tide", tide);
        out.putBoolean("odd", odd);
    }

    @Override
    public void load(StateReader in) {
        for (int i = 0; i < 2; i++) {
            in.begin("players", i);
            x[i] = in.getInt("x");
            in.end();
        }
        in.getInts("others", x, 2, 2);
        in.getLongs("thrown", thrown, 0, thrown.length);
        in.getBytes("sand", sand, 0, sand.length);
        place = in.getString("place");
        wind = in.getFloat("wind");
        tide = in.getDouble("tide");
        odd = in.getBoolean("odd");
    }
}
