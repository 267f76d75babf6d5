package dev.tactus.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class ClerkTest {
    private final Queue<Runnable> slowWork = new ArrayDeque<>();
    private final Clerk clerk = new Clerk(slowWork::add);
    private final List<String> done = new ArrayList<>();

    @Test
    void aTaskThatThrowsHoldsUpNoOther() {
        clerk.execute(() -> {
            throw new OutOfMemoryError("a large report");
        });
        clerk.execute(() -> done.add("waiting"));

        assertThatThrownBy(slowWork.remove()::run).hasMessage("a large report");
        runSlowWork();
        clerk.execute(() -> done.add("later"));
        runSlowWork();

        assertThat(done).containsExactly("waiting", "later");
    }

    private void runSlowWork() {
        while (!slowWork.isEmpty()) {
            slowWork.remove().run();
        }
    }
}
