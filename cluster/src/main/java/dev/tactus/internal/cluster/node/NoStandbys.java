package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ServerId;
import org.jspecify.annotations.Nullable;

/** Copies no room. */
final class NoStandbys implements Standbys {
    @Override
    public void protect(String room, ServerId standby) {}

    @Override
    public void release(String room) {}

    @Override
    public void move(String room) {}

    @Override
    public @Nullable ServerId standbyOf(String room) {
        return null;
    }

    @Override
    public boolean isProtected(String room) {
        return false;
    }

    @Override
    public int copies() {
        return 0;
    }
}
