package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.TakeoverOrder;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.client.shared.Welcome;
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
 */
final class SplitProbe implements ServerContact.Observer {
    /**
     * A server that may have the match.
     *
     * @param heardNs when this client was last in the match that it would have
     */
    record Rival(String address, String serverKey, long heardNs) {}

    /** How long to look. */
    private static final long LOOK_NS = 300_000_000_000L;

    private final List<ServerContact> rivals = new ArrayList<>();
    private final Map<ServerContact, Long> heardNs = new HashMap<>();
    private final Set<ServerContact> settled = new HashSet<>();
    private final TakeoverOrder order;
    private final String serverKey;

    SplitProbe(
            Platform platform,
            ConnectionFactory connections,
            List<Rival> servers,
            TakeoverOrder order,
            String serverKey) {
        this.order = order;
        this.serverKey = serverKey;
        for (Rival server : servers) {
            try {
                ServerContact rival =
                        new ServerContact(platform.locate(server.address()), server.serverKey(), connections, this);
                rivals.add(rival);
                heardNs.put(rival, server.heardNs());
            } catch (IllegalArgumentException cannotBeDialled) {
                // No client can have gone there either.
            }
        }
    }

    /** Does what is due, and returns when to call again. */
    long work(long nowNs) {
        long dueNs = Long.MAX_VALUE;
        for (int i = rivals.size() - 1; i >= 0; i--) {
            ServerContact rival = rivals.get(i);
            if (settled.contains(rival) || order.superseded().isDone() || sinceNs(rival, nowNs) >= LOOK_NS) {
                rival.service(nowNs);
                rivals.remove(i).close();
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
        ServerConnection connection = Objects.requireNonNull(from.connection());
        if (welcome.terms().epoch() == order.from().timeline().epoch()) {
            ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
            int length = new SplitEncoder()
                    .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                    .port(order.port().port())
                    .serverKey(serverKey)
                    .limit();
            connection.send(new UnsafeBuffer(draft, 0, length));
        } else {
            withdraw(from, connection);
        }
        return false;
    }

    @Override
    public void onMessage(ServerContact from, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (header.templateId() == RedirectDecoder.TEMPLATE_ID) {
            settled.add(from);
        } else if (header.templateId() == RejoinDecoder.TEMPLATE_ID) {
            if (sinceNs(from, nowNs) < order.from().welcome().terms().seatTimeoutNs()) {
                order.superseded().complete(new Redirect(from.remote().name(), from.namedKey()));
            } else {
                // That server has given these players' places up, and they would lose all that they have played since.
                withdraw(from, Objects.requireNonNull(from.connection()));
            }
        }
    }

    @Override
    public void leave(ServerContact from, Reason reason, String message, long nowNs) {
        settled.add(from);
    }

    @Override
    public void end(ServerContact from, Reason reason, String message) {
        settled.add(from);
    }

    @Override
    public @Nullable Timeline resumableAt(ServerContact to) {
        return null;
    }

    private long sinceNs(ServerContact rival, long nowNs) {
        return nowNs - Objects.requireNonNull(heardNs.get(rival));
    }

    private void withdraw(ServerContact from, ServerConnection connection) {
        connection.sayGoodbye(Reason.GOODBYE);
        settled.add(from);
    }
}
