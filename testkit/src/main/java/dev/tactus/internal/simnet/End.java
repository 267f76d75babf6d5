package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Receiver;
import java.net.InetAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a simulated channel. Like Aeron's, it opens through codes that share the fate of any datagram: the
 * client sends the even steps, and repeats the last one until it is answered. The server hears of the channel before
 * its way back is open.
 */
final class End implements Channel {
    private static final int SERVER_ACCEPTS = 2;
    private static final int CLIENT_OPENS = 3;
    private static final int SERVER_OPENS = 4;
    private static final int DONE = 5;
    private static final int CLOSING = 6;
    private static final long REPEAT_NS = 100_000_000;
    private static final long UNADMITTED_LIFE_NS = 10_000_000_000L;

    final Machine machine;
    private final Connection connection;
    private final boolean isClient;
    private final Alarm alarm = Alarm.of(this::onAlarm);
    private @Nullable Receiver receiver;
    private int step;
    private boolean open;
    private boolean closed;

    End(Machine machine, Connection connection, boolean isClient) {
        this.machine = machine;
        this.connection = connection;
        this.isClient = isClient;
    }

    void dial(Receiver value) {
        receiver = value;
        machine.channels++;
        onAlarm();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean send(DirectBuffer buffer, int offset, int length) {
        if (length < 1 || length > MAX_BYTES) {
            throw new IllegalArgumentException("A datagram has 1 to " + MAX_BYTES + " bytes, not " + length);
        }
        if (!open || machine.isBackPressured()) {
            return false;
        }
        connection.send(isClient, buffer, offset, length);
        return true;
    }

    @Override
    public InetAddress address() {
        return connection.address;
    }

    @Override
    public void admit() {
        machine.timeline.cancel(alarm);
    }

    @Override
    public void close() {
        if (receiver != null && machine.random.nextBoolean()) {
            connection.sendCode(isClient, CLOSING);
        }
        release();
    }

    void receive(Datagram datagram, long nowNs) {
        if (closed || (connection.isDead() && datagram.code != CLOSING)) {
            return;
        }
        Receiver target = receiver;
        if (datagram.code == Datagram.DATA) {
            if (target != null) {
                target.onDatagram(datagram.buffer, Datagram.OFFSET, datagram.length, nowNs);
            }
        } else if (datagram.code == CLOSING) {
            giveUp(nowNs);
        } else if (isClient) {
            advance(datagram.code);
        } else {
            answer(datagram.code, nowNs);
        }
    }

    private void giveUp(long nowNs) {
        Receiver target = receiver;
        release();
        if (target != null) {
            target.onClosed(nowNs);
        }
    }

    private void advance(int answer) {
        if (answer == step + 1) {
            step = answer + 1;
            open |= answer == CLIENT_OPENS;
            onAlarm();
        }
    }

    private void answer(int request, long nowNs) {
        if (request == SERVER_ACCEPTS && receiver == null) {
            machine.channels++;
            machine.timeline.set(alarm, machine.timeline.nowNs() + UNADMITTED_LIFE_NS);
            Receiver accepted = machine.accept(this, connection.lane, nowNs);
            if (closed) {
                machine.channels--;
                return;
            }
            receiver = accepted;
        }
        open |= request == SERVER_OPENS;
        connection.sendCode(false, request + 1);
    }

    private void onAlarm() {
        if (!isClient) {
            connection.deliver(true, CLOSING, Connection.NO_BYTES, 0);
        } else if (step < DONE && !machine.isStopped()) {
            if (!machine.isFrozen()) {
                connection.sendCode(true, step);
            }
            machine.timeline.set(alarm, machine.timeline.nowNs() + REPEAT_NS);
        }
    }

    private void release() {
        if (receiver != null) {
            machine.channels--;
        }
        receiver = null;
        closed = true;
        open = false;
        machine.timeline.cancel(alarm);
    }
}
