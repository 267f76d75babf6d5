package dev.tactus.internal.platform;

import java.util.Optional;

/**
 * A server that can be dialled, at an address or by an invite code. Any thread may ask for its name, its problem and
 * its path, and only the network thread uses the rest.
 */
public interface RemoteServer {
    /** The address or code, for messages. {@link Platform#locate} reads it again. */
    String name();

    /**
     * Begins to open a channel, and returns at once. If that turns out to be impossible, as with a name that does not
     * resolve, the channel never opens and {@link #problem} says why.
     */
    Channel dial(Lane lane, Receiver receiver);

    /** What is known to keep the last dial from opening, as part of a sentence, or the empty string. */
    String problem();

    /** Whether the channels now go through a relay. */
    boolean isRelayed();

    /** Who holds the invite now. It is empty for an address, and until the relay has answered. */
    default Optional<InviteHolder> holder() {
        return Optional.empty();
    }

    /** Whether the relay's last answer was a refusal, which {@link #problem} explains. It is asked again. */
    default boolean isRefused() {
        return false;
    }

    /** Closes the channels that are left, and gives up the place at the relay. Closing the platform does so too. */
    void close();
}
