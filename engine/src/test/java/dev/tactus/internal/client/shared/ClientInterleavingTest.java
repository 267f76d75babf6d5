package dev.tactus.internal.client.shared;

import static dev.tactus.internal.thread.Interleavings.check;
import static dev.tactus.internal.thread.Interleavings.explore;
import static dev.tactus.internal.thread.Interleavings.inParallel;

import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.match.Status;
import java.util.concurrent.atomic.AtomicBoolean;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What passes between a client's threads, under the model checker. */
class ClientInterleavingTest {
    private static final Status KICKED = ClientStatus.closed(Reason.KICKED, "");

    @Test
    void theGameSeesAnEndWithItsReasonAndThePhaseBeforeIt() {
        explore(() -> {
            ConnectionState state = new ConnectionState(() -> {});
            state.moveTo(ConnectionPhase.CONNECTED);
            inParallel(() -> state.end(ConnectionPhase.STOPPING, KICKED), () -> {
                check(state.phase().isOpen() || state.endStatus() == KICKED, "an ended client has its reason");
                check(state.lastOpenPhase() == ConnectionPhase.CONNECTED, "the last open phase stays");
            });
        });
    }

    @Test
    void aSnapshotThatIsReadyHasItsStateEvenIfItsConnectionClosesMeanwhile() {
        explore(() -> {
            IncomingSnapshot snapshot = new IncomingSnapshot(0);
            snapshot.onDownloaded();
            inParallel(
                    () -> snapshot.onUnpacked(new byte[] {7}),
                    () -> {
                        check(!snapshot.isReady() || snapshot.take()[0] == 7, "a ready snapshot has its state");
                    },
                    snapshot::abandon);
            check(snapshot.isDownloaded(), "a complete download is never abandoned");
        });
    }

    @Test
    void aTickThatIsWaitingHasItsBundleAndItsTimeOfArrival() {
        explore(() -> {
            Timeline timeline = new Timeline(1, 0, 0);
            RecordReader reader = new RecordReader(1);
            timeline.bundles().append(new UnsafeBuffer(new byte[] {7}), 1);
            inParallel(() -> timeline.scan(5), () -> {
                if (timeline.waitingTicks() > 0) {
                    check(timeline.receivedNs() == 5, "the time of arrival is that of the tick");
                    check(reader.peek(timeline.bundles()) != null, "the bundle is whole");
                    timeline.onStepped(1);
                    check(timeline.waitingTicks() == 0, "a stepped tick no longer waits");
                }
            });
        });
    }

    @Test
    void noRequestIsLeftInTheInboxWithoutAWake() {
        explore(() -> {
            AtomicBoolean woken = new AtomicBoolean();
            Mailbox mailbox = new Mailbox(() -> woken.set(true));
            ClientInbox inbox = new ClientInbox(mailbox);
            LeaveCounter agent = new LeaveCounter();
            inbox.deliverTo(agent);
            Runnable workIfWoken = () -> {
                if (woken.getAndSet(false)) {
                    mailbox.drain(0);
                }
            };
            inParallel(() -> inbox.postLeave(Reason.GOODBYE, ""), workIfWoken);
            workIfWoken.run();
            check(agent.leaves == 1, "the request arrives once");
        });
    }

    private static final class LeaveCounter implements ClientInbox.Recipient {
        int leaves;

        @Override
        public void onReady(Subscription subscription, @Nullable Outbound inputs, long[] firstInputs) {}

        @Override
        public void onDesync(Subscription subscription, long tick) {}

        @Override
        public void onLobbyMessage(DirectBuffer message) {}

        @Override
        public void onTakeover(boolean isHosting) {}

        @Override
        public void leave(Reason reason, String message, long nowNs) {
            leaves++;
        }
    }
}
