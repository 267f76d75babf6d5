package dev.tactus.internal.shutdown;

import dev.tactus.match.LocalPlayer;
import org.agrona.DirectBuffer;

/** A local player whose inputs take the client's {@link CallerLock}, so that the shutdown hook does not close it in the middle of one. */
class LockedPlayer implements LocalPlayer {
    private final LocalPlayer player;
    private final CallerLock callerLock;

    LockedPlayer(LocalPlayer player, CallerLock callerLock) {
        this.player = player;
        this.callerLock = callerLock;
    }

    @Override
    public int player() {
        return player.player();
    }

    @Override
    public long hold(byte[] held) {
        boolean outermost = callerLock.enter();
        try {
            return player.hold(held);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long hold(DirectBuffer buffer, int offset, int length) {
        boolean outermost = callerLock.enter();
        try {
            return player.hold(buffer, offset, length);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long send(byte[] command) {
        boolean outermost = callerLock.enter();
        try {
            return player.send(command);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long send(DirectBuffer buffer, int offset, int length) {
        boolean outermost = callerLock.enter();
        try {
            return player.send(buffer, offset, length);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long sendAt(long tick, byte[] command) {
        boolean outermost = callerLock.enter();
        try {
            return player.sendAt(tick, command);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long sendAt(long tick, DirectBuffer buffer, int offset, int length) {
        boolean outermost = callerLock.enter();
        try {
            return player.sendAt(tick, buffer, offset, length);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public void signal(byte[] value) {
        player.signal(value);
    }

    @Override
    public void signal(DirectBuffer buffer, int offset, int length) {
        player.signal(buffer, offset, length);
    }

    @Override
    public void setReady(boolean ready) {
        player.setReady(ready);
    }

    @Override
    public boolean setJoinData(byte[] joinData) {
        return player.setJoinData(joinData);
    }

    @Override
    public boolean chat(String text) {
        return player.chat(text);
    }
}
