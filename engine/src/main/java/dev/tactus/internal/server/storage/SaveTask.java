package dev.tactus.internal.server.storage;

import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.simulation.StateTask;
import java.nio.file.Path;

/** A save that the network thread has asked for, by the timer or for the host. */
final class SaveTask implements StateTask {
    private final MatchRecording recording;
    private final Path file;
    private final boolean asked;

    SaveTask(MatchRecording recording, Path file, boolean asked) {
        this.recording = recording;
        this.file = file;
        this.asked = asked;
    }

    @Override
    public void run(Replica<?> state, long position) {
        recording.save(file, asked);
    }

    @Override
    public void onUnavailable() {
        recording.skipSave(file, asked, "the match has failed");
    }
}
