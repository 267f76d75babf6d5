package dev.tactus.match;

/**
 * What servers and clients count in place of logging it, for {@link Server#count} and {@link Client#count}. What does
 * not happen to one kind of peer stays 0 there. Later releases may add counters.
 */
public enum Counter {
    /** Datagrams that the gate dropped before Aeron saw them. */
    GATE_DROPS,
    /** Connections turned away because too many were waiting for admission. */
    CONNECTIONS_SHED,
    /** Frames and inputs that could not be parsed or broke a limit. */
    MALFORMED,
    /** Packets that failed authentication. */
    FORGED,
    /** Packets that had been received before, or were too old to tell. */
    REPLAYED,
    /** Key exchanges put off by the rate limit. */
    HANDSHAKES_DEFERRED,
    /** Clients refused, for any reason. */
    REFUSALS,
    /** Clients refused for their password. */
    WRONG_PASSWORDS,
    /** Servers refused for their key. */
    WRONG_SERVER_KEYS,
    /** Inputs that the game refused. */
    INPUTS_REFUSED,
    /** Signals that the game refused. */
    SIGNALS_REFUSED,
    /** Inputs that came after their sender had left. */
    INPUTS_AFTER_LEAVE,
    /** Packets sent. */
    PACKETS_SENT,
    /** Packets sent as a second copy on a lossy link. */
    SECOND_COPIES,
    /** Returns to a seat over a new link. */
    RECONNECTS,
    /** Snapshots offered by a server, or loaded by a client. */
    SNAPSHOTS,
    /** State hashes that a client compared with the server's. */
    HASH_CHECKS,
    /** State hashes that differed. */
    DESYNCS,
    /** Desyncs that a client repaired. */
    REPAIRS,
    /** Times that a bundle contradicted a client's prediction. */
    ROLLBACKS,
    /** Times that the server stood still for more than 250 ms. */
    FREEZES
}
