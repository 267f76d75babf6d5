package dev.tactus.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.invite.InviteProof;
import dev.tactus.internal.relay.ForwardHeader;
import dev.tactus.internal.relay.GuestAllocation;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.relay.RelayEnd;
import dev.tactus.internal.relay.RelayPort;
import dev.tactus.internal.relayserver.RelayCore;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.wire.MalformedException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The relay's datagrams at the relay and at a guest and host, invite codes, proofs and grants. */
class RelayFuzzTest {
    private static final Identity SERVER = new Identity(new byte[32]);
    private static final InviteKey OWNER = InviteKey.ofOwner(new byte[32], "");
    private static final byte[] GRANT = OWNER.grant(1, 1000);
    private static final byte[] PROOF = InviteKey.fromGrant(GRANT)
            .prove(SERVER.fingerprint(), new byte[16], 0)
            .bytes();
    private static final InetSocketAddress HOST = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    private static final InetSocketAddress GUEST = new InetSocketAddress(InetAddress.getLoopbackAddress(), 2);
    private static final InetSocketAddress STRANGER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 3);

    /** Nothing in it is random, so the tokens and cookies of this conversation hold in every other. */
    private static final Conversation SAMPLE = new Conversation();

    static Stream<Arguments> requests() {
        return FuzzSeeds.around(SAMPLE.requests, 200);
    }

    /**
     * The relay never sends more bytes than it got. First it knows nobody, so a damaged claim gets as far as its
     * signature. Then it knows both ends.
     */
    @MethodSource("requests")
    @FuzzTest
    void relay(byte[] content) {
        for (List<Request> before : List.of(List.<Request>of(), SAMPLE.arrival)) {
            List<byte[]> sent = new ArrayList<>();
            RelayCore relay = newRelay(sent);
            before.forEach(known ->
                    relay.onDatagram(known.datagram(), 0, known.datagram().capacity(), known.source(), 0));
            for (InetSocketAddress source : List.of(STRANGER, GUEST, HOST)) {
                sent.clear();
                relay.onDatagram(new UnsafeBuffer(content), 0, content.length, source, 0);
                relay.work(0);
                assertThat(sent.stream().mapToInt(bytes -> bytes.length).sum()).isLessThanOrEqualTo(content.length);
            }
        }
    }

    static Stream<Arguments> answers() {
        return FuzzSeeds.around(SAMPLE.answers, 200);
    }

    /** Whatever a guest is told, it pins no server key but its host's. */
    @MethodSource("answers")
    @FuzzTest
    void ends(byte[] content) {
        GuestAllocation guest = new GuestAllocation(new Port(2, new ArrayList<>()), OWNER.code(), false);
        for (RelayEnd end : List.of(guest, newHost(new ArrayList<>()))) {
            end.onDatagram(new UnsafeBuffer(content), 0, content.length, 0);
            end.work(0);
            assertThat(end.problem()).doesNotContain("\n");
        }
        assertThat(guest.serverFingerprint()).isIn(Optional.empty(), Optional.of(SERVER.fingerprint()));
    }

    static Stream<Arguments> credentials() {
        return FuzzSeeds.around(List.of(PROOF, GRANT), 100);
    }

    /** No altered proof holds. */
    @MethodSource("credentials")
    @FuzzTest
    void proof(byte[] content) {
        try {
            assertThat(new InviteProof(content).isSigned()).isEqualTo(Arrays.equals(content, PROOF));
        } catch (MalformedException refusal) {
            assertThat(refusal).hasMessageContaining("invite");
        }
    }

    /** A grant is refused, or gives a key that proves its own code. */
    @MethodSource("credentials")
    @FuzzTest
    void grant(byte[] content) {
        try {
            InviteKey key = InviteKey.fromGrant(content);
            assertThat(key.prove(SERVER.fingerprint(), new byte[16], 0).code()).isEqualTo(key.code());
        } catch (MalformedException refusal) {
            assertThat(refusal).hasMessageContaining("invite");
        }
    }

    static Stream<Arguments> texts() {
        return FuzzSeeds.around(
                Stream.of(OWNER.code().toString(), "join \u201c" + OWNER.code() + "\u201d!", "example.org:7777")
                        .map(text -> text.getBytes(UTF_8))
                        .toList(),
                200);
    }

    /** Typed text is refused as mistyped, is no code, or is a code that reads back the same. */
    @MethodSource("texts")
    @FuzzTest
    void code(byte[] content) {
        String text = new String(content, UTF_8);
        try {
            Optional<InviteCode> code = InviteCode.find(text);
            assertThat(code.flatMap(found -> InviteCode.find(found.toString()))).isEqualTo(code);
            assertThat(InviteCode.isValid(text)).isEqualTo(code.isPresent());
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageStartingWith("This invite code is mistyped");
        }
    }

    private static RelayCore newRelay(List<byte[]> sent) {
        return new RelayCore(
                RelayOptions.DEFAULTS,
                (datagram, offset, length, to) -> sent.add(copy(datagram, offset, length)),
                Runnable::run,
                new byte[16],
                () -> 0,
                0);
    }

    private static HostRegistration newHost(List<byte[]> sent) {
        return HostRegistration.ofSuccessor(new Port(1, sent), OWNER, SERVER.fingerprint(), false);
    }

    private static byte[] copy(DirectBuffer datagram, int offset, int length) {
        byte[] bytes = new byte[length];
        datagram.getBytes(offset, bytes);
        return bytes;
    }

    /** Its every random number is the same, and it keeps what is sent. */
    private record Port(long randomLong, List<byte[]> sent) implements RelayPort {
        @Override
        public void send(DirectBuffer buffer, int offset, int length) {
            sent.add(copy(buffer, offset, length));
        }

        @Override
        public Executor keyWork() {
            return Runnable::run;
        }
    }

    /** A host and a guest take their places, the guest sends a datagram, and both leave. */
    private static final class Conversation {
        final List<byte[]> requests = new ArrayList<>();
        final List<byte[]> answers = new ArrayList<>();
        final List<Request> arrival = new ArrayList<>();
        private final RelayCore relay = newRelay(answers);

        Conversation() {
            HostRegistration host = newHost(requests);
            GuestAllocation guest = new GuestAllocation(new Port(2, requests), OWNER.code(), false);
            connect(host, HOST);
            connect(guest, GUEST);
            UnsafeBuffer datagram = new UnsafeBuffer(new byte[ForwardHeader.BYTES + 8]);
            assertThat(guest.wrap(datagram, 0, 8)).isTrue();
            requests.add(datagram.byteArray());
            relay.onDatagram(datagram, 0, datagram.capacity(), GUEST, 0);
            host.work(1_000_000_000);
            guest.release();
            host.release();
        }

        private void connect(RelayEnd end, InetSocketAddress address) {
            for (int step = 0; step < 4; step++) {
                int asked = requests.size();
                int answered = answers.size();
                end.work(0);
                for (byte[] bytes : requests.subList(asked, requests.size())) {
                    arrival.add(new Request(new UnsafeBuffer(bytes), address));
                    relay.onDatagram(new UnsafeBuffer(bytes), 0, bytes.length, address, 0);
                }
                answers.subList(answered, answers.size())
                        .forEach(bytes -> end.onDatagram(new UnsafeBuffer(bytes), 0, bytes.length, 0));
            }
        }
    }

    private record Request(DirectBuffer datagram, InetSocketAddress source) {}
}
