package dev.tactus.scenario;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Router;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.simulate.SimulatedRelay;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Statistics.Path;
import java.util.function.UnaryOperator;

/** A host behind a router, with its code from a relay. A round trip takes 40 ms directly, and 80 ms through the relay. */
final class InviteFixture {
    static final Conditions LINK = Conditions.roundTrip(ofMillis(20));

    final SimulatedNetwork network;
    final SimulatedRelay relay;
    final Router hostRouter;
    final Settings settings;
    final ServerFixture host;
    final String code;
    private int commandsSent;

    InviteFixture(Router.Kind hostRouter) {
        this(1, hostRouter, 64, options -> options);
    }

    InviteFixture(long seed, Router.Kind kind, int terrainBytes, UnaryOperator<ServerOptions> change) {
        network = new SimulatedNetwork(seed);
        relay = new SimulatedRelay(network, RelayOptions.DEFAULTS);
        relay.node().set(LINK);
        hostRouter = network.newRouter(kind);
        network.server().set(LINK);
        network.server().moveBehind(hostRouter);
        settings = relay.addTo(ServerFixture.DEFAULTS);
        host = new ServerFixture(network, change.apply(ServerOptions.of(settings)), terrainBytes, CounterOrigin.ZERO);
        host.await(() -> host.server.invite().isPresent(), ofSeconds(1));
        code = host.server.invite().orElseThrow();
    }

    /** A machine behind a new router, which will dial the code. */
    ClientNode machine(Router.Kind kind) {
        return machine(network.newRouter(kind));
    }

    ClientNode machine(Router router) {
        ClientNode node = network.newClient(LINK).dialling(code);
        node.moveBehind(router);
        return node;
    }

    ScenarioClient dial(ClientNode node, String name) {
        return host.dial(node, ClientOptions.named(name).withSettings(settings));
    }

    ScenarioClient join(ClientNode node, String name) {
        return host.awaitLive(dial(node, name));
    }

    /** Joins from behind a home router, and waits until the server too has moved to the direct path. */
    ScenarioClient joinDirectly(String name) {
        ScenarioClient guest = join(machine(Router.Kind.HOME), name);
        awaitPath(guest, Path.DIRECT, 2000);
        host.run(500);
        return guest;
    }

    void awaitPath(ScenarioClient guest, Path path, long limitMs) {
        host.await(() -> guest.client.statistics().path() == path, ofMillis(limitMs));
    }

    /** Plays for so long, and returns how many datagrams the relay forwarded meanwhile. */
    long forwardedIn(long millis) {
        long before = relay.count(RelayMetric.FORWARDED_DATAGRAMS);
        host.run(millis);
        return relay.count(RelayMetric.FORWARDED_DATAGRAMS) - before;
    }

    /** Plays for so long with a command every 10 ms, and returns the longest wait of the guest for a tick, in ms. */
    long playAndLongestGapMs(ScenarioClient guest, long millis) {
        long longest = 0;
        long gap = 0;
        for (long ms = 0; ms < millis; ms++) {
            long tick = guest.client.tick();
            if (ms % 10 == 0) {
                guest.send("command " + commandsSent++);
            }
            host.run(1);
            gap = guest.client.tick() == tick ? gap + 1 : 0;
            longest = Math.max(longest, gap);
        }
        return longest;
    }

    /** The guest is in sync, never reconnected, and each command of {@link #playAndLongestGapMs} was applied in order. */
    void assertNothingLost(ScenarioClient guest) {
        host.assertAgree(guest);
        assertThat(host.log.commands()).isEqualTo(ScenarioClient.numbered("command ", commandsSent));
        assertThat(guest.client.count(Counter.RECONNECTS)).isZero();
    }
}
