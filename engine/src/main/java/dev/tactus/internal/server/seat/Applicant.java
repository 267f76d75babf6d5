package dev.tactus.internal.server.seat;

import dev.tactus.match.Admission;
import java.net.InetAddress;

/** A client that has proved its key and asks to be let in. */
public record Applicant(Login login, String name, String fingerprint, InetAddress address)
        implements Admission.Request {
    @Override
    public String room() {
        return login.room;
    }

    @Override
    public boolean isSpectator() {
        return login.spectator;
    }

    /** Whether the client says that its key is a throwaway one, which ends with the client. */
    public boolean isGuest() {
        return login.guest;
    }

    @Override
    public byte[] token() {
        return login.token.clone();
    }

    @Override
    public byte[] joinData() {
        return login.joinData.clone();
    }
}
