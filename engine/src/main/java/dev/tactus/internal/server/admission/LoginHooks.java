package dev.tactus.internal.server.admission;

import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.session.Applicant;
import org.jspecify.annotations.Nullable;

/** What an extension of the server decides about those who connect, on the network thread. */
public interface LoginHooks {
    /** Takes the one answer to {@link #route}. Without one the link is dropped after about nine seconds. */
    interface Route {
        /** Whether the client has left, so that it needs no answer. */
        boolean hasGone();

        /** Frees a client that is known, and is going to wait, from the limits on connections before admission. */
        void exempt(long nowNs);

        /** Leaves the login to the next extension, and then to this server's rooms and the host's check. */
        void proceed(long nowNs);

        void redirect(String address, long nowNs);

        void refuse(Refusal refusal, long nowNs);
    }

    /**
     * Decides, now or later, where a login goes. It has passed the checks of its game, the bans and the password. A
     * client that reconnects to its seat in a room that is open here is not routed.
     */
    default void route(Applicant applicant, Route route, long nowNs) {
        route.proceed(nowNs);
    }

    /** A wrong password or a refused token has come from an address, in the form that {@link GuessLimit#charge} takes. */
    default void onWrongGuess(String addressKey, long nowNs) {}

    /**
     * The other end of a channel has proved this server's own key. Returns the channel's handler from now on, or null
     * to treat that end as a client.
     */
    default ChannelTable.@Nullable Handler onPeer(ChannelTable.Entry entry, PacketCipher cipher, long nowNs) {
        return null;
    }
}
