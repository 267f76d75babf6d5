package dev.tactus.internal.server.seat;

import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.server.takeover.SeatImage;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The place of one of a key's players in a room. A player's is remembered after they leave; a spectator's has no index. */
public final class Seat {
    /** The index of a spectator, as the wire has it. */
    public static final int SPECTATOR = -1;

    private final int player;
    private final String fingerprint;
    private final String local;
    private boolean throwaway;
    private String name;
    private DirectBuffer joinData = new UnsafeBuffer(new byte[0]);
    private long instance;
    private long tenure;
    private long inputBase;
    private long firstInputBase = -1;
    private boolean instanceInDoubt;
    private boolean occupied;
    private boolean ready;
    private boolean inWorld = true;

    /** When its player was last heard, if they are absent. Only the order matters. */
    private long lastHeardNs;

    Seat(int player, String fingerprint, String local, boolean throwaway, String name, long lastHeardNs) {
        this.player = player;
        this.fingerprint = fingerprint;
        this.local = local;
        this.throwaway = throwaway;
        this.name = name;
        this.lastHeardNs = lastHeardNs;
    }

    /** The seat that an earlier server had. */
    Seat(SeatImage image, long lastHeardNs) {
        this(image.player(), image.fingerprint(), image.local(), image.throwaway(), image.name(), lastHeardNs);
        joinData = image.joinData();
        instance = image.instance();
        tenure = image.tenure();
        inputBase = image.inputBase();
        firstInputBase = image.firstInputBase();
        occupied = image.occupied();
        ready = image.ready();
        inWorld = image.inWorld();
    }

    /** Sets whether a later client than {@link #instance} may have had the seat on an earlier server. */
    public void setInstanceInDoubt(boolean value) {
        instanceInDoubt = value;
    }

    /** Whether another client with the claim's key is known to have taken the seat from the one that makes it. */
    boolean hasReplaced(SeatClaim claim) {
        return tenure != 0 && !instanceInDoubt && instance != claim.instance() && claim.returning();
    }

    /** Notes the last input number from before its client's first. */
    public void countInputsFrom(long lastInput) {
        inputBase = lastInput;
        firstInputBase = firstInputBase < 0 ? lastInput : firstInputBase;
    }

    /** The room has a new match, which numbers its inputs afresh. */
    void onNewMatch() {
        firstInputBase = -1;
    }

    /** As {@link SeatImage#firstInputBase}. */
    public long firstInputBase() {
        return firstInputBase;
    }

    /** As {@link SeatImage#inputBase}. */
    public long inputBase() {
        return inputBase;
    }

    public int player() {
        return player;
    }

    /** That of its client's key. It is empty for a seat from a file that has no keys. */
    public String fingerprint() {
        return fingerprint;
    }

    /** As {@link SeatClaim#local}. */
    public String local() {
        return local;
    }

    /** What the log keeps beside a join to this seat. */
    public SeatAssignment assignment() {
        return new SeatAssignment(player, fingerprint, local, throwaway);
    }

    /** Whether its key is a throwaway one, or unknown, so that nobody can come back for it. */
    public boolean hasThrowawayKey() {
        return throwaway;
    }

    public String name() {
        return name;
    }

    public DirectBuffer joinData() {
        return joinData;
    }

    /** Whether its player has said in the lobby that they are ready. */
    public boolean isReady() {
        return ready;
    }

    /** Takes what its player has set in the lobby. */
    public void choose(boolean isReady, DirectBuffer data) {
        ready = isReady;
        joinData = data;
    }

    /** The random id of the client that has the seat, or had it last. */
    public long instance() {
        return instance;
    }

    /**
     * A number that rises whenever this seat passes to another client, and that no other seat of the room has. It is 0
     * until a loaded seat is claimed.
     */
    public long tenure() {
        return tenure;
    }

    public boolean isSpectator() {
        return player == SPECTATOR;
    }

    /** True from admission to leaving, outages included. */
    public boolean isOccupied() {
        return occupied;
    }

    /** Whether the world remembers this absent player. It does not if they left before they had caught up. */
    public boolean isInWorld() {
        return inWorld;
    }

    /** Whether nobody loses a character if this vacant seat is given up. */
    boolean isExpendable() {
        return throwaway || !inWorld;
    }

    public long lastHeardNs() {
        return lastHeardNs;
    }

    /** A client that takes an occupied seat over keeps the name and join data that the match knows. */
    void occupy(SeatClaim claim, long newTenure) {
        if (tenure == 0 || instance != claim.instance()) {
            instance = claim.instance();
            tenure = newTenure;
            ready = false;
        }
        if (!occupied) {
            occupied = true;
            throwaway = claim.throwaway();
            name = claim.name();
            joinData = claim.joinData();
        }
    }

    void vacate(long heardNs, boolean knownToWorld) {
        inWorld = knownToWorld;
        occupied = false;
        ready = false;
        lastHeardNs = heardNs;
    }
}
