package dev.tactus.internal.client.game;

import dev.tactus.game.Limits;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.signal.SignalTable;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.match.Client;
import dev.tactus.match.LocalPlayer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The calls of one of a client's players. It checks them and passes them on. */
class PlayerControls implements LocalPlayer {
    private final UnsafeBuffer wrapper = new UnsafeBuffer(new byte[0]);
    private final int local;
    private final boolean spectator;
    private final ClientPlatform platform;
    private final ClientClock clock;
    private final SignalTable ownSignal;
    private final PlayerInputs inputs;
    private final MatchFollower<?> follower;
    private final LobbyFollower lobby;
    private final Poller<?> poller;

    PlayerControls(ClientParts<?> parts, int local) {
        this.local = local;
        spectator = parts.options().isSpectator();
        platform = parts.platform();
        clock = parts.shared().clock();
        ownSignal = parts.shared().ownSignal();
        inputs = parts.inputs();
        follower = parts.follower();
        lobby = parts.lobby();
        poller = parts.poller();
    }

    @Override
    public int player() {
        ConfirmedSimulation<?> confirmed = follower.confirmed();
        return confirmed == null ? Client.NO_PLAYER : confirmed.welcome().player(local);
    }

    @Override
    public long hold(byte[] held) {
        wrapper.wrap(held);
        return hold(wrapper, 0, held.length);
    }

    @Override
    public long hold(DirectBuffer buffer, int offset, int length) {
        checkInput("A held input", length, Limits.HELD_BYTES);
        return poller.status().isClosed()
                ? Client.NOT_QUEUED
                : submitted(inputs.hold(local, buffer, offset, length, serverNs()));
    }

    @Override
    public long send(byte[] command) {
        return sendAt(Sequencer.NEXT_TICK, command);
    }

    @Override
    public long send(DirectBuffer buffer, int offset, int length) {
        return sendAt(Sequencer.NEXT_TICK, buffer, offset, length);
    }

    @Override
    public long sendAt(long tick, byte[] command) {
        wrapper.wrap(command);
        return sendAt(tick, wrapper, 0, command.length);
    }

    @Override
    public long sendAt(long tick, DirectBuffer buffer, int offset, int length) {
        checkInput("A command", length, Limits.COMMAND_BYTES);
        ConfirmedSimulation<?> confirmed = follower.confirmed();
        if (poller.status().isClosed()
                || (confirmed != null && confirmed.state().isClosed())) {
            return Client.NOT_QUEUED;
        }
        return submitted(inputs.send(local, tick, buffer, offset, length, serverNs()));
    }

    @Override
    public void signal(byte[] value) {
        wrapper.wrap(value);
        signal(wrapper, 0, value.length);
    }

    @Override
    public void signal(DirectBuffer buffer, int offset, int length) {
        checkInput("A signal", length, Limits.SIGNAL_BYTES);
        if (!poller.status().isClosed() && ownSignal.put(local, buffer, offset, length)) {
            platform.wakeAgent();
        }
    }

    @Override
    public void setReady(boolean ready) {
        requirePlayer();
        lobby.setReady(local, ready);
    }

    @Override
    public boolean setJoinData(byte[] joinData) {
        requirePlayer();
        return lobby.setJoinData(local, joinData);
    }

    @Override
    public boolean chat(String text) {
        return lobby.chat(local, text, clock.nowNs());
    }

    private void checkInput(String what, int length, int limit) {
        requirePlayer();
        Sizes.check(what, length, limit);
    }

    private void requirePlayer() {
        if (spectator) {
            throw new IllegalStateException("A spectator has no inputs, no signal and no part in the match");
        }
    }

    private long submitted(long id) {
        if (id != Client.NOT_QUEUED) {
            platform.work();
            platform.wakeAgent();
        }
        return id;
    }

    private long serverNs() {
        return clock.nowNs() + clock.offsetNs();
    }
}
