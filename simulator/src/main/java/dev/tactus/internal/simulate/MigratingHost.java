package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.Route;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A host with {@code migration.enabled} and the clients that succeed it, and the ways in which they are lost. */
final class MigratingHost implements RoomHost {
    private static final Duration OBSERVATION_INTERVAL = Duration.ofMillis(200);

    private static final Duration JOIN_POLL_INTERVAL = Duration.ofMillis(5);

    /** No election lasts this long. */
    private static final Duration HOSTLESS_LIMIT = Duration.ofSeconds(12);

    /** A client on a LAN that is not live for so long after the faults may be one that knows of no living host. */
    private static final Duration STRANDED_AFTER = Duration.ofSeconds(10);

    private final List<HostTerm> terms = new ArrayList<>();
    private final Map<HostTerm, TermListener> listeners = new HashMap<>();
    private final RunFixture fixture;
    private final RunPlan plan;
    private final SimulatedNetwork network;
    private final SuccessionCheck succession;
    private long hostedNs;

    MigratingHost(RunFixture fixture) {
        this.fixture = fixture;
        plan = fixture.plan;
        network = fixture.network;
        succession = new SuccessionCheck(fixture, terms);
        HostTerm first = new HostTerm(network.server(), null, network.elapsedNs());
        Settings settings = plan.server.with(Settings.MIGRATION_ENABLED, true).with(Settings.BIND, "0.0.0.0");
        Server<DigestWorld> server = fixture.startServer(network.server(), settings, begin(first));
        first.server = server;
        fixture.paths.ifPresent(paths -> paths.awaitCode(server));
        observe();
    }

    @Override
    public List<Server<DigestWorld>> servers() {
        return hosts().stream()
                .map(host -> host.server)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public List<Room> rooms() {
        return hosts().stream().map(host -> host.room).filter(Objects::nonNull).toList();
    }

    @Override
    public Node node() {
        return newest().node;
    }

    @Override
    public ClientOptions prepare(ClientNode node, ClientOptions options) {
        // On a LAN a player picks a game that answers, or failing that the last one that did.
        for (HostTerm host : terms) {
            if (host.server != null && (host.isHosting() || servers().isEmpty())) {
                node.dialling(host.node.address().getHostAddress() + ":" + host.server.port());
            }
        }
        return plan.oneIn(5) ? options : options.asSuccessor(ServerOptions.of(plan.server));
    }

    @Override
    public ServerListener<DigestWorld> onSuccession(RandomClient peer) {
        fixture.ticks.allowBranch(peer.client.confirmedTick());
        terms.stream().filter(host -> peer.equals(host.owner)).forEach(host -> host.isOver = true);
        HostTerm term = new HostTerm(peer.node, peer, network.elapsedNs());
        if (plan.has(Fault.SUCCESSOR_KILL) && fixture.hasFaults() && plan.oneIn(4) && hasOtherWilling(peer)) {
            network.after(plan.millis(0, plan.oneIn(2) ? 50 : 1500), () -> killSuccessor(peer));
        }
        return begin(term);
    }

    @Override
    public boolean inject(Fault fault, Duration length) {
        HostTerm host = newest();
        List<RandomClient> heirs = succession.heirsOf(host);
        if (!host.isHosting() || (heirs.isEmpty() && fault != Fault.SPLIT)) {
            return false;
        }
        Duration away = fixture.withinFaultPeriod(plan.millis(800, 8000));
        switch (fault) {
            case HOST_QUIT, HOST_KILL -> {
                end(host, fault == Fault.HOST_KILL, length);
                if (plan.has(Fault.SUCCESSOR_KILL) && heirs.size() > 1 && plan.oneIn(3)) {
                    network.after(plan.millis(0, 2000), () -> killSuccessor(heirs.get(0)));
                }
            }
            case HOST_FREEZE -> {
                host.node.freeze(away);
                fixture.disturbances.add(host.node, away);
            }
            case HOST_CUT -> {
                host.node.setCut(true);
                network.after(away, () -> host.node.setCut(false));
                fixture.disturbances.add(host.node, away);
            }
            case SPLIT -> split(host, away);
            case KILL_AFTER_JOIN -> {
                int members = Objects.requireNonNull(host.room).members().size();
                fixture.join(plan.oneIn(2));
                network.after(plan.millis(0, 100), () -> fixture.join(false));
                killOnceJoined(host, members, length);
            }
            default -> throw new IllegalArgumentException(fault + " is not a fault of a host");
        }
        return true;
    }

    @Override
    public boolean excuses(RandomClient peer, Status status) {
        // A client that had not heard of a successor goes with its host. Whether one had to appear is checked apart.
        List<HostTerm> own =
                terms.stream().filter(host -> host.isServerOf(peer)).toList();
        // A server that came and went between two observations is not known by its key.
        Stream<HostTerm> candidates = own.isEmpty() ? terms.stream().filter(host -> host.server == null) : own.stream();
        // One key may stand for several servers, and an earlier one must not excuse what is owed at a later one.
        return status.reason() == Reason.SERVER_CLOSED
                && own.stream().noneMatch(host -> succession.owes(peer, host))
                && candidates.anyMatch(host -> !host.isHosting());
    }

    @Override
    public boolean isMatchLost() {
        return network.elapsedNs() - hostedNs > HOSTLESS_LIMIT.toNanos();
    }

    @Override
    public String whatIsUnsettled() {
        boolean mayStrand = network.elapsedNs()
                >= RunFixture.FAULT_PERIOD.plus(STRANDED_AFTER).toNanos();
        if (mayStrand) {
            strandStrangers();
        }
        List<HostTerm> hosts = hosts();
        if (hosts.size() != 1) {
            return hosts.isEmpty()
                    ? "nobody hosts"
                    : hosts.stream().map(HostTerm::name).toList() + " all host";
        }
        HostTerm host = hosts.get(0);
        if (host.server == null || host.room == null) {
            return host.name() + " has not joined its own server";
        } else if (fixture.paths.isPresent() && host.server.invite().isEmpty()) {
            return host.name() + " does not hold the invite";
        }
        for (RandomClient peer : fixture.active()) {
            if (!peer.isConnected() || !host.isServerOf(peer)) {
                if (succession.canFind(peer, host) || !mayStrand) {
                    return peer.tracker.name + " is " + peer.client.status().phase() + ", and not at " + host.name();
                }
                strand(peer);
            }
        }
        Objects.requireNonNull(listeners.get(host)).checkHistory(host.room);
        return "";
    }

    @Override
    public void close() {
        HostTerm first = terms.get(0);
        if (!first.isOver) {
            fixture.closeServer(Objects.requireNonNull(first.server), first.node);
        }
    }

    /** Gives up each group whose host is a stranger to every other. The checks go on with the group that is left. */
    private void strandStrangers() {
        for (HostTerm host : hosts()) {
            if (host.owner != null
                    && hosts().size() > 1
                    && hosts().stream().allMatch(other -> other.equals(host) || succession.areStrangers(host, other))) {
                fixture.active().stream().filter(host::isServerOf).forEach(this::strand);
            }
        }
    }

    private void strand(RandomClient peer) {
        fixture.findings.count(Fault.STRANDED, 1);
        peer.crash();
    }

    private TermListener begin(HostTerm term) {
        TermListener listener = new TermListener(term);
        terms.add(term);
        listeners.put(term, listener);
        return listener;
    }

    private List<HostTerm> hosts() {
        return terms.stream().filter(HostTerm::isHosting).toList();
    }

    private HostTerm newest() {
        List<HostTerm> hosts = hosts().isEmpty() ? terms : hosts();
        return hosts.get(hosts.size() - 1);
    }

    private void observe() {
        for (HostTerm host : hosts()) {
            hostedNs = network.elapsedNs();
            if (host.server == null && host.owner != null) {
                host.server = host.owner.client.server().orElse(null);
            }
        }
        succession.observe();
        network.after(OBSERVATION_INTERVAL, this::observe);
    }

    /** Kills a host or has it quit. One that is a player may come back as a guest. */
    private void end(HostTerm host, boolean isKilled, Duration absence) {
        host.isOver = true;
        fixture.disturbances.add(host.node, Duration.ZERO);
        if (host.owner != null) {
            fixture.remove(host.owner, isKilled, absence);
        } else if (isKilled) {
            host.node.crash();
        } else {
            host.node.after(Duration.ZERO, Objects.requireNonNull(host.server)::close);
        }
    }

    /**
     * Independent faults seldom meet in the few round trips that a handover takes. So this waits for a newcomer's admission,
     * drops what the successors send from then on, and kills the host while they still get its bundles.
     */
    private void killOnceJoined(HostTerm host, int members, Duration absence) {
        if (!host.isHosting() || !fixture.hasFaults()) {
            return;
        }
        if (Objects.requireNonNull(host.room).members().size() <= members) {
            network.after(JOIN_POLL_INTERVAL, () -> killOnceJoined(host, members, absence));
            return;
        }
        List<RandomClient> heirs = succession.heirsOf(host);
        Duration delay = fixture.withinFaultPeriod(plan.millis(100, 600));
        for (RandomClient heir : heirs) {
            Route up = heir.node.up();
            up.set(up.conditions().withCut(true));
            network.after(delay, () -> up.set(up.conditions().withCut(false)));
            fixture.disturbances.add(heir.node, delay);
        }
        network.after(delay, () -> {
            if (host.isHosting() && !heirs.isEmpty()) {
                end(host, true, fixture.withinFaultPeriod(absence));
            }
        });
    }

    private boolean hasOtherWilling(RandomClient peer) {
        return fixture.active().stream().anyMatch(other -> other.isWilling && !other.equals(peer));
    }

    private void killSuccessor(RandomClient peer) {
        if (peer.isActive() && fixture.hasFaults()) {
            fixture.findings.count(Fault.SUCCESSOR_KILL, 1);
            fixture.remove(peer, true, fixture.withinFaultPeriod(plan.millis(0, 4000)));
        }
    }

    /** Parts the host and its clients into two or three groups. Each still reaches the relay. */
    private void split(HostTerm host, Duration length) {
        int count = plan.oneIn(3) ? 3 : 2;
        Map<Node, Integer> groups = new LinkedHashMap<>();
        groups.put(host.node, 0);
        fixture.active().forEach(peer -> groups.putIfAbsent(peer.node, plan.random.nextInt(count)));
        groups.forEach((one, group) -> groups.forEach((other, otherGroup) -> {
            if (group < otherGroup) {
                network.setCut(one, other, true);
                network.after(length, () -> network.setCut(one, other, false));
                List.of(one, other).forEach(node -> fixture.disturbances.add(node, length));
            }
        }));
    }

    /** Hears one host's server. */
    private final class TermListener extends TakeoverListener {
        private final HostTerm term;

        TermListener(HostTerm term) {
            super(name -> fixture);
            this.term = term;
        }

        @Override
        public void onOpen(Room room) {
            term.room = room;
        }

        @Override
        public void onSuperseded() {
            fixture.findings.count(Fault.SUPERSEDED, 1);
            if (term.owner == null && !term.isOver) {
                term.node.after(plan.millis(0, 3000), Objects.requireNonNull(term.server)::close);
            }
            term.isOver = true;
        }
    }
}
