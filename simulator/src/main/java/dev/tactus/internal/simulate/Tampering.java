package dev.tactus.internal.simulate;

import dev.tactus.internal.cluster.record.MemoryRecordStore;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.match.Client;
import java.util.List;

/** The places at which a test plants a bug in a run, to show that the checks can fail. */
interface Tampering {
    Tampering NONE = new Tampering() {};

    /** Returns what the run uses in place of a client. */
    default Client<DigestWorld> wrap(Client<DigestWorld> client) {
        return client;
    }

    /** Further parts for every server of a cluster. */
    default List<ServerExtension> clusterExtensions() {
        return List.of();
    }

    /** Changes a cluster's store, before any server uses it. */
    default void alter(MemoryRecordStore store) {}
}
