package dev.tactus.internal.server.simulation;

import static dev.tactus.internal.thread.Interleavings.check;
import static dev.tactus.internal.thread.Interleavings.explore;
import static dev.tactus.internal.thread.Interleavings.inParallel;

import dev.tactus.Still;
import dev.tactus.game.Game;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.match.ServerListener;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The places where the network thread, the simulation's and the one that closes the server meet. */
class SimulationInterleavingTest {
    @Test
    void whoeverSeesABundleSeesTheKeysOfItsJoins() {
        explore(() -> {
            BundleLog log = new BundleLog(64, 0);
            BundleLog.Reader reader = log.newReader();
            SeatAssignment ann = new SeatAssignment(0, "key", "", false);
            log.append(new UnsafeBuffer(new byte[2]), 2);
            log.append(ann);

            inParallel(() -> log.commit(log.appendPosition()), () -> {
                boolean sawBundle = reader.nextBundle() != null;
                check(sawBundle == (reader.nextAssignment() != null), "a bundle and its key come together");
            });
        });
    }

    @Test
    void theLastHashIsAnnouncedOnlyOnceEveryHashCanBeTaken() {
        explore(() -> {
            HashQueue hashes = new HashQueue(1);
            int[] taken = {0};
            Runnable take = () -> {
                boolean last = hashes.hasLastHash();
                for (DirectBuffer hash = hashes.peek(); hash != null; hash = hashes.peek()) {
                    check(hash.getLong(0) == ++taken[0], "hashes keep their order");
                    hashes.remove();
                }
                check(!last || taken[0] == 2, "the last hash comes before the match closes");
            };

            inParallel(
                    () -> {
                        hashes.add(1, 0, false);
                        hashes.add(2, 0, true);
                    },
                    take);

            take.run();
            hashes.refill();
            take.run();
            check(hashes.hasLastHash() && taken[0] == 2, "no hash is stuck");
        });
    }

    @Test
    void aSimulationIsNeverUsedByItsOwnThreadAndByTheOneThatTookItOver() {
        explore(() -> {
            SimulationLock lock = new SimulationLock();
            AtomicInteger users = new AtomicInteger();
            Runnable use = () -> {
                check(users.incrementAndGet() == 1, "one thread at a time is in the game");
                users.decrementAndGet();
            };

            inParallel(
                    () -> {
                        try {
                            if (lock.acquire()) {
                                use.run();
                                lock.leaveListener(lock.enterListener());
                                use.run();
                                lock.release();
                            }
                        } catch (SimulationLock.TakenOverException e) {
                            // This is how the thread learns of it.
                        }
                    },
                    () -> {
                        if (lock.takeOver()) {
                            use.run();
                        }
                    });
        });
    }

    @Test
    void tasksFromTwoThreadsAllRunAndNeverAtOnce() {
        Game<Still> game = Game.of("still", 1, setup -> new Still());
        Replica<Still> replica =
                new Replica<>(game, new MatchTerms(1, 0, 60, 60, 1, 0, 1, 1, new UnsafeBuffer(new byte[0])), 0);
        explore(() -> {
            SimulationRunner<Still> driver = new SimulationRunner<>(Runnable::run, () -> 0, new ServerListener<>() {});
            driver.follow(new ServerSimulation<>(
                    replica, new BundleLog(64, 0).newReader(), new HashQueue(1), new NoObserver(), null));
            driver.start();
            int[] runs = {0};

            inParallel(() -> driver.execute(() -> runs[0]++), () -> driver.execute(() -> runs[0]++));

            check(runs[0] == 2, "both tasks ran, one after the other");
        });
    }

    private static final class NoObserver implements StepObserver {
        @Override
        public void begin() {}

        @Override
        public void beforeStep(DirectBuffer bundle) {}

        @Override
        public void onAssignment(SeatAssignment assignment) {}

        @Override
        public void afterStep(DirectBuffer bundle) {}

        @Override
        public Optional<Path> fail(Throwable cause) {
            return Optional.empty();
        }

        @Override
        public void saveLastGoodTick() {}
    }
}
