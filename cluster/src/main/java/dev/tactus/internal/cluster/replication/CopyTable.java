package dev.tactus.internal.cluster.replication;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replicationcodec.AttachDecoder;
import dev.tactus.internal.cluster.replicationcodec.GreetingDecoder;
import dev.tactus.internal.cluster.replicationcodec.MessageHeaderDecoder;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The copies that one primary sends over one link. It hands each message to its copy, and throws for a malformed one. */
final class CopyTable {
    /** Decides on a new copy. */
    interface Owner {
        /** Accepts it with {@link CopyReceiver#listen}, or else it is refused. */
        void onAttach(ServerId primary, CopyReceiver copy, long nowNs);
    }

    private final Int2ObjectHashMap<CopyReceiver> copies = new Int2ObjectHashMap<>();
    private final ServerId self;
    private final MessageQueue answers;
    private final CopyReceiver.Unpacker unpacker;
    private final int maxStateBytes;
    private final Owner owner;
    private @Nullable ServerId primary;
    private int lastCopy;
    private boolean misdialled;

    CopyTable(ServerId self, MessageQueue answers, CopyReceiver.Unpacker unpacker, int maxStateBytes, Owner owner) {
        this.self = self;
        this.answers = answers;
        this.unpacker = unpacker;
        this.maxStateBytes = maxStateBytes;
        this.owner = owner;
    }

    /** Whether the primary meant another server, such as the one that had this address before a restart. */
    boolean isMisdialled() {
        return misdialled;
    }

    boolean onData(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (primary == null) {
            require(header.templateId() == GreetingDecoder.TEMPLATE_ID, "no greeting");
            GreetingDecoder greeting = new GreetingDecoder().wrapAndApplyHeader(message, 0, header);
            if (greeting.standbyInstance() != self.instance()) {
                misdialled = true;
                return false;
            }
            primary = new ServerId(greeting.primaryAddress(), greeting.primaryInstance());
        } else if (header.templateId() == AttachDecoder.TEMPLATE_ID) {
            onAttach(primary, new AttachDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
        } else {
            pass(message, header, nowNs);
        }
        return true;
    }

    /** A snapshot can overtake its copy's Attach, and then waits for it. */
    boolean onSnapshot(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        boolean isAttached = MessageInbox.copyOf(message) <= lastCopy;
        if (isAttached) {
            pass(message, header, nowNs);
        }
        return isAttached;
    }

    private void onAttach(ServerId from, AttachDecoder attach, long nowNs) {
        require(attach.copy() > lastCopy, "a copy whose number is in use");
        lastCopy = attach.copy();
        CopyReceiver copy =
                new CopyReceiver(lastCopy, CopyHead.decode(attach), answers, unpacker, maxStateBytes, copies::remove);
        owner.onAttach(from, copy, nowNs);
        if (copy.isDropped()) {
            copy.drop();
        } else {
            copies.put(lastCopy, copy);
        }
    }

    private void pass(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        CopyReceiver copy = copies.get(MessageInbox.copyOf(message));
        if (copy != null) {
            copy.onMessage(message, header, nowNs);
        }
    }
}
