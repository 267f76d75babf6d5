package dev.tactus.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.cluster.record.MemoryRecordStore;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.match.Client;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Plants bugs in failover and host migration, from outside the product, and requires the runs to catch each. */
class TakeoverBugsTest {
    /** Each bug shows in far fewer. */
    private static final int MOST_SEEDS = 150;

    @Test
    void aPrimaryThatSendsBeforeTheCommitIsCaught() {
        ServerExtension impatient = new ServerExtension() {
            @Override
            public void onTurn(HostedRoom room, long nowNs) {
                room.committer()
                        .confirm(room.match().tick(), room.match().log().appendPosition(), Long.MAX_VALUE, nowNs);
            }
        };

        assertCaught(RunKind.CLUSTER, "has another bundle for tick", new Tampering() {
            @Override
            public List<ServerExtension> clusterExtensions() {
                return List.of(impatient);
            }
        });
    }

    @Test
    void aTakeoverWithoutTheCompareAndSetIsCaught() {
        assertCaught(RunKind.CLUSTER, "has another bundle for tick", new Tampering() {
            @Override
            public void alter(MemoryRecordStore store) {
                store.skipComparisons();
            }
        });
    }

    @Test
    void aClientThatKeepsNoInputsForANewHostIsCaught() {
        assertCaught(RunKind.MIGRATION, "lacks inputs", new Tampering() {
            @Override
            public Client<DigestWorld> wrap(Client<DigestWorld> client) {
                Object queue = read(read(client, "inputs"), "queue");
                return beforeEachPoll(client, () -> write(queue, "kept", 0));
            }
        });
    }

    /** Requires that a seed which passes without the bug fails with it, and always in the same way. */
    private static void assertCaught(RunKind kind, String words, Tampering bug) {
        Optional<RunReport> caught = LongStream.range(0, MOST_SEEDS)
                .mapToObj(index -> FaultRun.run(kind.seed(1, index), bug))
                .filter(report -> String.valueOf(report.failure()).contains(words))
                .findFirst();

        assertThat(caught).isPresent();
        assertThat(FaultRun.run(caught.get().seed()).failure()).isNull();
        assertThat(FaultRun.run(caught.get().seed(), bug)).isEqualTo(caught.get());
    }

    @SuppressWarnings("unchecked") // A proxy has no type argument.
    private static Client<DigestWorld> beforeEachPoll(Client<DigestWorld> client, Runnable action) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("poll")) {
                action.run();
            }
            return method.invoke(client, arguments);
        };
        return (Client<DigestWorld>)
                Proxy.newProxyInstance(Client.class.getClassLoader(), new Class<?>[] {Client.class}, handler);
    }

    private static Object read(Object owner, String name) {
        try {
            return field(owner, name).get(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    private static void write(Object owner, String name, int value) {
        try {
            field(owner, name).setInt(owner, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
