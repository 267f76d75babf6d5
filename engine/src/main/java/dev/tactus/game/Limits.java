package dev.tactus.game;

/**
 * The limits on what a game hands to the engine. Passing more throws {@link IllegalArgumentException}, unless a
 * constant says otherwise. A later release may raise a limit, and never lowers one.
 */
public final class Limits {
    /** Bytes of a held input. */
    public static final int HELD_BYTES = 128;

    /** Bytes of a command. */
    public static final int COMMAND_BYTES = 4096;

    /** Bytes of a signal. */
    public static final int SIGNAL_BYTES = 64;

    /** Bytes of a player's join data. */
    public static final int JOIN_DATA_BYTES = 1024;

    /** Bytes of a match's parameters. */
    public static final int PARAMETER_BYTES = 4096;

    /** Bytes of a match's result. */
    public static final int RESULT_BYTES = 4096;

    /** Bytes of a login token. */
    public static final int TOKEN_BYTES = 4096;

    /** UTF-8 bytes of the name of a player, a room or a game. A player's longer name is refused in their status. */
    public static final int NAME_BYTES = 96;

    /** Players on one client. */
    public static final int LOCAL_PLAYERS = 8;

    /** Characters of a line of chat, counted in code points. */
    public static final int CHAT_CHARACTERS = 400;

    /** Lines of chat that a client may send at once. It gains one more each second, and further ones are not sent. */
    public static final int CHAT_BURST = 5;

    /** Inputs that a client has submitted and not yet seen in a bundle. A further command is not queued. */
    public static final int QUEUED_INPUTS = 1024;

    /** Bytes of those inputs, each counted with 11 bytes of framing. */
    public static final int QUEUED_INPUT_BYTES = 64 * 1024;

    /** Effects emitted in one tick. */
    public static final int EFFECTS_PER_TICK = 65_536;

    /** Effects announced at once and not yet confirmed. Further ones wait for their confirmation. */
    public static final int PREDICTED_EFFECTS = 1024;

    /** Frames a second that a client paces, in {@code awaitFrame}. */
    public static final int FRAMES_PER_SECOND = 1000;

    private Limits() {}
}
