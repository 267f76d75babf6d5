package dev.tactus.cli.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BotConnectLimiterTest {
    private final BotConnectLimiter connectLimiter = new BotConnectLimiter();
    private final List<BotConnectLimiter.Permit> firstPermits = acquire(BotConnectLimiter.MAX_CONNECTING);

    @Test
    void eachBotThatIsThroughLetsOneMoreConnect() throws InterruptedException {
        firstPermits.get(0).onAdmitted();
        firstPermits.get(0).close();
        firstPermits.get(1).onUnreachable();
        firstPermits.get(1).close();
        acquire(2);

        Thread next = new Thread(connectLimiter::acquire);
        next.start();
        while (next.isAlive() && next.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        assertThat(next.isAlive()).isTrue();
        firstPermits.get(2).onAdmitted();
        next.join();
    }

    @Test
    void nobodyWaitsInTurnForAServerThatIsNotThere() {
        firstPermits.get(0).onUnreachable();
        firstPermits.get(0).close();

        assertThat(acquire(100)).hasSize(100);
    }

    private List<BotConnectLimiter.Permit> acquire(int count) {
        return Stream.generate(connectLimiter::acquire).limit(count).toList();
    }
}
