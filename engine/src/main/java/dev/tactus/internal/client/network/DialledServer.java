package dev.tactus.internal.client.network;

import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.platform.RemoteServer;
import org.jspecify.annotations.Nullable;

/** What an attempt and its connection know of the server that they lead to. */
interface DialledServer extends ConnectionEvents {
    RemoteServer remote();

    boolean isInvite();

    /** The fingerprint that another server has vouched for, or empty if none has. */
    String namedKey();

    /** The fingerprint of the key that the server last showed, or empty. */
    String shownKey();

    void onKey(String fingerprint);

    /** The timeline that this server may go on with, if there is one. */
    @Nullable
    Timeline resumable();

    /** Has the attempt closed in the agent's next cycle. Code that runs inside the attempt cannot close it. */
    void drop();
}
