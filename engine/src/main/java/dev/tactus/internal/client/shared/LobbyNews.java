package dev.tactus.internal.client.shared;

import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.ChatLine;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.LobbyMember;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.agrona.concurrent.OneToOneConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/** What the server has said of its lobby. The network thread writes it, and the game's thread reads it. */
@ThreadSafe
public final class LobbyNews {
    /**
     * The lobby at one moment.
     *
     * @param link counts the client's links from 1, and is 0 until a server has spoken of a lobby
     * @param members empty if the lobby is closed
     */
    public record View(int link, long round, List<LobbyMember> members) {}

    private static final int MAX_UNPLAYED = 64;
    private static final int MAX_SERVERS = 16;

    /** Servers count their lines from random numbers, so two that are this close are from the same one. */
    private static final long SAME_SERVER = 1L << 32;

    private final Queue<ChatLine> lines = new OneToOneConcurrentArrayQueue<>(Protocol.CHAT_HISTORY);
    private final Runnable wakeGame;
    private volatile View view = new View(0, 0, List.of());

    /** Newest first. The host may replace several matches between two polls. */
    private volatile List<Long> unplayedEpochs = List.of();

    /** The number of the last line from each recent server, newest first. Only the network thread uses it. */
    private List<Long> lastLines = List.of();

    LobbyNews(Runnable wakeGame) {
        this.wakeGame = wakeGame;
    }

    public View view() {
        return view;
    }

    public void publish(View value) {
        view = value;
        wakeGame.run();
    }

    /** Queues a line, unless a new link has repeated it, or the game has not polled for as many as the server keeps. */
    public void add(ChatLine line) {
        if (lastLines.stream()
                .allMatch(last -> Long.compareUnsigned(last - line.number(), Protocol.CHAT_HISTORY) >= 0)) {
            Stream<Long> ofOthers =
                    lastLines.stream().filter(last -> Long.compareUnsigned(line.number() - last, SAME_SERVER) > 0);
            lastLines = Stream.concat(Stream.of(line.number()), ofOthers)
                    .limit(MAX_SERVERS)
                    .toList();
            lines.offer(line);
            wakeGame.run();
        }
    }

    public @Nullable ChatLine pollLine() {
        return lines.poll();
    }

    /** Whether the server has said that a match was replaced or closed before it began. */
    public boolean isUnplayed(long epoch) {
        return unplayedEpochs.contains(epoch);
    }

    /** Whether it has said that of any match. */
    public boolean hasUnplayed() {
        return !unplayedEpochs.isEmpty();
    }

    public void onUnplayed(long epoch) {
        unplayedEpochs = Stream.concat(Stream.of(epoch), unplayedEpochs.stream())
                .limit(MAX_UNPLAYED)
                .toList();
    }

    /** A server has this match. If an earlier host closed it unplayed, it may now be played after all. */
    public void onWelcome(long epoch) {
        unplayedEpochs = unplayedEpochs.stream().filter(other -> other != epoch).toList();
    }
}
