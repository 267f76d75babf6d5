package dev.tactus.internal.server.session;

import dev.tactus.game.Limits;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.PlayerEvents;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.wire.ChatLimit;
import dev.tactus.internal.wire.DesyncLimit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One client's stay in a room, from its admission until it leaves. It outlives the client's connections. */
final class Session implements ClientSession {
    /** A client that falls behind the log this often without catching up once is too slow. */
    private static final int MAX_OVERRUNS = 3;

    /** With the interval of the {@link LagMonitor}, which asks, an outage is known within a second. */
    private static final long OUTAGE_NS = 700_000_000;

    private final DesyncLimit repairs = new DesyncLimit();
    /** Twice what a client allows itself, since lines that a bad link held up arrive together. */
    private final ChatLimit chatLimit = new ChatLimit(2 * Limits.CHAT_BURST);

    private final BundleHold hold = new BundleHold();
    private final List<Seat> seats;
    private final List<MemberStatus> statuses;
    private final int[] players;
    private @Nullable BundleSender sender;
    private @Nullable Connection attached;
    private long heardNs;
    private long awaitedUntilNs = Long.MIN_VALUE;
    private long version;
    private boolean wasDismissed;
    private int overruns;
    private long desyncTick = -1;

    Session(List<Seat> seats) {
        this.seats = seats;
        statuses = seats.stream().map(MemberStatus::new).toList();
        players = seats.stream()
                .filter(seat -> !seat.isSpectator())
                .mapToInt(Seat::player)
                .toArray();
    }

    @Override
    public boolean wasDismissed() {
        return wasDismissed;
    }

    void onDismissed() {
        wasDismissed = true;
    }

    /** The seat of its first player, by which the client is known. */
    Seat seat() {
        return seats.get(0);
    }

    /** The seats of its local players in order, or a spectator's one. */
    List<Seat> seats() {
        return seats;
    }

    /** The indices of its players, only to read. A spectator has none. */
    int[] players() {
        return players;
    }

    /** The status of each seat. */
    List<MemberStatus> statuses() {
        return statuses;
    }

    /** The status of the first seat. */
    MemberStatus status() {
        return statuses.get(0);
    }

    /** Empties what its players hold. */
    void clearHeld(PlayerEvents events, long nowNs) {
        for (int player : players) {
            events.clear(player, nowNs);
        }
    }

    /** What its connection is being sent. It is null during an outage, and after leaving. */
    @Nullable
    BundleSender sender() {
        return sender;
    }

    void setSender(@Nullable BundleSender value) {
        sender = value;
    }

    /** Its connection, welcomed or not. */
    @Nullable
    Connection attached() {
        return attached;
    }

    void attach(@Nullable Connection value) {
        attached = value;
        seats.forEach(seat -> seat.setInstanceInDoubt(false));
    }

    /** The version of the room's membership that first had this session. */
    long version() {
        return version;
    }

    void setVersion(long value) {
        version = value;
    }

    BundleHold hold() {
        return hold;
    }

    /**
     * Lets the inputs of a newcomer into the match, and holds the bundles of those who do not know it. Unless the newcomer
     * has waited long enough, it does nothing and returns false while one of those has a working link.
     */
    static boolean beginInputs(List<Session> all, MatchCore match, long version, boolean isOverdue, long nowNs) {
        if (!isOverdue && all.stream().anyMatch(other -> other.hold.lacks(version) && other.isLinkUp(nowNs))) {
            return false;
        }
        for (Session other : all) {
            other.hold.onInputsBegin(match, version);
            other.applyHold();
        }
        return true;
    }

    @Override
    public void setKnownVersion(long known) {
        hold.setKnownVersion(known);
        applyHold();
    }

    private void applyHold() {
        if (sender != null) {
            sender.onHoldChanged();
        }
    }

    /** Tells the client if it follows this match, and the match never began. */
    void reportUnplayed(MatchCore match) {
        if (sender != null && sender.match() == match && match.isUnplayed()) {
            sender.reportUnplayed();
        }
    }

    /** Starts the wait for a client that an earlier server had. */
    void await(long nowNs) {
        heardNs = nowNs;
        awaitedUntilNs = nowNs + OUTAGE_NS;
    }

    /** Whether its client is on its way from an earlier server. That is no outage yet. */
    boolean isAwaited(long nowNs) {
        return nowNs < awaitedUntilNs && !isCaughtUp();
    }

    @Override
    public String fingerprint() {
        return seat().fingerprint();
    }

    @Override
    public long instance() {
        return seat().instance();
    }

    @Override
    public boolean isSpectator() {
        return seat().isSpectator();
    }

    @Override
    public @Nullable Connection connection() {
        return sender == null ? null : sender.connection();
    }

    @Override
    public boolean isLinkUp(long nowNs) {
        return sender != null && nowNs - sender.connection().link().acknowledgedNs() < OUTAGE_NS;
    }

    @Override
    public boolean isCaughtUp() {
        return sender != null && sender.isReady();
    }

    long heardNs() {
        return heardNs;
    }

    void onHeard(long nowNs) {
        heardNs = nowNs;
    }

    /** Counts a snapshot that did not get the client in, and returns whether it may have another. */
    boolean allowsAnotherSnapshot() {
        return ++overruns < MAX_OVERRUNS;
    }

    void onCaughtUp() {
        overruns = 0;
    }

    boolean allowsChat(long nowNs) {
        return chatLimit.allows(nowNs);
    }

    /** The tick of the last desync that the client reported, or -1. */
    long desyncTick() {
        return desyncTick;
    }

    /** Counts a desync, and returns whether to repair it. */
    boolean allowsRepair(long tick, long nowNs) {
        desyncTick = tick;
        return repairs.allowsRepair(nowNs);
    }
}
