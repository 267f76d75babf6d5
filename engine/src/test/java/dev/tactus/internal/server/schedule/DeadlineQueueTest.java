package dev.tactus.internal.server.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeadlineQueueTest {
    @Test
    void alwaysNamesTheEarliestAsEntriesComeMoveAndGo() {
        SplittableRandom random = new SplittableRandom(7);
        DeadlineQueue<Integer> agenda = new DeadlineQueue<>();
        List<DeadlineQueue<Integer>.Entry> entries =
                IntStream.range(0, 40).mapToObj(agenda::entry).toList();
        Map<Integer, Long> model = new HashMap<>();
        for (int step = 0; step < 20_000; step++) {
            Integer first = agenda.due(Long.MAX_VALUE - 1);
            int owner = first != null && random.nextBoolean() ? first : random.nextInt(entries.size());
            if (random.nextInt(4) == 0) {
                entries.get(owner).remove();
                model.remove(owner);
            } else {
                model.put(owner, step + random.nextLong(1, 100));
                entries.get(owner).set(model.get(owner));
            }

            long earliestNs = model.isEmpty() ? DeadlineQueue.NEVER : Collections.min(model.values());
            assertThat(agenda.nextNs()).as("step %d", step).isEqualTo(earliestNs);
            assertThat(agenda.size()).isEqualTo(model.size());
            assertThat(agenda.due(earliestNs - 1)).isNull();
            if (!model.isEmpty()) {
                assertThat(model.get(agenda.due(earliestNs))).isEqualTo(earliestNs);
            }
        }
    }
}
