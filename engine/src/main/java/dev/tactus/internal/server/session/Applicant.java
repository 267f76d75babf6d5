package dev.tactus.internal.server.session;

import dev.tactus.internal.secure.Digests;
import dev.tactus.internal.server.connection.Login;
import dev.tactus.internal.server.seat.SeatClaim;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Admission;
import java.net.InetAddress;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A client that has proved its key and asks to be let in. It is immutable, so the host's check may have it too.
 *
 * @param names the cleaned names of its players, each empty if it is not allowed
 * @param local which of them the host's check is asked about
 */
public record Applicant(
        Login login, List<String> names, int local, String room, String fingerprint, InetAddress address)
        implements Admission.Request {
    /** The applicant of a login, as its first player. */
    public static Applicant of(Login login, String room, String fingerprint, InetAddress address) {
        List<String> names = login.players.stream()
                .map(player -> Texts.name(player.name()).orElse(""))
                .toList();
        return new Applicant(login, names, 0, room, fingerprint, address);
    }

    /** The same client as its next player, if it has one. */
    public Optional<Applicant> next() {
        return local + 1 < names.size()
                ? Optional.of(new Applicant(login, names, local + 1, room, fingerprint, address))
                : Optional.empty();
    }

    /** The claim of its first player, by which the client is known. */
    public SeatClaim claim() {
        return claim(0);
    }

    public List<SeatClaim> claims() {
        return IntStream.range(0, names.size()).mapToObj(this::claim).toList();
    }

    @Override
    public String name() {
        return names.get(local);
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
        return login.players.get(local).joinData().byteArray().clone();
    }

    private SeatClaim claim(int index) {
        return new SeatClaim(
                index == 0 ? fingerprint : keyOfFurther(index),
                login.instance,
                login.returning,
                login.spectator,
                login.guest,
                names.get(index),
                login.players.get(index).joinData());
    }

    /**
     * What a further player's seat is kept under, in the form of a fingerprint. It follows from the client's key and the
     * name, so the order of the players does not matter. Saves hold it, so the recipe must not change.
     */
    private String keyOfFurther(int index) {
        int namesakes = Collections.frequency(names.subList(1, index), names.get(index));
        return HexFormat.of()
                .formatHex(
                        Digests.ofValues("local", fingerprint, names.get(index), namesakes),
                        0,
                        fingerprint.length() / 2);
    }
}
