package dev.tactus.internal.server.room;

import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.seat.BanList;
import dev.tactus.internal.server.storage.RoomNames;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.internal.server.storage.StoredRooms;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;

/** Has rooms made and finished away from the network thread, and posts each outcome back to it. */
@ThreadSafe
public final class RoomLoader {
    /** Takes the outcome of opening a room, on the network thread. */
    interface Listener {
        void onOpened(HostedRoom room, long nowNs);

        void onNotOpened(Throwable cause, long nowNs);
    }

    private static final System.Logger LOG = System.getLogger(RoomLoader.class.getName());

    private final RoomFactory<?> factory;
    private final RoomRegistry registry;
    private final ServerPlatform platform;
    private final Mailbox mailbox;
    private final BanList bans;

    public RoomLoader(
            RoomFactory<?> factory, RoomRegistry registry, ServerPlatform platform, Mailbox mailbox, BanList bans) {
        this.bans = bans;
        this.factory = factory;
        this.registry = registry;
        this.platform = platform;
        this.mailbox = mailbox;
    }

    /** Makes the main room on the caller's thread, and takes up the bans that its files hold. */
    public HostedRoom loadMain() {
        HostedRoom room = listed(factory.makeMain(bans));
        bans.restore(room.shared().storage().storedBans());
        return room;
    }

    void loadMain(Listener listener) {
        load(() -> factory.makeMain(bans), listener);
    }

    void loadInherited(Takeover takeover, boolean isClients, Listener listener) {
        bans.restore(Set.copyOf(takeover.members().bans()));
        load(() -> factory.makeInherited(takeover, isClients, bans), listener);
    }

    void loadForHost(String name, DirectBuffer parameters, int tickRate, Listener listener) {
        load(() -> factory.makeForHost(name, parameters, tickRate), listener);
    }

    void loadForClient(String name, RoomOpener opener, int tickRate, Listener listener) {
        load(() -> factory.makeForClient(name, opener, tickRate), listener);
    }

    /** Frees a room that a client opened from its quota and from that client's share. */
    void giveToHost(SharedRoomParts room) {
        room.storage().quota().lift();
        platform.slowWork().execute(() -> {
            try {
                factory.claimForHost(room.handle().name());
            } catch (UncheckedIOException e) {
                room.notifier().onError(e);
            }
        });
    }

    /** A task to run once a room's files are finished. It posts {@code then} to the network thread. */
    Runnable whenFinished(RoomCloser room, LongConsumer then) {
        return () -> {
            registry.onFinished(room);
            mailbox.post(then);
        };
    }

    void logNotOpened(String name, Throwable cause) {
        String what = "Room " + RoomNames.quote(name) + " was not opened";
        platform.slowWork().execute(() -> {
            if (cause instanceof UncheckedIOException || cause instanceof StoredRooms.LimitException) {
                LOG.log(Level.WARNING, what + ": " + cause.getMessage());
            } else {
                LOG.log(Level.ERROR, what, cause);
            }
        });
    }

    /**
     * Uses the simulation's pool, since the game may never return. That pool replaces a stuck thread, and the pool for
     * slow work does not.
     */
    private void load(Supplier<HostedRoom> maker, Listener listener) {
        platform.simulation().execute(() -> {
            try {
                HostedRoom room = listed(maker.get());
                mailbox.post(nowNs -> listener.onOpened(room, nowNs));
            } catch (Throwable e) {
                mailbox.post(nowNs -> listener.onNotOpened(e, nowNs));
            }
        });
    }

    private HostedRoom listed(HostedRoom room) {
        registry.onMade(room.shared().closer());
        return room;
    }
}
