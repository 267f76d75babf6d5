package dev.tactus.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.Lane;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LobbyTest {
    private long nowNs = Long.MAX_VALUE - Lobby.MIN_STAY_NS / 2;
    private final Lobby lobby = new Lobby(nowNs);

    @Test
    void eachAddressGetsLessThanTheOneBeforeUntilAllPlacesAreTaken() throws UnknownHostException {
        List<Integer> shares = new ArrayList<>();
        for (int host = 1; host <= 20; host++) {
            shares.add(fill("192.0.2." + host, Lane.MAIN).size());
        }

        assertThat(shares).startsWith(32, 24, 18).endsWith(0);
        assertThat(shares.indexOf(0)).isEqualTo(15);
        assertThat(shares.stream().mapToInt(Integer::intValue).sum()).isEqualTo(Lobby.PLACES);
    }

    @Test
    void ipv6AddressesCountByTheirFirst64Bits() throws UnknownHostException {
        fill("2001:db8:0:1::1", Lane.MAIN);

        assertThat(fill("2001:db8:0:1:ffff::2", Lane.MAIN)).isEmpty();
        assertThat(fill("2001:db8:0:2::1", Lane.MAIN)).isNotEmpty();
    }

    @Test
    void aBulkConnectionTakesThreePlaces() throws UnknownHostException {
        assertThat(fill("192.0.2.1", Lane.BULK)).hasSize(11);
    }

    @Test
    void admissionFreesAPlaceAtOnceAndAbandoningOnlyAfterASecond() throws UnknownHostException {
        List<Lobby.Place> places = fill("192.0.2.1", Lane.MAIN);

        places.get(0).admit();
        places.get(1).abandon();
        places.get(2).abandon();
        assertThat(fill("192.0.2.1", Lane.MAIN)).hasSize(1);
        nowNs += Lobby.MIN_STAY_NS;
        assertThat(fill("192.0.2.1", Lane.MAIN)).hasSize(2);
    }

    @Test
    void aBurstIsSpreadOut() {
        int entered = 0;
        while (lobby.enter(InetAddress.getLoopbackAddress(), Lane.MAIN, nowNs) != null) {
            entered++;
        }

        assertThat(entered).isEqualTo(Lobby.BURST);
        assertThat(lobby.enter(InetAddress.getLoopbackAddress(), Lane.MAIN, nowNs + Lobby.SPACING_NS))
                .isNotNull();
    }

    private List<Lobby.Place> fill(String literal, Lane lane) throws UnknownHostException {
        List<Lobby.Place> places = new ArrayList<>();
        while (true) {
            nowNs += Lobby.SPACING_NS;
            Lobby.Place place = lobby.enter(InetAddress.getByName(literal), lane, nowNs);
            if (place == null) {
                return places;
            }
            places.add(place);
        }
    }
}
