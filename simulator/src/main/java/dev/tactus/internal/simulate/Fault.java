package dev.tactus.internal.simulate;

/** The kinds of fault in a run. Each is counted, to show that it really happened. */
public enum Fault {
    /** A datagram lost at random, independently of others. */
    LOSS("loss"),
    /** A datagram lost in a burst. */
    BURST("burst"),
    /** A datagram delivered twice. */
    DUPLICATE("duplicate"),
    /** A datagram delayed so that later ones could overtake it. */
    REORDER("reorder"),
    /** One direction of a link cut for a while. */
    ONE_WAY_CUT("oneWayCut"),
    /** Both directions cut for a while. */
    OUTAGE("outage"),
    /** A link whose bandwidth is limited for a while. */
    NARROW_LINK("narrowLink"),
    /** A transport that refuses datagrams for a while. */
    BACK_PRESSURE("backPressure"),
    /** A machine whose clock runs fast or slow. */
    CLOCK_DRIFT("clockDrift"),
    /** A client's process stopped for a while. */
    FREEZE("freeze"),
    /** A client's machine asleep, with its clock standing still. */
    SUSPEND("suspend"),
    /** A game that does not poll for a while. */
    STALL("stall"),
    /** The server's process stopped for a while. */
    SERVER_FREEZE("serverFreeze"),
    /** A client that moves to another address. */
    ADDRESS_CHANGE("addressChange"),
    /** A client that is killed, so that it sends no goodbye. */
    CRASH("crash"),
    /** A client that says goodbye. */
    LEAVE("leave"),
    /** A player who joins a running match. */
    JOIN("join"),
    /** A spectator who joins. */
    SPECTATOR("spectator"),
    /** The host pauses for a while. */
    PAUSE("pause"),
    /** The host changes the tick rate. */
    TICK_RATE("tickRate"),
    /** The host starts another match. */
    NEW_MATCH("newMatch"),
    /** A player sends many commands at once. */
    INPUT_FLOOD("inputFlood"),
    /** The host sends more than the history holds while a client is cut off. */
    HISTORY_OVERRUN("historyOverrun"),
    /** A bit flipped in a client's state. */
    CORRUPTION("corruption"),
    /** A corruption that was repaired. Others end earlier, because the client loads a snapshot anyway or closes. */
    REPAIR("repair"),
    /** The server killed, and started again from its save or its replay. */
    SERVER_RESTART("serverRestart"),
    /** A run whose world needs a channel of its own to download. */
    LARGE_WORLD("largeWorld"),
    /** A run with {@code input.delay}. */
    INPUT_DELAY("inputDelay"),
    /** A client with {@code playout = smooth}. */
    SMOOTH_PLAYOUT("smoothPlayout"),
    /** A client that predicts from its start. */
    PREDICTION("prediction"),
    /** A prediction that was corrected. */
    ROLLBACK("rollback"),
    /** A player who sets a signal. */
    SIGNAL("signal"),
    /** The game learnt that a player's link was down. */
    DISCONNECTION("disconnection"),
    /** A match that began from a lobby. */
    LOBBY("lobby"),
    /** A line of chat that a client received. */
    CHAT("chat"),
    /** A match of a game whose load is not exact. */
    INEXACT_LOAD("inexactLoad"),
    /** A player beyond the first on a client. */
    LOCAL_PLAYER("localPlayer"),
    /** The relay cut off for a while. */
    RELAY_OUTAGE("relayOutage"),
    /** The relay killed, and started again. */
    RELAY_RESTART("relayRestart"),
    /** The direct path between a guest and its host cut, for a while or for good. */
    DIRECT_PATH_LOSS("directPathLoss"),
    /** A guest or host that moves behind another router. */
    NEW_NETWORK("newNetwork"),
    /** A router that forgets its mappings. */
    ROUTER_RESTART("routerRestart"),
    /** A guest that moved from the relay to a direct path. */
    PUNCH("punch"),
    /** A guest that moved back to the relay. */
    FALLBACK("fallback"),
    /** A host that says goodbye, and has a successor. */
    HOST_QUIT("hostQuit"),
    /** Such a host killed. */
    HOST_KILL("hostKill"),
    /** Such a host stopped for up to 8 s. */
    HOST_FREEZE("hostFreeze"),
    /** Such a host cut off for up to 8 s. */
    HOST_CUT("hostCut"),
    /** Some clients cut off from their host and the others, in one group or in two. */
    SPLIT("split"),
    /** A host killed just after some have joined, when its successors may not have heard of them. */
    KILL_AFTER_JOIN("killAfterJoin"),

    /** A successor killed just before or after it takes over. */
    SUCCESSOR_KILL("successorKill"),
    /** A host that learnt that another has its match. */
    SUPERSEDED("superseded"),
    /** A client on a LAN that knew of no host who still had the match. */
    STRANDED("stranded"),
    /** A server of a cluster killed, and started again. */
    SERVER_KILL("serverKill"),
    /** Both servers of a room killed at once. */
    DOUBLE_KILL("doubleKill"),
    /** A room's primary or standby stopped for a while. */
    MEMBER_FREEZE("memberFreeze"),
    /** A server cut off from another, from all others and the store, or from everything. */
    PARTITION("partition"),
    /** One direction between a room's two servers cut. */
    ONE_WAY_PARTITION("oneWayPartition"),
    /** A server whose link loses and delays datagrams for a while. */
    BAD_SERVER_LINK("badServerLink"),
    /** The servers drained and restarted in turn. */
    ROLLING_RESTART("rollingRestart"),
    /** An operator who asks for a room to be moved. */
    MOVE("move"),
    /** The cluster's store down for a while. */
    STORE_DOWN("storeDown"),
    /** One server cut off from the store. */
    STORE_CUT("storeCut"),
    /** A store that takes up to 300 ms each way. */
    STORE_SLOW("storeSlow"),
    /** Writes that take place without an answer. */
    LOST_ANSWER("lostAnswer"),
    /** A server that was drained and closed. */
    DRAIN("drain"),
    /** A room that opened from its files, after it had lost both servers. */
    RELOAD("reload"),
    /** A match that ended because nobody who could take it over was left. */
    MATCH_LOST("matchLost"),
    /** A server that took a room over from another. */
    TAKEOVER("takeover"),
    /** A server that sequenced a tick again which some peer had stepped. */
    BRANCH("branch");

    private final String key;

    Fault(String key) {
        this.key = key;
    }

    /** The name in a summary. */
    public String key() {
        return key;
    }
}
