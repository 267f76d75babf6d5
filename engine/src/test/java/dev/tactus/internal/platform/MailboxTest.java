package dev.tactus.internal.platform;

import static dev.tactus.internal.platform.Mailbox.TASKS_PER_DRAIN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MailboxTest {
    private final List<String> calls = new ArrayList<>();
    private final List<Integer> done = new ArrayList<>();
    private final Mailbox mailbox = new Mailbox(() -> calls.add("wakeAgent"));

    @Test
    void aSenderThatKeepsPostingDoesNotKeepTheThread() {
        postChain(10 * TASKS_PER_DRAIN);

        mailbox.drain(0);

        assertThat(done).hasSize(TASKS_PER_DRAIN);
    }

    @Test
    void whatIsLeftOverWakesTheAgentAndRunsInOrder() {
        List<Integer> numbers =
                IntStream.rangeClosed(0, TASKS_PER_DRAIN).boxed().toList();
        numbers.forEach(number -> mailbox.post(nowNs -> done.add(number)));
        calls.clear();

        mailbox.drain(0);
        assertThat(calls).containsExactly("wakeAgent");

        mailbox.drain(0);
        assertThat(calls).hasSize(1);
        assertThat(done).isEqualTo(numbers);
    }

    private void postChain(int length) {
        mailbox.post(nowNs -> {
            done.add(length);
            if (length > 1) {
                postChain(length - 1);
            }
        });
    }
}
