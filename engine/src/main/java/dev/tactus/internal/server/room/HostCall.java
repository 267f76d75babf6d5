package dev.tactus.internal.server.room;

import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.match.Member;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;

/** A call of the host on a {@link Room}, on its way to the network thread. */
sealed interface HostCall {
    /** Whether it keeps its place among commands, ends and starts. Any other call may overtake a waiting command. */
    default boolean isOrdered() {
        return this instanceof Send || this instanceof End || this instanceof Start;
    }

    record Send(DirectBuffer command) implements HostCall {}

    record End(DirectBuffer result) implements HostCall {}

    /** Ends the match, if it is still going, and begins another. */
    record Start(DirectBuffer parameters) implements HostCall {}

    /** Waits for no more players. */
    record Begin() implements HostCall {}

    record Chat(String text) implements HostCall {}

    record SetPaused(boolean paused) implements HostCall {}

    record SetTickRate(int tickRate) implements HostCall {}

    record Kick(Predicate<Member> whom, Refusal refusal) implements HostCall {}

    record Forget(int player) implements HostCall {}

    record Save(Path file) implements HostCall {}
}
