package dev.tactus.match;

import java.net.InetAddress;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** A game's own check of who may join, asked after the password and away from the network thread. */
@FunctionalInterface
public interface Admission {
    /**
     * Decides within 5 seconds, best without blocking: at most two calls run at a time.
     * No answer by then, or an exception, refuses the client. A client that reconnects within
     * its grace time is not checked again.
     *
     * @return empty to admit, or the message with which to refuse
     */
    CompletionStage<Optional<String>> check(Request request);

    /** Who asks to join. */
    interface Request {
        /** The cleaned name. */
        String name();

        /** The fingerprint of the client's key, which the client has proved to hold. */
        String fingerprint();

        /** Where the client connects from. */
        InetAddress address();

        /** The room asked for. It need not be open: admitting the client then opens it. */
        String room();

        /** Whether the client only wants to watch. */
        boolean isSpectator();

        /** The client's login token. It goes no further than this check. */
        byte[] token();

        /** The client's join data, which every peer will see. */
        byte[] joinData();
    }
}
