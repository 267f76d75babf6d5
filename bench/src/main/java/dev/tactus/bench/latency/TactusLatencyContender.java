package dev.tactus.bench.latency;

import dev.tactus.Tactus;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.ChecksumSimulation;
import dev.tactus.bench.harness.FrameTimer;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.bench.harness.TrialFailure;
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

/**
 * Tactus through its public API, with the shipped settings but for the mode. Server and clients share that mode.
 *
 * <p>The server's receipt of an input is timed in {@code Game.accepts}, which is after decryption. The tick's scheduled
 * close comes from a {@code TickProbe}.
 */
record TactusLatencyContender(Idle idle, Threading threading) implements LatencyContender {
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
    public RunningServer host(
            ServerBinding binding,
            LatencyBench.Options options,
            InputTimestamps timestamps,
            TickLog ticks,
            TaskGroup tasks) {
        Settings settings = BenchLoopback.server(options.tickRate(), options.players(), options.seed())
                .with(Settings.BIND, binding.bind().getHostAddress())
                .with(Settings.PORT, binding.udpPort());
        Server<ChecksumSimulation> server = Tactus.host(
                new ReceiptRecordingGame(timestamps),
                ServerOptions.of(inMode(settings)).withProbe(ticks));
        if (threading == Threading.INLINE) {
            tasks.start("tactus-server", () -> {
                while (!tasks.isStopping()) {
                    server.poll();
                    server.await(TaskGroup.MAX_WAIT_NS);
                }
            });
        }
        return new RunningServer(server.port(), 0, server::close);
    }

    @Override
    public Peer join(Address server, int player, InputTimestamps timestamps) {
        String name = new HostAndPort(server.host().getHostAddress(), server.udpPort()).toString();
        ClientOptions who = ClientOptions.named("player-" + (player + 1))
                .withThrowawayKey()
                .withSettings(inMode(Settings.defaults()));
        return new TactusPeer(
                Tactus.join(name, new ReceiptRecordingGame(timestamps), who, new StepRecorder(player, timestamps)));
    }

    private Settings inMode(Settings settings) {
        return settings.with(Settings.IDLE, idle).with(Settings.THREADING, threading);
    }

    private record ReceiptRecordingGame(InputTimestamps timestamps) implements Game<ChecksumSimulation> {
        @Override
        public String id() {
            return "latency";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public ChecksumSimulation create(Setup setup) {
            return new ChecksumSimulation();
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            if (kind == Event.Kind.COMMAND && payload.capacity() == InputTimestamps.PAYLOAD_BYTES) {
                timestamps.onReceived(payload, 0);
            }
            return true;
        }
    }

    private record StepRecorder(int player, InputTimestamps timestamps) implements ClientListener<ChecksumSimulation> {
        @Override
        public void onTick(ChecksumSimulation state, Tick tick) {
            for (int i = 0; i < tick.eventCount(); i++) {
                Event event = tick.event(i);
                if (event.kind() == Event.Kind.COMMAND) {
                    timestamps.onStepped(player, tick.number(), event.payload(), 0);
                }
            }
        }

        @Override
        public void onDesync(long tick) {
            throw new TrialFailure("out of sync at tick " + tick);
        }
    }

    private record TactusPeer(Client<ChecksumSimulation> client) implements Peer {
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
        public void awaitFrame(int fps, FrameTimer timer, int tickRate) {
            client.awaitFrame(fps);
        }

        @Override
        public void close() {
            client.close();
        }
    }
}
