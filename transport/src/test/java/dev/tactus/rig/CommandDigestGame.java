package dev.tactus.rig;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;

/** A game that counts events and digests every command. Its parameters add random padding to the state. */
public final class CommandDigestGame implements Simulation {
    public static final Game<CommandDigestGame> GAME = Game.of("ledger", 1, CommandDigestGame::new);

    public int commands;
    public int joins;
    public int leaves;
    public int largestTickBytes;

    private final byte[] padding;
    private long digest;

    private CommandDigestGame(Setup setup) {
        padding = new byte
                [setup.parameters().capacity() == 0 ? 0 : setup.parameters().getInt(0, ByteOrder.BIG_ENDIAN)];
        new Random(setup.seed()).nextBytes(padding);
    }

    public static byte[] ballastOf(int bytes) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(bytes).array();
    }

    @Override
    public void step(Tick tick) {
        int bytes = 0;
        for (Event event : tick.events()) {
            joins += event.kind() == Event.Kind.JOINED ? 1 : 0;
            leaves += event.kind() == Event.Kind.LEFT ? 1 : 0;
            commands += event.kind() == Event.Kind.COMMAND ? 1 : 0;
            bytes += event.payload().capacity();
            for (int i = 0; i < event.payload().capacity(); i++) {
                digest = digest * 31 + event.payload().getByte(i) + event.player();
            }
        }
        largestTickBytes = Math.max(largestTickBytes, bytes);
    }

    @Override
    public void save(StateWriter out) {
        out.putInts("counts", new int[] {commands, joins, leaves, largestTickBytes}, 0, 4);
        out.putLong("digest", digest);
        out.putBytes("ballast", padding, 0, padding.length);
    }

    @Override
    public void load(StateReader in) {
        int[] counts = new int[4];
        in.getInts("counts", counts, 0, 4);
        commands = counts[0];
        joins = counts[1];
        leaves = counts[2];
        largestTickBytes = counts[3];
        digest = in.getLong("digest");
        in.getBytes("ballast", padding, 0, padding.length);
    }
}
