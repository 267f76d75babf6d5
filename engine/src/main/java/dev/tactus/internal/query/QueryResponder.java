package dev.tactus.internal.query;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.internal.platform.Capacity;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.DatagramSender;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.thread.OwnedBy;
import dev.tactus.match.Client;
import dev.tactus.match.Room;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;

/** Answers a server's status queries, within the {@link QueryLimit}. It keeps nothing about who asked. */
@OwnedBy(OwnedBy.Role.NETWORK)
public final class QueryResponder implements DatagramHandler {
    /** Counting visits every room, so a count serves for this long. */
    private static final long COUNT_NS = 100_000_000;

    private final QueryMessages messages = new QueryMessages();
    private final DatagramSender sender;
    private final Supplier<List<Room>> rooms;
    private final Settings settings;
    private final QueryLimit limit;
    private ServerStatus status;
    private long countedNs;

    private QueryResponder(Platform platform, Game<?> game, Settings settings, Supplier<List<Room>> rooms) {
        sender = platform.socket();
        this.rooms = rooms;
        this.settings = settings;
        limit = new QueryLimit(platform.randomLong(), platform.nowNs());
        status = new ServerStatus(
                platform.randomLong(),
                settings.get(Settings.SERVER_NAME).orElse(game.id()),
                game.id(),
                game.version(),
                0,
                0,
                settings.get(Settings.PASSWORD).isPresent());
        // Loads the classes now, which the first query would otherwise do between two ticks.
        count(platform.nowNs() - COUNT_NS);
        messages.answer(0, status);
    }

    /** Makes a server answer, unless its settings say not to. Call it before the platform starts. */
    public static void install(Platform platform, Game<?> game, Settings settings, Supplier<List<Room>> rooms) {
        if (settings.get(Settings.QUERY_ENABLED)) {
            platform.socket().listen(ExtensionFrame.QUERY, new QueryResponder(platform, game, settings, rooms));
        }
    }

    @Override
    public boolean onDatagram(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
        if (!messages.isRequest(datagram, offset, length) || !limit.tryTake(source.getAddress(), nowNs)) {
            return false;
        }
        if (nowNs - countedNs >= COUNT_NS) {
            count(nowNs);
        }
        DirectBuffer answer = messages.answer(messages.requestNonce(), status);
        sender.send(answer, 0, answer.capacity(), source);
        return true;
    }

    private void count(long nowNs) {
        List<Room> open = rooms.get();
        long players = open.stream()
                .flatMap(room -> room.members().stream())
                .filter(member -> member.player() != Client.NO_PLAYER)
                .count();
        int seats = Math.max(1, open.size()) * settings.get(Settings.MAX_PLAYERS);
        status = status.withPlayers((int) players, Math.min(seats, Capacity.clients(settings)));
        countedNs = nowNs;
    }
}
