package dev.tactus.internal.server.session;

import dev.tactus.internal.server.connection.Login;
import dev.tactus.internal.server.seat.SeatClaim;
import dev.tactus.match.Admission;
import java.net.InetAddress;
import org.agrona.concurrent.UnsafeBuffer;

/** A client that has proved its key and asks to be let in. It is immutable, so the host's check may have it too. */
public record Applicant(Login login, String name, String room, String fingerprint, InetAddress address)
        implements Admission.Request {
    public SeatClaim claim() {
        return new SeatClaim(
                fingerprint,
                login.instance,
                login.returning,
                login.spectator,
                login.guest,
                name,
                new UnsafeBuffer(login.joinData));
    }

    @Override
    public boolean isSpectator() {
        return login.spectator;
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
