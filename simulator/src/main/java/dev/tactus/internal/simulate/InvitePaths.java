package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.Router;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.Statistics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The relay and the NATs of a run whose clients join by an invite code, and their faults. */
final class InvitePaths {
    private static final Duration REGISTRATION_TIMEOUT = Duration.ofSeconds(1);

    private final IdentityHashMap<RandomClient, Statistics.Path> paths = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Router> routerOf = new IdentityHashMap<>();
    private final List<Router> routers = new ArrayList<>();
    private final RunFixture fixture;
    private final RunPlan plan;
    private final SimulatedNetwork network;
    private final SimulatedRelay relay;
    private final boolean isHostRelayOnly;
    private String code = "";
    private long relayDueNs;

    InvitePaths(RunFixture fixture) {
        this.fixture = fixture;
        plan = fixture.plan;
        network = fixture.network;
        relay = new SimulatedRelay(network, RelayOptions.DEFAULTS);
        isHostRelayOnly = plan.oneIn(12);
        place(network.server());
    }

    /** The settings of the first host, with the relay. */
    Settings addTo(Settings host) {
        return relay.addTo(host).with(Settings.RELAY_ONLY, isHostRelayOnly);
    }

    /** Waits until the first host has its code, and then gives that host a player's link. */
    void awaitCode(Server<DigestWorld> host) {
        network.runUntil(() -> host.invite().isPresent(), REGISTRATION_TIMEOUT);
        code = host.invite().orElseThrow();
        Conditions clean = Conditions.PERFECT.withDelay(plan.millis(0, 30));
        network.server().set(clean.withLoss(plan.oneIn(2) ? 0 : plan.random.nextDouble(0.05)));
        network.after(RunFixture.FAULT_PERIOD, () -> network.server().set(clean));
    }

    String code() {
        return code;
    }

    /** Whether the relay has had no fault for so long. */
    boolean isRelayCalm(Duration length) {
        return network.elapsedNs() - relayDueNs >= length.toNanos() || relayDueNs == 0;
    }

    /** Puts a new client behind a router, and has it dial the code. */
    ClientOptions prepare(ClientNode node, ClientOptions options) {
        place(node.dialling(code));
        return options.withSettings(relay.addTo(options.settings()).with(Settings.RELAY_ONLY, plan.oneIn(12)));
    }

    /** Begins a fault of a path, and returns whether it happened. */
    boolean inject(Fault fault, Duration length) {
        List<RandomClient> active = fixture.active();
        Node host = fixture.host.node();
        Node any = active.isEmpty() || plan.oneIn(4) ? host : plan.pick(active).node;
        switch (fault) {
            case RELAY_OUTAGE, RELAY_RESTART -> {
                return stopRelay(fault == Fault.RELAY_RESTART, length);
            }
            case DIRECT_PATH_LOSS -> {
                if (any.equals(host)) {
                    return false;
                }
                network.setOneWayCut(any, host, true);
                network.setOneWayCut(host, any, !plan.oneIn(3));
                // The relay is the way back, so the direct path need not ever work again.
                if (!plan.oneIn(3)) {
                    network.after(length, () -> network.setCut(any, host, false));
                }
                fixture.disturbances.add(any, length);
            }
            case NEW_NETWORK -> {
                place(any);
                fixture.disturbances.add(any, Duration.ZERO);
            }
            case ROUTER_RESTART -> {
                Router router = routerOf.get(any);
                if (router == null) {
                    return false;
                }
                router.restart();
                routerOf.forEach((node, its) -> {
                    if (its.equals(router)) {
                        fixture.disturbances.add(node, Duration.ZERO);
                    }
                });
            }
            default -> throw new IllegalArgumentException(fault + " is not a fault of a path");
        }
        return true;
    }

    /** Counts the changes of path, and checks what must hold at any time. */
    void checkInvariants() {
        for (RandomClient peer : fixture.active()) {
            if (peer.client.status().isLive() && !peer.isAtOwnServer()) {
                Statistics.Path path = peer.client.statistics().path();
                Statistics.Path before = paths.put(peer, path);
                if (path != (before == null ? Statistics.Path.RELAYED : before)) {
                    fixture.findings.count(path == Statistics.Path.DIRECT ? Fault.PUNCH : Fault.FALLBACK, 1);
                }
                if (path == Statistics.Path.DIRECT && (isHostRelayOnly || peer.settings.get(Settings.RELAY_ONLY))) {
                    fixture.findings.fail(peer.tracker.name + " has a direct path in spite of relay.only");
                }
            }
        }
        for (Server<DigestWorld> server : fixture.host.servers()) {
            if (!server.invite().orElse(code).equals(code)) {
                fixture.findings.fail("a host has the code " + server.invite().orElseThrow() + " in place of " + code);
            }
        }
    }

    private boolean stopRelay(boolean isKilled, Duration length) {
        if (network.elapsedNs() <= relayDueNs) {
            return false;
        }
        relayDueNs = network.elapsedNs() + length.toNanos();
        Node node = relay.node();
        if (isKilled) {
            node.crash();
            network.after(length, relay::restart);
        } else {
            node.setCut(true);
            network.after(length, () -> node.setCut(false));
        }
        return true;
    }

    /** Most machines get a router of their own. Some share one, and some stay where they are. */
    private void place(Node node) {
        if (plan.oneIn(8)) {
            return;
        }
        if (routers.isEmpty() || !plan.oneIn(5)) {
            routers.add(network.newRouter(plan.oneIn(4) ? Router.Kind.RANDOM_PORT : Router.Kind.HOME));
            routerOf.put(node, routers.get(routers.size() - 1));
        } else {
            routerOf.put(node, plan.pick(routers));
        }
        node.moveBehind(routerOf.get(node));
    }
}
