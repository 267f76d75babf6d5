package dev.tactus.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class SerialExecutorTest {
    private final Queue<Runnable> slowWork = new ArrayDeque<>();
    private final SerialExecutor fileWork = new SerialExecutor(slowWork::add);
    private final List<String> done = new ArrayList<>();

    @Test
    void aTaskThatThrowsHoldsUpNoOther() {
        fileWork.execute(() -> {
            throw new OutOfMemoryError("a large report");
        });
        fileWork.execute(() -> done.add("waiting"));

        assertThatThrownBy(slowWork.remove()::run).hasMessage("a large report");
        runSlowWork();
        fileWork.execute(() -> done.add("later"));
        runSlowWork();

        assertThat(done).containsExactly("waiting", "later");
    }

    private void runSlowWork() {
        while (!slowWork.isEmpty()) {
            slowWork.remove().run();
        }
    }
}
