package dev.tactus.internal.simulate;

import dev.tactus.game.Tick;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.function.Function;

/** Hears servers between which rooms can pass, and puts their ticks in each room's {@link TickTree}. */
class TakeoverListener implements ServerListener<DigestWorld> {
    private final IdentityHashMap<Room, SteppedTick> lastTicks = new IdentityHashMap<>();
    private final Function<String, RunFixture> fixtures;

    /** Takes the means to find a room's fixture by its name. */
    TakeoverListener(Function<String, RunFixture> fixtures) {
        this.fixtures = fixtures;
    }

    /** Checks the history of a room up to the last tick that its server has stepped, or has inherited while it waits. */
    final void checkHistory(Room room) {
        RunFixture fixture = fixtureOf(room);
        SteppedTick last = lastTicks.get(room);
        if (last == null && room.phase() == Room.Phase.WAITING) {
            last = fixture.ticks.lastBefore(fixture.serverCheck.latestMatch);
        }
        if (last != null) {
            fixture.ticks.check(last, fixture.serverCheck);
        }
    }

    @Override
    public void onTakeover(Room room, long tick) {
        RunFixture fixture = fixtureOf(room);
        fixture.findings.count(Fault.TAKEOVER, 1);
        fixture.takeoverTick = Math.max(fixture.takeoverTick, tick);
        restoreControls(room);
    }

    @Override
    public final void onTick(Room room, DigestWorld state, Tick tick) {
        if (fixtureOf(room).serverCheck.isWatching()) {
            lastTicks.put(room, fixtureOf(room).ticks.add("a server", state, tick));
        }
    }

    @Override
    public final void onHash(Room room, long tick, long hash) {
        SteppedTick last = lastTicks.get(room);
        if (last != null && last.number() == tick) {
            fixtureOf(room).sawHash("a server", last.digest(), tick, hash);
        }
    }

    @Override
    public final void onDesync(Room room, Member member, long tick) {
        fixtureOf(room).serverCheck.onDesync(room, member, tick);
    }

    @Override
    public final void onFileError(Room room, UncheckedIOException error) {
        fixtureOf(room).serverCheck.onFileError(room, error);
    }

    @Override
    public final void onFailure(Room room, Throwable cause, Optional<Path> replay) {
        fixtureOf(room).findings.fail("the match of room " + room.name() + " failed: " + cause);
    }

    final RunFixture fixtureOf(Room room) {
        return fixtures.apply(room.name());
    }

    /** What the host told the last server may have been lost with it: a command, a start, the end of a pause or a tick rate. */
    final void restoreControls(Room room) {
        RunFixture fixture = fixtureOf(room);
        fixture.serverCheck.host().excuseLosses();
        if (fixture.serverCheck.generation() > 0) {
            room.send(DigestWorld.generationCommand(fixture.serverCheck.generation()));
        }
        fixture.network.after(fixture.plan.millis(0, 2000), () -> {
            room.resume();
            if (!fixture.isBetweenMatches
                    && !fixture.ticks.hasMatch(fixture.serverCheck.latestMatch)
                    && fixture.serverCheck.latestMatch > 0) {
                byte[] parameters = fixture.nextMatch();
                fixture.host.rooms().forEach(current -> current.start(parameters));
            }
            if (fixture.plan.has(Fault.TICK_RATE) && fixture.network.elapsedNs() >= RunFixture.FAULT_PERIOD.toNanos()) {
                room.setTickRate(fixture.plan.tickRate);
            }
        });
    }
}
