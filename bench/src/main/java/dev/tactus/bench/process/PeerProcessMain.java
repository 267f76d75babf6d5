package dev.tactus.bench.process;

import dev.tactus.Tactus;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.load.NumberedCommands;
import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Outcome;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.agrona.CloseHelper;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The main class of a {@link PeerProcess}. A thread of its own plays, and the lock is for what that has measured. */
public final class PeerProcessMain implements PeerProcess, ClientListener<NumberedCommands> {
    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final Map<Long, Long> sentNs = new HashMap<>();
    private @Nullable Server<?> server;
    private boolean isSettled;
    private int hostChanges;
    private long lastId;
    private long lastIdAtChange;
    private String hostedAt = "";
    private long steppedNs;
    private long tickGapNs;
    private long commandNs;
    private String problem = "";

    private PeerProcessMain() {}

    public static void main(String[] args) throws IOException {
        PeerProcessMain process = new PeerProcessMain();
        try {
            ChildJvmProtocol.serve(PeerProcess.class, process);
        } finally {
            process.tasks.stop();
            CloseHelper.close(process.server);
        }
    }

    @Override
    public String host(Joining joining) {
        Settings settings = relayed(BenchLoopback.server(joining.tickRate(), NumberedCommands.SEATS, 1), joining)
                .with(Settings.MIGRATION_ENABLED, true);
        Server<?> started = Tactus.host(NumberedCommands.GAME, ServerOptions.of(settings));
        server = started;
        tasks.require(
                () -> joining.relay().isEmpty() || started.invite().isPresent(),
                Duration.ofSeconds(20),
                "getting an invite");
        return nameOf(started);
    }

    @Override
    public void join(Joining joining) {
        Settings settings = relayed(Settings.defaults(), joining);
        ClientOptions options = ClientOptions.named("player")
                .withThrowawayKey()
                .withSettings(settings)
                .asSuccessor(ServerOptions.of(settings));
        tasks.start("player", () -> {
            try (Client<NumberedCommands> client =
                    Tactus.join(joining.target(), NumberedCommands.GAME, options, this)) {
                play(client, 1_000_000_000L / joining.tickRate());
            }
        });
    }

    @Override
    public synchronized void mark() {
        tickGapNs = 0;
        commandNs = 0;
    }

    @Override
    public synchronized Reading read() {
        tasks.check();
        return new Reading(isSettled, hostChanges, hostedAt, tickGapNs, commandNs, problem);
    }

    @Override
    public long pid() {
        return ProcessHandle.current().pid();
    }

    @Override
    public synchronized void onTick(NumberedCommands state, Tick tick) {
        long nowNs = System.nanoTime();
        tickGapNs = steppedNs == 0 ? 0 : Math.max(tickGapNs, nowNs - steppedNs);
        steppedNs = nowNs;
        if (state.outOfTurn() > 0) {
            problem = "a command was lost or doubled";
        }
    }

    @Override
    public synchronized void onInput(long id, Outcome outcome) {
        Long sent = sentNs.remove(id);
        if (sent == null || outcome != Outcome.APPLIED) {
            problem = "a command had a second outcome, or was not applied";
        } else {
            commandNs = Math.max(commandNs, System.nanoTime() - sent);
            isSettled = id > lastIdAtChange;
        }
    }

    @Override
    public synchronized void onHostChange(long tick) {
        hostChanges++;
        lastIdAtChange = lastId;
        isSettled = false;
    }

    @Override
    public synchronized void onDesync(long tick) {
        problem = RowProblems.desyncs(1);
    }

    private void play(Client<NumberedCommands> client, long periodNs) {
        UnsafeBuffer command = new UnsafeBuffer(new byte[Long.BYTES]);
        long dueNs = System.nanoTime();
        long count = 0;
        while (!tasks.isStopping()) {
            client.await(dueNs - System.nanoTime());
            client.poll();
            if (client.status().isClosed()) {
                throw new TrialFailure(client.status().message());
            }
            synchronized (this) {
                hostedAt = client.server().map(PeerProcessMain::nameOf).orElse("");
                for (; System.nanoTime() - dueNs >= 0; dueNs += periodNs) {
                    command.putLong(0, count + 1);
                    long id = count > 0 || client.status().isLive()
                            ? client.send(command, 0, Long.BYTES)
                            : Client.NOT_QUEUED;
                    if (id != Client.NOT_QUEUED) {
                        count++;
                        lastId = id;
                        sentNs.put(id, dueNs);
                    }
                }
            }
        }
    }

    private static String nameOf(Server<?> server) {
        return server.invite().orElseGet(() -> BenchLoopback.name(server.port()));
    }

    /** Play stays on the relay, since that is where the delay is emulated. */
    private static Settings relayed(Settings settings, Joining joining) {
        return settings.with(Settings.REPORT_DIRECTORY, Optional.empty())
                .with(Settings.RELAY_ADDRESS, Optional.of(joining.relay()).filter(relay -> !relay.isEmpty()))
                .with(Settings.RELAY_ONLY, !joining.relay().isEmpty());
    }
}
