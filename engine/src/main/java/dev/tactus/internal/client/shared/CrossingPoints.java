package dev.tactus.internal.client.shared;

import dev.tactus.game.Limits;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.signal.SignalTable;
import dev.tactus.internal.wire.Protocol;

/**
 * The objects through which a client's two threads talk. Only the code that builds the two halves takes this record,
 * and it hands each class the parts that it uses.
 *
 * @param ownSignal the local players' signals, from the game's thread to the network thread
 * @param otherSignals the other players' signals, the opposite way
 */
public record CrossingPoints(
        ConnectionState state,
        ClientInbox inbox,
        ClientClock clock,
        LinkStatistics statistics,
        SignalTable ownSignal,
        SignalTable otherSignals) {
    /** Those of a client that starts now. */
    public CrossingPoints(Platform platform, Mailbox mailbox) {
        this(
                new ConnectionState(platform::wakeCaller),
                new ClientInbox(mailbox),
                new ClientClock(platform),
                new LinkStatistics(),
                new SignalTable(Limits.LOCAL_PLAYERS),
                new SignalTable(Protocol.MAX_SEATS));
    }
}
