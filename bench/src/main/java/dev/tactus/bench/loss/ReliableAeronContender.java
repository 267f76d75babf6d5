package dev.tactus.bench.loss;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.BenchSockets;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TaskGroup;
import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.agrona.CloseHelper;
import org.agrona.concurrent.IdleStrategy;

/**
 * A minimal tick server on reliable Aeron streams. It carries the bots' inputs, but encrypts and simulates nothing.
 *
 * <p>If inputs are still under way after {@link #DRAIN_LIMIT}, the row is invalid, and its percentiles lack those
 * slowest inputs.
 */
final class ReliableAeronContender implements LossContender {
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);

    private final List<ReliableAeronDriver> drivers = new ArrayList<>();
    private final List<ReliableAeronPlayer> players = new ArrayList<>();
    private final Setup setup;
    private final TaskGroup tasks;
    private final int port;
    private volatile boolean over;
    private volatile boolean allSent;

    ReliableAeronContender(Setup setup) throws IOException {
        this.setup = setup;
        tasks = new TaskGroup(setup.cancelled());
        List<DatagramChannel> free = BenchSockets.bindPair(BenchLoopback.address(0));
        port = free.get(0).socket().getLocalPort();
        CloseHelper.closeAll(free);
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public boolean usesNextPort() {
        return true;
    }

    @Override
    public void join(int emulatorPort, Duration limit) {
        ReliableAeronServer server = new ReliableAeronServer(launch().aeron(), port, setup.tickRate(), setup.ticks());
        loop("reliable-server", server::work);
        ReliableAeronDriver clients = launch();
        for (int player = 0; player < setup.players(); player++) {
            players.add(new ReliableAeronPlayer(clients.aeron(), emulatorPort, player, setup));
        }
        // Aeron has no blocking receive, so a thread for each player would only crowd the cores.
        loop("reliable-players", this::workPlayers);
        tasks.require(() -> players.stream().allMatch(ReliableAeronPlayer::isPlaying), limit, "Joining");
    }

    @Override
    public void play(Duration time) {
        tasks.sleepUntil(System.nanoTime() + time.toNanos());
    }

    @Override
    public String finish() {
        over = true;
        tasks.await(() -> allSent && outstanding() == 0, DRAIN_LIMIT);
        return RowProblems.count(outstanding(), "inputs still under way 5 s after the end");
    }

    @Override
    public void close() {
        tasks.stop();
        CloseHelper.closeAll(drivers);
    }

    private int workPlayers() {
        boolean isOver = over;
        int fragments = 0;
        for (ReliableAeronPlayer player : players) {
            fragments += player.work(isOver);
        }
        allSent = isOver;
        return fragments;
    }

    private int outstanding() {
        return players.stream().mapToInt(ReliableAeronPlayer::outstanding).sum();
    }

    private ReliableAeronDriver launch() {
        ReliableAeronDriver driver = new ReliableAeronDriver(tasks);
        drivers.add(driver);
        return driver;
    }

    private void loop(String name, IntSupplier work) {
        tasks.start(name, () -> {
            IdleStrategy idle = ReliableAeronDriver.idle();
            while (!tasks.isStopping()) {
                idle.idle(work.getAsInt());
            }
        });
    }
}
