package dev.tactus.internal.platform;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The addresses of one name, which are looked up without blocking the network thread. */
public interface AddressLookup {
    /** Looks the name up again, unless that is under way, and then runs {@code onDone} on any thread. */
    void refresh(Runnable onDone);

    /** Each of the known addresses in turn, or null if none is known yet. */
    @Nullable
    InetSocketAddress next();

    /** Why no address is known, as part of a sentence, or the empty string. Any thread may ask. */
    String problem();
}
