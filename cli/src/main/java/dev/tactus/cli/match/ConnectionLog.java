package dev.tactus.cli.match;

import dev.tactus.arena.ConnectionListener;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.match.Statistics;

/** Prints one player's changes of path and of host. A join by address has only one path, which is not printed. */
public final class ConnectionLog implements ConnectionListener {
    private final String name;
    private final Output output;
    private final boolean isByCode;
    private boolean hasPath;

    /** For a player who joins this address or invite code. */
    public ConnectionLog(String name, String address, Output output) {
        this.name = name;
        this.output = output;
        isByCode = InviteCode.isValid(address);
    }

    @Override
    public void onPath(Statistics.Path path) {
        if (!isByCode) {
            return;
        }
        if (!hasPath && path == Statistics.Path.DIRECT) {
            // A guest always starts on the relay, but can have left it again before its next poll.
            print(Statistics.Path.RELAYED);
        }
        hasPath = true;
        print(path);
    }

    @Override
    public void onHostChange(long tick) {
        output.event(
                JsonEvent.of("migrated").with("name", name).with("tick", tick),
                Formats.atTick(tick, name + " goes on with a new host"));
    }

    private void print(Statistics.Path path) {
        output.event(
                JsonEvent.of("path").with("name", name).with("kind", Formats.word(path)),
                name + (path == Statistics.Path.RELAYED ? " plays through the relay" : " has a direct path"));
    }
}
