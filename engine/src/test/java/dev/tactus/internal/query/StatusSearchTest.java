package dev.tactus.internal.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Limits;
import dev.tactus.match.ServerInfo;
import java.net.InetSocketAddress;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

class StatusSearchTest {
    private static final InetSocketAddress WIRE = new InetSocketAddress("192.0.2.1", 7777);
    private static final InetSocketAddress RADIO = new InetSocketAddress("198.51.100.1", 7777);
    private static final InetSocketAddress IPV6 = new InetSocketAddress("2001:db8::1", 7777);

    private final QueryMessages server = new QueryMessages();
    private final StatusSearch search = new StatusSearch(new SplittableRandom(1)::nextLong);

    @Test
    void anAnswerCarriesTheStatusAndGivesTheRoundTrip() {
        deliver(server.answer(ask(100), new ServerStatus(1, "Zoë's game", "arena", 3, 2, 16, true)), WIRE, 350);

        assertThat(search.servers(350))
                .singleElement()
                .extracting(
                        ServerInfo::address,
                        ServerInfo::name,
                        ServerInfo::game,
                        ServerInfo::version,
                        ServerInfo::players,
                        ServerInfo::maxPlayers,
                        ServerInfo::needsPassword,
                        ServerInfo::roundTripNs)
                .containsExactly("192.0.2.1:7777", "Zoë's game", "arena", 3, 2, 16, true, 250L);
    }

    @Test
    void theLongestAnswerIsNoLongerThanARequest() {
        ServerStatus longest = new ServerStatus(1, "😀".repeat(500), "g".repeat(Limits.NAME_BYTES), 1, 0, 0, false);

        assertThat(server.answer(1, longest).capacity())
                .isLessThanOrEqualTo(search.request(() -> 0).capacity());
    }

    @Test
    void anAnswerToNoRequestIsIgnored() {
        deliver(server.answer(ask(0) + 1, status(1, "forged")), WIRE, 1);

        assertThat(search.servers(1)).isEmpty();
    }

    @Test
    void aStrangersTextLosesItsControlCharacters() {
        deliver(
                server.answer(ask(0), new ServerStatus(1, "\u001b[2Ja\nb\u202e\u009bc", "\u0007x", 1, 0, 0, false)),
                WIRE,
                1);
        answer(2, "\u0000 ", RADIO, 1);

        assertThat(search.servers(1))
                .extracting(each -> each.name() + "|" + each.game())
                .containsExactly("[2Ja bc|x", "arena|arena");
    }

    @Test
    void aServerWithSeveralAddressesIsListedOnceAtItsFirstIpv4One() {
        answer(1, "one", IPV6, 0);
        answer(1, "one", WIRE, 1);
        answer(1, "one", RADIO, 2);
        answer(1, "one", IPV6, 3);

        assertThat(search.servers(3)).extracting(ServerInfo::address).containsExactly("192.0.2.1:7777");
    }

    @Test
    void anAddressThatFallsSilentGivesWayToAnotherAndASilentServerIsForgotten() {
        answer(1, "one", WIRE, 0);
        answer(1, "one", RADIO, StatusSearch.FORGET_NS);

        assertThat(search.servers(StatusSearch.FORGET_NS))
                .extracting(ServerInfo::address)
                .containsExactly("198.51.100.1:7777");
        assertThat(search.servers(2 * StatusSearch.FORGET_NS)).isEmpty();
    }

    @Test
    void aRestartedServerReplacesItsEarlierRun() {
        answer(1, "before", WIRE, 0);
        answer(2, "after", WIRE, 1);

        assertThat(search.servers(1)).extracting(ServerInfo::name).containsExactly("after");
    }

    @Test
    void theListIsBounded() {
        for (int i = 1; i <= StatusSearch.MAX_SERVERS + 10; i++) {
            answer(i, "many", new InetSocketAddress(WIRE.getAddress(), i), 0);
        }

        assertThat(search.servers(0)).hasSize(StatusSearch.MAX_SERVERS);
    }

    private long ask(long nowNs) {
        DirectBuffer request = search.request(() -> nowNs);
        assertThat(server.isRequest(request, 0, request.capacity())).isTrue();
        return server.requestNonce();
    }

    private void answer(long instance, String name, InetSocketAddress from, long nowNs) {
        deliver(server.answer(ask(nowNs), status(instance, name)), from, nowNs);
    }

    private void deliver(DirectBuffer answer, InetSocketAddress from, long nowNs) {
        search.onDatagram(answer, 0, answer.capacity(), from, nowNs);
    }

    private static ServerStatus status(long instance, String name) {
        return new ServerStatus(instance, name, "arena", 1, 0, 16, false);
    }
}
