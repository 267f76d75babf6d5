package dev.tactus.cli.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TurnstileTest {
    private final Turnstile turnstile = new Turnstile();
    private final List<Turnstile.Turn> wave = enter(Turnstile.AT_ONCE);

    @Test
    void eachBotThatIsThroughLetsOneMoreConnect() throws InterruptedException {
        wave.get(0).onAdmitted();
        wave.get(0).close();
        wave.get(1).onUnreachable();
        wave.get(1).close();
        enter(2);

        Thread next = new Thread(turnstile::enter);
        next.start();
        while (next.isAlive() && next.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        assertThat(next.isAlive()).isTrue();
        wave.get(2).onAdmitted();
        next.join();
    }

    @Test
    void nobodyWaitsInTurnForAServerThatIsNotThere() {
        wave.get(0).onUnreachable();
        wave.get(0).close();

        assertThat(enter(100)).hasSize(100);
    }

    private List<Turnstile.Turn> enter(int count) {
        return Stream.generate(turnstile::enter).limit(count).toList();
    }
}
