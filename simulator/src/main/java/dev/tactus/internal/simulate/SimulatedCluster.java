package dev.tactus.internal.simulate;

import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.cluster.node.ClusterNode;
import dev.tactus.internal.cluster.record.MemoryRecordStore;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Servers that share a store in memory, on a simulated network. They run the cluster's real code. Faults come from each
 * one's machine and store session, from {@link #store} and from the network.
 *
 * @param <S> the game's state
 */
public final class SimulatedCluster<S extends Simulation> {
    /**
     * One run of a server.
     *
     * @param <S> the game's state
     */
    public record ClusterMember<S extends Simulation>(
            ServerNode machine, MemoryRecordStore.Session session, ClusterNode node, Server<S> server) {}

    private final List<ClusterMember<S>> running = new ArrayList<>();
    private final SimulatedNetwork network;
    private final MemoryRecordStore store;
    private final Game<S> game;
    private final ServerOptions options;
    private final ServerListener<S> listener;
    private final List<ServerExtension> added;

    /**
     * A cluster that has no servers yet.
     *
     * @param listener hears all servers
     * @param added extensions that every server gets after the cluster's own, with which a test can plant a bug
     */
    public SimulatedCluster(
            SimulatedNetwork network,
            Game<S> game,
            ServerOptions options,
            ServerListener<S> listener,
            List<ServerExtension> added) {
        this.network = network;
        this.game = game;
        this.options = options;
        this.listener = listener;
        this.added = added;
        store = new MemoryRecordStore(network::after);
    }

    public MemoryRecordStore store() {
        return store;
    }

    /** The servers that have neither crashed nor closed, oldest first. */
    public List<ClusterMember<S>> members() {
        return List.copyOf(running);
    }

    /** Starts a server on a new machine. It joins as time passes. */
    public ClusterMember<S> add(Conditions conditions) {
        return start(network.newServer(conditions));
    }

    /** Kills a server. */
    public void crash(ClusterMember<S> member) {
        running.remove(member);
        member.machine().crash();
    }

    /** Closes a server without draining it, which takes up to a second. */
    public void close(ClusterMember<S> member) {
        running.remove(member);
        member.server().close();
        member.session().close();
    }

    /** Starts another server at one's address, and kills that one if it still runs. */
    public ClusterMember<S> restart(ClusterMember<S> member) {
        running.remove(member);
        return start(network.replaceServer(member.machine()));
    }

    /** The running server that the store names as a room's primary. */
    public Optional<ClusterMember<S>> primaryOf(String room) {
        return named(room, RoomRecord::primary);
    }

    /** The running server that the store names as a room's standby. */
    public Optional<ClusterMember<S>> standbyOf(String room) {
        return named(room, RoomRecord::standby);
    }

    /** Asks for a room to be moved, as an operator does. */
    public void move(String room, ClusterMember<S> target) {
        RecordStore.Write wish = new RecordStore.Write(
                RecordKind.MOVE.key(room), RecordStore.ANY, target.machine().name(), false);
        store.connect().write(wish, new RecordStore.Answer() {
            @Override
            public void onResult(boolean written, RecordStore.Entry current) {}

            @Override
            public void onFailure(String problem) {
                // The room stays where it is while the store is down.
            }
        });
    }

    private Optional<ClusterMember<S>> named(String room, Function<RoomRecord, @Nullable ServerId> role) {
        RoomRecord record = store.read().room(room);
        return running.stream()
                .filter(member -> record != null && member.node().id().equals(role.apply(record)))
                .findAny();
    }

    /** Starts a server on this machine. */
    ClusterMember<S> start(ServerNode machine) {
        MemoryRecordStore.Session session = store.connect();
        ClusterNode node = new ClusterNode(machine.platform(Threading.BACKGROUND), session, machine.name());
        ClusterMember<S> member =
                new ClusterMember<>(machine, session, node, machine.drive(node.host(game, options, listener, added)));
        running.add(member);
        return member;
    }
}
