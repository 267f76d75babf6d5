package dev.tactus.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.ExpectedClients;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PendingConnectionsTest {
    private long nowNs = Long.MAX_VALUE - PendingConnections.MIN_HOLD_NS / 2;
    private final PendingConnections pending = new PendingConnections(nowNs);

    @Test
    void eachAddressGetsLessThanTheOneBeforeUntilAllPermitsAreTaken() throws UnknownHostException {
        List<Integer> shares = new ArrayList<>();
        for (int host = 1; host <= 20; host++) {
            shares.add(fill("192.0.2." + host).size());
        }

        assertThat(shares).startsWith(32, 24, 18).endsWith(0);
        assertThat(shares.indexOf(0)).isEqualTo(15);
        assertThat(shares.stream().mapToInt(Integer::intValue).sum()).isEqualTo(PendingConnections.MAX_PERMITS);
    }

    @Test
    void ipv6AddressesCountByTheirFirst64Bits() throws UnknownHostException {
        fill("2001:db8:0:1::1");

        assertThat(fill("2001:db8:0:1:ffff::2")).isEmpty();
        assertThat(fill("2001:db8:0:2::1")).isNotEmpty();
    }

    @Test
    void admissionFreesAPermitAtOnceAndAbandoningOnlyAfterASecond() throws UnknownHostException {
        List<PendingConnections.Permit> permits = fill("192.0.2.1");

        permits.get(0).admit();
        permits.get(1).abandon();
        permits.get(2).abandon();
        assertThat(fill("192.0.2.1")).hasSize(1);
        nowNs += PendingConnections.MIN_HOLD_NS;
        assertThat(fill("192.0.2.1")).hasSize(2);
    }

    @Test
    void aBurstIsSpreadOut() {
        assertThat(admitAtOnce()).isEqualTo(PendingConnections.BURST);
        assertThat(pending.tryAcquire(InetAddress.getLoopbackAddress(), nowNs + PendingConnections.SPACING_NS))
                .isNotNull();
    }

    @Test
    void asManyAsAreExpectedComeWithoutSpacing() {
        pending.expect(200, nowNs);
        pending.expect(56, nowNs);

        assertThat(admitAtOnce()).isEqualTo(256 + PendingConnections.BURST);
    }

    @Test
    void anExpectationLapsesThoughAnotherHasFollowed() {
        pending.expect(256, nowNs);
        pending.expect(1, nowNs + ExpectedClients.VALID_NS / 2);
        nowNs += ExpectedClients.VALID_NS;

        assertThat(admitAtOnce()).isEqualTo(1 + PendingConnections.BURST);
    }

    @Test
    void anExpectationGivesNoAddressMorePermits() throws UnknownHostException {
        pending.expect(256, nowNs);

        assertThat(fill("192.0.2.1")).hasSize(32);
    }

    /** Admits connections until one is turned away, and returns how many. */
    private int admitAtOnce() {
        for (int entered = 0; ; entered++) {
            PendingConnections.Permit permit = pending.tryAcquire(InetAddress.getLoopbackAddress(), nowNs);
            if (permit == null) {
                return entered;
            }
            permit.admit();
        }
    }

    private List<PendingConnections.Permit> fill(String literal) throws UnknownHostException {
        List<PendingConnections.Permit> permits = new ArrayList<>();
        while (true) {
            nowNs += PendingConnections.SPACING_NS;
            PendingConnections.Permit permit = pending.tryAcquire(InetAddress.getByName(literal), nowNs);
            if (permit == null) {
                return permits;
            }
            permits.add(permit);
        }
    }
}
