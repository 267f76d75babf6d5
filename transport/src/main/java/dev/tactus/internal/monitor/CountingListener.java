package dev.tactus.internal.monitor;

import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Counts saves, file errors and failures, and hands every call on to the host's listener. It is no proxy, which would
 * allocate at every tick.
 *
 * @param <S> the game's state
 */
public record CountingListener<S extends Simulation>(ServerEventCounts counts, ServerListener<S> next)
        implements ServerListener<S> {
    @Override
    public void onOpen(Room room) {
        next.onOpen(room);
    }

    @Override
    public void onLoad(Room room, long tick, Path file) {
        next.onLoad(room, tick, file);
    }

    @Override
    public void onTakeover(Room room, long tick) {
        next.onTakeover(room, tick);
    }

    @Override
    public void onInvite(String code) {
        next.onInvite(code);
    }

    @Override
    public void onSuperseded() {
        next.onSuperseded();
    }

    @Override
    public void onProtected(Room room) {
        next.onProtected(room);
    }

    @Override
    public void onSeatsFull(Room room) {
        next.onSeatsFull(room);
    }

    @Override
    public void onClose(Room room) {
        next.onClose(room);
    }

    @Override
    public void onTick(Room room, S state, Tick tick) {
        next.onTick(room, state, tick);
    }

    @Override
    public void onEffect(Room room, Object effect, long tick) {
        next.onEffect(room, effect, tick);
    }

    @Override
    public void onHash(Room room, long tick, long hash) {
        next.onHash(room, tick, hash);
    }

    @Override
    public void onTickRate(Room room, long tick, int tickRate) {
        next.onTickRate(room, tick, tickRate);
    }

    @Override
    public void onSlow(Room room, long behindNs) {
        next.onSlow(room, behindNs);
    }

    @Override
    public void onChat(Room room, Member member, String text) {
        next.onChat(room, member, text);
    }

    @Override
    public void onCommandDropped(Room room, byte[] command) {
        next.onCommandDropped(room, command);
    }

    @Override
    public void onDesync(Room room, Member member, long tick) {
        next.onDesync(room, member, tick);
    }

    @Override
    public void onEnd(Room room, byte[] result) {
        next.onEnd(room, result);
    }

    @Override
    public void onSave(Room room, long tick, Path file) {
        counts.onSave();
        next.onSave(room, tick, file);
    }

    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        counts.onFileError(String.valueOf(error.getMessage()));
        next.onFileError(room, error);
    }

    @Override
    public void onFailure(Room room, Throwable cause, Optional<Path> replay) {
        counts.onFailure();
        next.onFailure(room, cause, replay);
    }
}
