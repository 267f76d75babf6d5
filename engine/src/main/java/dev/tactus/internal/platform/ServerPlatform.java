package dev.tactus.internal.platform;

import dev.tactus.internal.file.FileLocks;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;

/** The platform of a server, whose port is already bound. */
public interface ServerPlatform extends Platform {
    /** The UDP port. */
    int port();

    /**
     * Where the server's simulation is stepped. It is handed a task on most ticks, never more than one at a time
     * for each room, so taking one must neither allocate nor block. It may run the tasks of different rooms at the same
     * time, and must not let one that never returns hold up the rest.
     */
    Executor simulation();

    /** What would keep a new channel from opening now, as a sentence. Any thread may ask. */
    default Optional<String> acceptProblem() {
        return Optional.empty();
    }

    /** Lets so many {@linkplain ExpectedClients more channels} open than its rate allows. For the network thread. */
    default void expectChannels(int count) {}

    /**
     * Where the host's admission checks run. A task that never returns must hold up no other. It throws
     * {@link java.util.concurrent.RejectedExecutionException} if too many are running.
     */
    Executor admissionWork();

    /**
     * The key of a server that was given none, or empty if there is nowhere to keep one. A game's servers share it.
     *
     * @param fresh becomes the key if there is none yet
     * @throws java.io.UncheckedIOException if the key's file is damaged
     */
    Optional<byte[]> defaultKey(String gameId, byte[] fresh);

    /** The lock files that servers of this process hold. The set is thread-safe. */
    default Set<Path> lockedFiles() {
        return FileLocks.OF_THIS_PROCESS;
    }

    /** Blocks a thread that does file work, before it tries again what the system has refused. */
    void sleep(long timeNs);

    /** Makes the platform run these paths until it closes. It is called once at most, before {@link #start}. */
    void usePaths(ServerPaths paths);

    /** Starts running the agent and accepting channels. */
    void start(Agent agent, Acceptor acceptor);
}
