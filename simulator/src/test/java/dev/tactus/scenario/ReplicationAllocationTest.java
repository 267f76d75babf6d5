package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tactus.config.Threading;
import dev.tactus.internal.cluster.failover.Failover;
import dev.tactus.internal.cluster.failover.FailoverListener;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.MemoryRecordStore;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a primary allocates for a tick, from its close until it is queued for the standby. */
class ReplicationAllocationTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final MemoryRecordStore store = new MemoryRecordStore(network::after);
    private long startBytes;
    private int turns;
    private int allocatingTurns;

    private record Peer(ClusterRecords records, Failover failover) {}

    @Test
    void isNothing() {
        Peer primary = host(network.server(), true);
        Peer standby = host(network.newServer(), false);
        primary.records()
                .create(
                        new RoomRecord(Room.MAIN, 1, primary.records().self(), null, null, 0),
                        (outcome, nowNs) -> primary.failover()
                                .protect(Room.MAIN, standby.records().self()));
        Client<TextWorld> ann = network.newClient(ServerFixture.CLEAN)
                .join(new TextWorld.Rules(), ClientOptions.named("Ann").withSettings(ServerFixture.DEFAULTS));
        network.run(ofSeconds(3));
        turns = 0;
        allocatingTurns = 0;

        for (int i = 0; i < 300; i++) {
            ann.send(new byte[] {(byte) i});
            network.runNs(10 * ServerFixture.MS);
        }

        assertThat(primary.failover().isProtected(Room.MAIN)).isTrue();
        assertThat(turns).isGreaterThanOrEqualTo(179);
        // The JVM itself can allocate in a thread as it changes a method's compiled code.
        assertThat(allocatingTurns).isLessThan(5);
    }

    private Peer host(ServerNode machine, boolean hasRoom) {
        ServerPlatform platform = machine.platform(Threading.BACKGROUND);
        Mailbox answers = new Mailbox(platform::wakeAgent);
        ClusterRecords records = new ClusterRecords(store.connect(), answers, new ServerId(machine.name(), 1));
        Failover failover = new Failover(records, new FailoverListener() {});
        ServerExtension before = new ServerExtension() {
            @Override
            public boolean opensMainRoom() {
                return hasRoom;
            }

            @Override
            public long work(long nowNs) {
                answers.drain(nowNs);
                return Long.MAX_VALUE;
            }

            @Override
            public void onTurn(HostedRoom room, long nowNs) {
                startBytes = THREADS.getCurrentThreadAllocatedBytes();
            }
        };
        ServerExtension after = new ServerExtension() {
            @Override
            public void onTurn(HostedRoom room, long nowNs) {
                allocatingTurns += THREADS.getCurrentThreadAllocatedBytes() == startBytes ? 0 : 1;
                turns++;
            }
        };
        machine.drive(Peers.host(
                platform,
                new TextWorld.Rules(),
                ServerOptions.of(ServerFixture.DEFAULTS),
                new ServerListener<>() {},
                CounterOrigin.ZERO,
                List.of(before, failover, after)));
        return new Peer(records, failover);
    }
}
