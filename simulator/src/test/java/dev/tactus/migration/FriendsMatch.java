package dev.tactus.migration;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Node;
import dev.tactus.internal.simnet.Router;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.simulate.SimulatedRelay;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A match of {@link Ledger} that a player hosts with migration, on a LAN or through a relay. Any two are 50 ms apart. */
final class FriendsMatch implements ServerListener<Ledger> {
    /** How the players reach their host. */
    enum Way {
        LAN,
        /** By an invite, and then directly through two home routers. */
        PUNCHED,
        /** By an invite, with routers that keep them on the relay. */
        RELAYED
    }

    static final Conditions LINK = Conditions.roundTrip(ofMillis(25));
    static final Settings DEFAULTS = Settings.defaults().with(Settings.REPORT_DIRECTORY, Optional.empty());

    final SimulatedNetwork network;
    final ServerNode hostNode;
    final Server<Ledger> host;
    final SimulatedRelay relay;

    /** Those who are expected to be in the match. */
    final List<Friend> friends = new ArrayList<>();

    /** What a client needs to join. */
    final Settings settings;

    /** The address or code that the next friend dials. */
    String target;

    int supersessions;

    private final Way way;

    FriendsMatch(Way way) {
        this(way, 1, options -> options);
    }

    FriendsMatch(Way way, long seed, UnaryOperator<ServerOptions> change) {
        this.way = way;
        network = new SimulatedNetwork(seed);
        relay = new SimulatedRelay(network, RelayOptions.DEFAULTS);
        settings = way == Way.LAN ? DEFAULTS : relay.addTo(DEFAULTS);
        hostNode = network.server();
        hostNode.set(LINK);
        place(hostNode);
        Settings hosting = settings.with(Settings.MIGRATION_ENABLED, true).with(Settings.BIND, "0.0.0.0");
        host = hostNode.host(Ledger.GAME, change.apply(ServerOptions.of(hosting)), this);
        // A relay that has just started holds takeovers back.
        network.run(ofSeconds(way == Way.LAN ? 0 : 2));
        target = way == Way.LAN ? hostNode.name() : host.invite().orElseThrow();
    }

    static <T> UnaryOperator<ServerOptions> with(Setting<T> setting, T value) {
        return options -> options.withSettings(options.settings().with(setting, value));
    }

    /** A player who is not willing to host. */
    ClientOptions player(String name) {
        return ClientOptions.named(name).withSettings(settings);
    }

    ClientOptions willing(String name) {
        return player(name).asSuccessor(ServerOptions.of(DEFAULTS));
    }

    /** Starts a client, and waits until it has a place or has been refused. */
    Friend dial(ClientOptions options) {
        ClientNode node = network.newClient(LINK).dialling(target);
        place(node);
        Friend friend = new Friend(node, options, network::elapsedNs);
        await(
                () -> EnumSet.of(Status.Phase.LIVE, Status.Phase.WAITING, Status.Phase.PAUSED, Status.Phase.CLOSED)
                        .contains(friend.phase()),
                12_000);
        return friend;
    }

    Friend join(ClientOptions options) {
        Friend friend = dial(options);
        assertThat(friend.client.status().isClosed())
                .as(friend.client.status().message())
                .isFalse();
        friends.add(friend);
        return friend;
    }

    /** Lets willing players of these names join, and play for a second. */
    List<Friend> joinWilling(String... names) {
        List<Friend> joined = Stream.of(names).map(name -> join(willing(name))).toList();
        play(1000);
        return joined;
    }

    /** Has every friend act 25 times a second. */
    void play(long millis) {
        for (long done = 0; done < millis; done += 40) {
            friends.forEach(Friend::act);
            network.run(ofMillis(40));
        }
    }

    void kill(Friend friend) {
        friends.remove(friend);
        friend.node.crash();
    }

    /** Closes a friend's client on its own thread, while the others play on. */
    void quit(Friend friend) {
        friends.remove(friend);
        friend.node.after(Duration.ZERO, friend.client::close);
    }

    /** The one friend who hosts. On a LAN, later friends dial that one. */
    Friend successor() {
        List<Friend> hosting = friends.stream().filter(Friend::hosts).toList();
        assertThat(hosting).hasSize(1);
        Friend successor = hosting.get(0);
        if (way == Way.LAN) {
            target = successor.node.address().getHostAddress() + ":"
                    + successor.client.server().orElseThrow().port();
        }
        return successor;
    }

    void await(BooleanSupplier condition, long millis) {
        assertThat(network.runUntil(condition, ofMillis(millis)))
                .as("the condition holds within %d ms", millis)
                .isTrue();
    }

    /** Requires that all are live on one server, that nobody has left or joined again, and that each command counts once. */
    void assertWhole() {
        network.run(ofSeconds(3));
        for (Friend friend : friends) {
            assertThat(friend.phase()).as(friend.client.status().message()).isEqualTo(Status.Phase.LIVE);
            assertThat(friend.client.serverFingerprint())
                    .isEqualTo(friends.get(0).client.serverFingerprint());
            assertThat(friend.desyncs).isEmpty();
            assertThat(friend.client.count(Counter.HASH_CHECKS)).isPositive();
            assertThat(friend.outcomes.values()).allMatch(outcomes -> outcomes.size() == 1);
            assertThat(friend.client.confirmedState().lines)
                    .isEqualTo(friends.get(0).client.confirmedState().lines);
            for (int local = 0; local < friend.sent.size(); local++) {
                assertPlayed(friend, local);
            }
        }
    }

    @Override
    public void onSuperseded() {
        supersessions++;
    }

    private static void assertPlayed(Friend friend, int local) {
        Ledger ledger = friend.client.confirmedState();
        int player = friend.client.localPlayers().get(local).player();
        Map<Long, String> sent = friend.sent.get(local);
        assertThat(ledger.of(player, Event.Kind.COMMAND)).isEqualTo(List.copyOf(sent.values()));
        assertThat(ledger.of(player, Event.Kind.JOINED)).hasSize(1);
        assertThat(ledger.of(player, Event.Kind.LEFT)).isEmpty();
        assertThat(sent.keySet()).allMatch(id -> List.of(Outcome.APPLIED).equals(friend.outcomes.get(id)));
    }

    private void place(Node node) {
        if (way != Way.LAN) {
            node.moveBehind(network.newRouter(way == Way.PUNCHED ? Router.Kind.HOME : Router.Kind.RANDOM_PORT));
        }
    }
}
