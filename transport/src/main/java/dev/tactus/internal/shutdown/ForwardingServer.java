package dev.tactus.internal.shutdown;

import dev.tactus.game.Simulation;
import dev.tactus.internal.loop.ClosedFromWithinException;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * Hands every call to another server, and lets a subclass add to its closing.
 *
 * @param <S> the game's state
 */
public abstract class ForwardingServer<S extends Simulation> implements Server<S> {
    private final Server<S> server;

    protected ForwardingServer(Server<S> server) {
        this.server = server;
    }

    @Override
    public int port() {
        return server.port();
    }

    @Override
    public Optional<String> invite() {
        return server.invite();
    }

    @Override
    public Optional<String> inviteProblem() {
        return server.inviteProblem();
    }

    @Override
    public String fingerprint() {
        return server.fingerprint();
    }

    @Override
    public Room room() {
        return server.room();
    }

    @Override
    public Optional<Room> room(String name) {
        return server.room(name);
    }

    @Override
    public List<Room> rooms() {
        return server.rooms();
    }

    @Override
    public CompletionStage<Room> openRoom(String name, byte[] parameters) {
        return server.openRoom(name, parameters);
    }

    @Override
    public void setTickRate(int ticksPerSecond) {
        server.setTickRate(ticksPerSecond);
    }

    @Override
    public void ban(String fingerprint) {
        server.ban(fingerprint);
    }

    @Override
    public boolean unban(String fingerprint) {
        return server.unban(fingerprint);
    }

    @Override
    public Optional<String> joinProblem() {
        return server.joinProblem();
    }

    @Override
    public long count(Counter counter) {
        return server.count(counter);
    }

    @Override
    public void poll() {
        server.poll();
    }

    @Override
    public void await(long timeoutNs) {
        server.await(timeoutNs);
    }

    @Override
    public final void close() {
        closeBy(server::close);
    }

    @Override
    public final void closeForRestart() {
        closeBy(server::closeForRestart);
    }

    /** Runs once the server is closed, even if closing it threw. */
    protected void afterClose() {}

    /** Both ways of closing pass through here. */
    protected void closeBy(Runnable closing) {
        boolean isClosed = true;
        try {
            closing.run();
        } catch (ClosedFromWithinException e) {
            isClosed = false;
            throw e;
        } finally {
            if (isClosed) {
                afterClose();
            }
        }
    }
}
