package dev.tactus.internal.wire;

import dev.tactus.game.Limits;

/** The constants of the protocol that the schema cannot express. */
public final class Protocol {
    /** Opens every Hello: "TCTS". */
    public static final long MAGIC = 0x5354_4354L;

    /** The version that both sides must speak. */
    public static final int VERSION = 2;

    /** The size of a private or public key. */
    public static final int KEY_BYTES = 32;

    /** The largest bundle. */
    public static final int BUNDLE_BYTES = 32 * 1024;

    /** How far the server may send bundles beyond what the client's game has stepped. */
    public static final int BUNDLE_WINDOW_BYTES = 1024 * 1024;

    /** The largest message of a control stream. */
    public static final int CONTROL_MESSAGE_BYTES = 8 * 1024;

    /** The largest message of an input stream. */
    public static final int INPUT_MESSAGE_BYTES = Limits.COMMAND_BYTES + 16;

    /** A packed snapshot above this size travels on a channel of its own. */
    public static final int SMALL_SNAPSHOT_BYTES = 128 * 1024;

    /** The most seats that a room can have. */
    public static final int MAX_SEATS = 4096;

    /** The highest tick rate. */
    public static final int MAX_TICK_RATE = 1000;

    /** The most players in one Laggards message. */
    public static final int MAX_LAGGARDS = 16;

    /** The lines of chat that a server keeps for a client that is behind or reconnects. */
    public static final int CHAT_HISTORY = 256;

    /** The most that the pieces of a Handover add up to: every seat with its join data, and every ban. */
    public static final int HANDOVER_BYTES = 16 << 20;

    /** The unit of an event's age. */
    public static final long AGE_UNIT_NS = 20_000;

    /** The interval at which unanswered handshake packets and keep-alives are sent. */
    public static final long REPEAT_NS = 100_000_000;

    /** How long a side waits for the answer to its goodbye. */
    public static final long GOODBYE_NS = 900_000_000;

    /** How long a bulk channel may be silent before the client has to reconnect. */
    public static final long BULK_SILENCE_NS = 10_000_000_000L;

    private Protocol() {}
}
