package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.TakeoverOrder;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.RedirectDecoder;
import dev.tactus.internal.codec.RejoinDecoder;
import dev.tactus.internal.codec.SplitEncoder;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.internal.wire.Successors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Looks for another server of the match, after this client has taken it over without a relay to ask. It logs in at the
 * earlier hosts and at other successors, and tells any that is there. That one then either sends its clients here, or
 * answers that this server is to send its own back.
 *
 * <p>It looks for 5 minutes, and for as long as no other client is with this server. The server tells its own clients of
 * the rivals, so that the next successor goes on looking.
 */
final class SplitProbe implements ServerContact.Observer {
    /**
     * A server that may have the match.
     *
     * @param heardNs when this client was last in the match that it would have
     */
    record Rival(String address, String serverKey, long heardNs) {}

    /** How long to look, unless this client is alone on its server. */
    private static final long LOOK_NS = 300_000_000_000L;

    private final List<ServerContact> rivals = new ArrayList<>();
    private final Map<ServerContact, Long> heardNs = new HashMap<>();
    private final Set<ServerContact> settled = new HashSet<>();
    private final TakeoverOrder order;

    SplitProbe(Platform platform, ConnectionFactory connections, List<Rival> servers, TakeoverOrder order) {
        this.order = order;
        for (Rival server : servers) {
            try {
                ServerContact rival =
                        new ServerContact(platform.locate(server.address()), server.serverKey(), connections, this);
                rivals.add(rival);
                heardNs.put(rival, server.heardNs());
            } catch (IllegalArgumentException cannotBeDialled) {
                // No client can have gone there either.
                order.probed().remove(server.serverKey());
            }
        }
    }

    /** Does what is due, and returns when to call again. */
    long work(long nowNs) {
        long dueNs = Long.MAX_VALUE;
        for (int i = rivals.size() - 1; i >= 0; i--) {
            ServerContact rival = rivals.get(i);
            if (settled.contains(rival)
                    || order.superseded().isDone()
                    || (sinceNs(rival, nowNs) >= LOOK_NS && !isAlone())) {
                rival.service(nowNs);
                rivals.remove(i).close();
                if (!order.superseded().isDone()) {
                    order.probed().remove(rival.namedKey());
                }
            } else {
                rival.hangUpIfLost(nowNs);
                rival.dial(nowNs);
                dueNs = Math.min(dueNs, rival.service(nowNs));
            }
        }
        return dueNs;
    }

    /** Stops looking for those who are this server's own successors. One that takes over will look for this server. */
    void excuse(Successors own) {
        rivals.stream().filter(rival -> own.rankOf(rival.namedKey()) >= 0).forEach(settled::add);
    }

    void close() {
        rivals.forEach(ServerContact::close);
        rivals.clear();
    }

    @Override
    public boolean onWelcome(ServerContact from, Welcome welcome, long nowNs) {
        ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
        int length = new SplitEncoder()
                .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                .port(order.port().port())
                .clients(Math.max(1, order.clients().get()))
                .epoch(order.from().timeline().epoch())
                .serverKey(order.serverKey())
                .limit();
        Objects.requireNonNull(from.connection()).send(new UnsafeBuffer(draft, 0, length));
        return false;
    }

    @Override
    public void onMessage(ServerContact from, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (header.templateId() == RedirectDecoder.TEMPLATE_ID) {
            settled.add(from);
        } else if (header.templateId() == RejoinDecoder.TEMPLATE_ID) {
            onRejoin(from, new RejoinDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
        }
    }

    @Override
    public void leave(ServerContact from, Reason reason, String message, long nowNs) {
        settled.add(from);
    }

    @Override
    public void end(ServerContact from, Reason reason, String message) {
        settled.add(from);
        if (isAlone() && (reason == Reason.KICKED || reason == Reason.BANNED || reason == Reason.REPLACED)) {
            // The match goes on without this player, who hears why at the next login there.
            giveWay(from);
        }
    }

    @Override
    public @Nullable Timeline resumableAt(ServerContact to) {
        return null;
    }

    private long sinceNs(ServerContact rival, long nowNs) {
        return nowNs - Objects.requireNonNull(heardNs.get(rival));
    }

    /**
     * After {@code timeout.seat} each half has seen the other leave, and would lose much by giving way. Only a client that
     * is alone still does, to a host that others have played on with: it was the one that was cut off.
     */
    private void onRejoin(ServerContact from, RejoinDecoder answer, long nowNs) {
        boolean isRecent = sinceNs(from, nowNs) < order.from().welcome().terms().seatTimeoutNs();
        if (answer.sameMatch() == Flag.YES && (isRecent || (isAlone() && answer.hasGuests() == Flag.YES))) {
            giveWay(from);
        } else {
            Objects.requireNonNull(from.connection()).sayGoodbye(Reason.GOODBYE);
            settled.add(from);
        }
    }

    private void giveWay(ServerContact to) {
        order.superseded().complete(new Redirect(to.remote().name(), to.namedKey()));
    }

    private boolean isAlone() {
        return order.clients().get() <= 1;
    }
}
