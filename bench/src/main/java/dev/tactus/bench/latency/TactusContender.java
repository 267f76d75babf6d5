package dev.tactus.bench.latency;

import dev.tactus.Tactus;
import dev.tactus.bench.rig.Checksum;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.TickLog;
import dev.tactus.bench.rig.TrialFailure;
import dev.tactus.config.Idle;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Tick;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import org.agrona.DirectBuffer;

/** Tactus through its public API, with the shipped settings but for the mode. Server and clients share that mode. */
record TactusContender(Idle idle, Threading threading) implements Contender {
    @Override
    public String name() {
        return "tactus";
    }

    @Override
    public int spinningThreads(int players) {
        // In the background, the players' game threads spin beside the one network thread that they share.
        return idle == Idle.SLEEP ? 0 : 1 + players + (threading == Threading.INLINE ? 0 : 1);
    }

    @Override
    public Host host(Venue venue, LatencyBench.Options options, Stamps stamps, TickLog ticks, Crew crew) {
        Settings settings = Loopback.server(options.tickRate(), options.players(), options.seed())
                .with(Settings.BIND, venue.bind().getHostAddress())
                .with(Settings.PORT, venue.udpPort());
        Server<Checksum> server = Tactus.host(
                new StampingGame(stamps), ServerOptions.of(inMode(settings)).withProbe(ticks));
        if (threading == Threading.INLINE) {
            crew.start("tactus-server", () -> {
                while (!crew.isStopping()) {
                    server.poll();
                    server.await(Crew.MAX_WAIT_NS);
                }
            });
        }
        return new Host(server.port(), 0, server::close);
    }

    @Override
    public Peer join(Address server, int player, Stamps stamps) {
        String name = new HostAndPort(server.host().getHostAddress(), server.udpPort()).toString();
        ClientOptions who =
                ClientOptions.named("player-" + (player + 1)).asGuest().withSettings(inMode(Settings.defaults()));
        return new TactusPeer(Tactus.join(name, new StampingGame(stamps), who, new Stamper(player, stamps)));
    }

    private Settings inMode(Settings settings) {
        return settings.with(Settings.IDLE, idle).with(Settings.THREADING, threading);
    }

    private record StampingGame(Stamps stamps) implements Game<Checksum> {
        @Override
        public String id() {
            return "latency";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public Checksum create(Setup setup) {
            return new Checksum();
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            if (kind == Event.Kind.COMMAND && payload.capacity() == Stamps.PAYLOAD_BYTES) {
                stamps.onReceived(payload, 0);
            }
            return true;
        }
    }

    private record Stamper(int player, Stamps stamps) implements ClientListener<Checksum> {
        @Override
        public void onTick(Checksum state, Tick tick) {
            for (int i = 0; i < tick.eventCount(); i++) {
                Event event = tick.event(i);
                if (event.kind() == Event.Kind.COMMAND) {
                    stamps.onStepped(player, tick.number(), event.payload(), 0);
                }
            }
        }

        @Override
        public void onDesync(long tick) {
            throw new TrialFailure("out of sync at tick " + tick);
        }
    }

    private record TactusPeer(Client<Checksum> client) implements Peer {
        @Override
        public boolean isReady() {
            return client.status().isLive();
        }

        @Override
        public boolean send(DirectBuffer payload) {
            return client.send(payload, 0, payload.capacity()) != Client.NOT_QUEUED;
        }

        @Override
        public void poll() {
            client.poll();
            if (client.status().isClosed()) {
                throw new TrialFailure(client.status().message());
            }
        }

        @Override
        public void await(long timeoutNs) {
            client.await(timeoutNs);
        }

        @Override
        public void close() {
            client.close();
        }
    }
}
