package dev.tactus.internal.client;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A client's network work: keeps a link to the server, one approach after another, until there is a reason to stop. */
final class ClientAgent implements Agent {
    private static final System.Logger LOG = System.getLogger(ClientAgent.class.getName());

    /** The least time between dials, should channels fail at once. */
    private static final long REDIAL_NS = 250_000_000;

    /** A false server can test one guess at the password with each proof that it gets, and then hang up for another. */
    private static final int UNCONFIRMED_PROOFS = 5;

    private final Context context;
    private final Bulletin bulletin;
    private Optional<String> pin;
    private @Nullable Approach approach;
    private @Nullable Welcome welcome;
    private long dialledNs = -REDIAL_NS;
    private long giveUpNs;
    private long dueNs;
    private int proofsSent;
    private boolean passwordConfirmed;
    private boolean started;
    private boolean leaving;
    private volatile Optional<String> serverKey = Optional.empty();
    private volatile boolean done;

    ClientAgent(Context context) {
        this.context = context;
        bulletin = context.bulletin();
        pin = context.get(Settings.SERVER_FINGERPRINT);
    }

    /** The server key to insist on: the configured one, or else the first that was met. */
    Optional<String> pin() {
        return pin;
    }

    /** The fingerprint that the server last showed, accepted or not. Any thread may ask. */
    Optional<String> serverKey() {
        return serverKey;
    }

    void onServerKey(String fingerprint) {
        serverKey = Optional.of(fingerprint);
    }

    void pin(String fingerprint) {
        pin = Optional.of(fingerprint);
    }

    /** Whether another proof of the password may go out. Once the server has confirmed one, its key is known. */
    boolean takePasswordAttempt() {
        return passwordConfirmed || proofsSent++ < UNCONFIRMED_PROOFS;
    }

    void onPasswordConfirmed() {
        passwordConfirmed = true;
    }

    void onWelcome(Welcome value) {
        if (bulletin.reconnecting) {
            context.count(Counter.RECONNECTS);
        }
        welcome = value;
        bulletin.laggards = List.of();
        bulletin.welcomed = true;
        bulletin.reconnecting = false;
        context.platform().wakeCaller();
    }

    void ready(Subscription subscription, @Nullable Outbound inputs, long firstInput) {
        Uplink uplink = uplink();
        if (uplink != null && !leaving) {
            uplink.ready(subscription, inputs, firstInput);
        }
    }

    void reportDesync(Subscription subscription, long tick) {
        Uplink uplink = uplink();
        if (uplink != null) {
            uplink.reportDesync(subscription, tick);
        }
    }

    void onMalformed(String what, long nowNs) {
        context.count(Counter.MALFORMED);
        leave(Reason.BAD_DATA, Statuses.badData(what), nowNs);
    }

    /** Stops for a reason of this side's, after the server has had the last inputs and the goodbye. */
    void leave(Reason reason, String message, long nowNs) {
        if (bulletin.end != null) {
            return;
        }
        end(reason, message);
        Uplink uplink = uplink();
        if (uplink != null) {
            uplink.sayGoodbye(reason);
            leaving = true;
            giveUpNs = nowNs + Protocol.GOODBYE_NS;
        }
    }

    /** Stops at the next {@link #work}. The first reason stands. */
    void end(Reason reason, String message) {
        leaving = false;
        if (bulletin.end == null) {
            // Before the game hears of the end, so that a client that it starts in answer gets the same seat.
            context.identity().release();
            bulletin.end = Statuses.closed(reason, message);
            context.platform().wakeCaller();
        }
    }

    @Override
    public void work(long platformNs) {
        long nowNs = platformNs - context.zeroNs();
        dueNs = nowNs + Protocol.REPEAT_NS;
        if (done) {
            return;
        }
        if (!started) {
            // Inline, that can be long after the call that made the client.
            started = true;
            giveUpNs = nowNs + context.get(Settings.TIMEOUT_CONNECT).toNanos();
        }
        context.mailbox().drain(nowNs);
        if (bulletin.end == null) {
            stayConnected(nowNs);
        }
        Uplink uplink = uplink();
        if (bulletin.end != null && (!leaving || uplink == null || uplink.isDelivered() || nowNs >= giveUpNs)) {
            if (uplink != null) {
                uplink.answer(nowNs);
            }
            stop();
        } else if (approach != null) {
            dueNs = Math.min(dueNs, approach.service(nowNs));
        }
    }

    @Override
    public long deadlineNs() {
        return dueNs + context.zeroNs();
    }

    @Override
    public long tickDeadlineNs() {
        return NEVER;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public void abort(Throwable cause) {
        LOG.log(Level.ERROR, "The client's network work has failed", cause);
        end(Reason.FAILED, "The network failed: " + cause);
        stop();
    }

    private void stayConnected(long nowNs) {
        if (approach != null && approach.isLost(nowNs)) {
            approach.close();
            approach = null;
            if (bulletin.welcomed && welcome != null) {
                // Counted from now and not from the last packet, so a client that was suspended still gets its try.
                giveUpNs = nowNs + welcome.terms().seatTimeoutNs();
                bulletin.reconnecting = true;
                bulletin.welcomed = false;
                context.platform().wakeCaller();
            }
        }
        if (!bulletin.welcomed && nowNs >= giveUpNs) {
            giveUp();
        } else if (approach == null && nowNs - dialledNs >= REDIAL_NS) {
            dialledNs = nowNs;
            approach = new Approach(context, this, nowNs);
        }
    }

    private void giveUp() {
        String server = context.platform().serverName();
        String problem = context.platform().dialProblem();
        if (bulletin.reconnecting) {
            end(Reason.TIMEOUT, "The connection to " + server + " is lost.");
        } else if (problem.isEmpty()) {
            end(Reason.UNREACHABLE, "No server answered at " + server + ".");
        } else {
            end(Reason.UNREACHABLE, "Cannot reach " + server + ": " + problem + ".");
        }
    }

    private void stop() {
        if (approach != null) {
            approach.close();
            approach = null;
        }
        done = true;
    }

    private @Nullable Uplink uplink() {
        return approach == null ? null : approach.uplink();
    }
}
