package dev.tactus.internal.simulate;

import dev.tactus.match.Client;

/** The places at which a test plants a bug in a run, to show that the checks can fail. */
interface Tampering {
    Tampering NONE = new Tampering() {};

    /** Returns what the run uses in place of a client. */
    default Client<DigestWorld> wrap(Client<DigestWorld> client) {
        return client;
    }
}
