package dev.tactus.bench.loss;

import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.Problems;
import dev.tactus.bench.rig.Sockets;
import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.agrona.CloseHelper;
import org.agrona.concurrent.IdleStrategy;

/** A plain tick relay on reliable Aeron streams. It carries the bots' inputs, but encrypts and simulates nothing. */
final class ReliableContender implements Contender {
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(5);

    private final List<ReliableDriver> drivers = new ArrayList<>();
    private final List<ReliablePlayer> players = new ArrayList<>();
    private final Setup setup;
    private final Crew crew;
    private final int port;
    private volatile boolean over;
    private volatile boolean allSent;

    ReliableContender(Setup setup) throws IOException {
        this.setup = setup;
        crew = new Crew(setup.cancelled());
        List<DatagramChannel> free = Sockets.bindPair(Loopback.address(0));
        port = free.get(0).socket().getLocalPort();
        CloseHelper.closeAll(free);
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void join(int relayPort, Duration limit) {
        ReliableServer server = new ReliableServer(launch().aeron(), port, setup.tickRate(), setup.ticks());
        loop("reliable-server", server::work);
        ReliableDriver clients = launch();
        for (int player = 0; player < setup.players(); player++) {
            players.add(new ReliablePlayer(clients.aeron(), relayPort, player, setup.seed() + player, setup.samples()));
        }
        // Aeron has no blocking receive, so a thread for each player would only crowd the cores.
        loop("reliable-players", this::workPlayers);
        crew.require(() -> players.stream().allMatch(ReliablePlayer::isPlaying), limit, "Joining");
    }

    @Override
    public void play(Duration time) {
        crew.sleepUntil(System.nanoTime() + time.toNanos());
    }

    @Override
    public String finish() {
        over = true;
        crew.await(() -> allSent && outstanding() == 0, DRAIN_LIMIT);
        return Problems.count(outstanding(), "inputs still under way 5 s after the end");
    }

    @Override
    public void close() {
        crew.stop();
        CloseHelper.closeAll(drivers);
    }

    private int workPlayers() {
        boolean isOver = over;
        int fragments = 0;
        for (ReliablePlayer player : players) {
            fragments += player.work(isOver);
        }
        allSent = isOver;
        return fragments;
    }

    private int outstanding() {
        return players.stream().mapToInt(ReliablePlayer::outstanding).sum();
    }

    private ReliableDriver launch() {
        ReliableDriver driver = new ReliableDriver(crew);
        drivers.add(driver);
        return driver;
    }

    private void loop(String name, IntSupplier work) {
        crew.start(name, () -> {
            IdleStrategy idle = ReliableDriver.idle();
            while (!crew.isStopping()) {
                idle.idle(work.getAsInt());
            }
        });
    }
}
