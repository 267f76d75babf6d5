package dev.tactus.internal.server.session;

import dev.tactus.internal.server.connection.Login;
import dev.tactus.internal.server.seat.SeatClaim;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Admission;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;

/**
 * A client that has proved its key and asks to be let in. It is immutable, so the host's check may have it too.
 *
 * @param localNames the cleaned names of its players, each empty if it is not allowed
 * @param data the join data of each player
 */
public record Applicant(
        Login login,
        List<String> localNames,
        List<DirectBuffer> data,
        boolean isChange,
        String room,
        String fingerprint,
        InetAddress address)
        implements Admission.Request {
    /** The applicant of a login. */
    public static Applicant of(Login login, String room, String fingerprint, InetAddress address) {
        List<String> names = login.players.stream()
                .map(player -> Texts.name(player.name()).orElse(""))
                .toList();
        List<DirectBuffer> data =
                login.players.stream().map(Login.Player::joinData).toList();
        return new Applicant(login, names, data, false, room, fingerprint, address);
    }

    /** The same client, asking in a lobby for other join data. */
    Applicant changing(List<DirectBuffer> wanted) {
        return new Applicant(login, localNames, wanted, true, room, fingerprint, address);
    }

    /** The claim of its first player, by which the client is known. */
    public SeatClaim claim() {
        return claim(0);
    }

    public List<SeatClaim> claims() {
        return IntStream.range(0, localNames.size()).mapToObj(this::claim).toList();
    }

    @Override
    public String name() {
        return localNames.get(0);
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
        return joinData(0);
    }

    @Override
    public byte[] joinData(int local) {
        return data.get(local).byteArray().clone();
    }

    private SeatClaim claim(int index) {
        return new SeatClaim(
                fingerprint,
                index == 0 ? "" : labelOfFurther(index),
                login.instance,
                login.returning,
                login.spectator,
                login.throwaway,
                localNames.get(index),
                data.get(index));
    }

    /**
     * What a further player's seat is kept under: their name, so that the order of the players does not matter. A namesake
     * gets a number after a tab, which no name has. Saves hold it, so the recipe must not change.
     */
    private String labelOfFurther(int index) {
        String name = localNames.get(index);
        int namesakes = Collections.frequency(localNames.subList(1, index), name);
        return namesakes == 0 ? name : name + "\t" + namesakes;
    }
}
