package dev.tactus.internal.thread;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Only one thread calls this class, so it has no locks and no volatile fields. Another thread may construct it and hand
 * it over. On a package, this holds for each class there that says nothing else. {@code ThreadOwnershipTest} checks
 * that classes of different threads meet only in {@link ThreadSafe} ones.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface OwnedBy {
    /** The owner. */
    Role value();

    /** The threads of a peer. A pool may fill a role, with one thread at a time for each object. */
    enum Role {
        /** Reads and sends datagrams, and closes ticks. */
        NETWORK,
        /** Loads and steps a room's world on a server. */
        SIMULATION,
        /** Polls a client. */
        GAME,
        /** Compresses and writes files. */
        FILE
    }
}
