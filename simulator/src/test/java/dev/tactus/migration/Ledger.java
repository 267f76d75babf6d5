package dev.tactus.migration;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;

/** A game whose state lists every command, join and leave. So any peer's state tells what the match that goes on has had. */
final class Ledger implements Simulation {
    static final Game<Ledger> GAME = new Game<>() {
        @Override
        public String id() {
            return "ledger";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public int maxLocalPlayers() {
            return 2;
        }

        @Override
        public Ledger create(Setup setup) {
            return new Ledger();
        }

        @Override
        public boolean acceptsJoin(DirectBuffer joinData) {
            return true;
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            return true;
        }
    };

    /** Such as "0 COMMAND a7" and "1 JOINED red". */
    final List<String> lines = new ArrayList<>();

    private long digest;

    /** The texts of one kind of a player's events. */
    List<String> of(int player, Event.Kind kind) {
        String start = player + " " + kind + " ";
        return lines.stream()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .toList();
    }

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            String text = event.payload()
                    .getStringWithoutLengthUtf8(0, event.payload().capacity());
            String line = event.player() + " " + event.kind() + " " + text;
            digest = 31 * digest + line.hashCode() + tick.number();
            if (event.kind() != Event.Kind.HELD && event.kind() != Event.Kind.CLEARED) {
                lines.add(line);
            }
        }
    }

    @Override
    public void save(StateWriter out) {
        hash(out);
        lines.forEach(line -> out.putString("line", line));
    }

    @Override
    public void load(StateReader in) {
        digest = in.getLong("digest");
        lines.clear();
        for (int left = in.getInt("lines"); left > 0; left--) {
            lines.add(in.getString("line"));
        }
    }

    @Override
    public void hash(StateWriter out) {
        out.putLong("digest", digest);
        out.putInt("lines", lines.size());
    }
}
