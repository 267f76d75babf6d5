package dev.tactus.internal.client.shared;

import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Status;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The phase of a client's connection, and what it has brought for the game to step. Only the network thread changes it, and
 * each change wakes the game's thread. Any thread may read it.
 */
@ThreadSafe
public final class ConnectionState {
    private record End(Status status, ConnectionPhase lastOpenPhase) {}

    private final Runnable wakeGame;
    private final LobbyNews lobby;
    private volatile ConnectionPhase phase = ConnectionPhase.CONNECTING;
    private volatile @Nullable Subscription subscription;
    private volatile boolean isSubscriptionLost;
    private volatile boolean hasFallbacks;
    private volatile @Nullable TakeoverOrder takeover;
    private volatile Optional<String> serverKey = Optional.empty();

    /** Written once, before the first phase that is not open, and read only after such a phase. */
    private @Nullable End end;

    ConnectionState(Runnable wakeGame) {
        this.wakeGame = wakeGame;
        lobby = new LobbyNews(wakeGame);
    }

    public LobbyNews lobby() {
        return lobby;
    }

    public ConnectionPhase phase() {
        return phase;
    }

    /** The phase, or the one in which the client ended. The game shows this while it steps the bundles that are left. */
    public ConnectionPhase lastOpenPhase() {
        ConnectionPhase current = phase;
        return current.isOpen() ? current : Objects.requireNonNull(end).lastOpenPhase();
    }

    /** Why the client has ended, or null while its phase is open. */
    public @Nullable Status endStatus() {
        return phase.isOpen() ? null : Objects.requireNonNull(end).status();
    }

    /** The newest subscription. One that the game's thread never saw no longer matters. */
    public @Nullable Subscription subscription() {
        return subscription;
    }

    /** Whether the link of that subscription is lost. A welcome on another does not yet say how the match goes on. */
    public boolean isSubscriptionLost() {
        return isSubscriptionLost && subscription != null;
    }

    /** Whether the server has named others of its cluster, which may take the room over. */
    public boolean hasFallbacks() {
        return hasFallbacks;
    }

    public void setHasFallbacks(boolean value) {
        hasFallbacks = value;
    }

    /** The fingerprint that the server last showed, accepted or not. */
    public Optional<String> serverKey() {
        return serverKey;
    }

    /** Makes any transition but the one out of the open phases, which is {@link #end}. */
    public void moveTo(ConnectionPhase next) {
        check(next, phase.isOpen() == next.isOpen());
        if (next == ConnectionPhase.RECONNECTING) {
            isSubscriptionLost = true;
        }
        phase = next;
        wakeGame.run();
    }

    /** Moves from an open phase to one that is not, for the reason that the status gives. */
    public void end(ConnectionPhase next, Status status) {
        check(next, phase.isOpen() && !next.isOpen());
        end = new End(status, phase);
        phase = next;
        wakeGame.run();
    }

    public void subscribe(Subscription value) {
        subscription = value;
        isSubscriptionLost = false;
        wakeGame.run();
    }

    /** More bundles of the subscription are whole. */
    public void onBundles() {
        wakeGame.run();
    }

    /** The order under which this client is to host. When it is withdrawn, the game's thread closes the server. */
    public @Nullable TakeoverOrder takeover() {
        return takeover;
    }

    public void setTakeover(@Nullable TakeoverOrder order) {
        takeover = order;
        wakeGame.run();
    }

    public void setServerKey(String fingerprint) {
        serverKey = Optional.of(fingerprint);
    }

    private void check(ConnectionPhase next, boolean allowed) {
        if (!allowed || !phase.canBecome(next)) {
            throw new IllegalStateException("A client cannot go from " + phase + " to " + next);
        }
    }
}
