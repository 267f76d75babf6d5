package dev.tactus.internal.server.room;

import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.session.MemberList;
import dev.tactus.internal.server.simulation.SimulationRunner;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.internal.wire.Texts;
import dev.tactus.internal.wire.TickMath;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The host's side of a room. It reads what the room has published, and puts calls into its inbox. */
@ThreadSafe
public final class RoomHandle implements Room {
    private final String name;
    private final RoomInbox inbox;
    private final RoomStatus status;
    private final MemberList members;
    private final SimulationRunner<?> simulation;
    private final Optional<Path> saveFile;
    private final Consumer<DirectBuffer> trial;

    RoomHandle(
            String name,
            RoomInbox inbox,
            RoomStatus status,
            MemberList members,
            SimulationRunner<?> simulation,
            Optional<Path> saveFile,
            Consumer<DirectBuffer> trial) {
        this.trial = trial;
        this.name = name;
        this.inbox = inbox;
        this.status = status;
        this.members = members;
        this.simulation = simulation;
        this.saveFile = saveFile;
    }

    /** Throws unless a tick rate is allowed. */
    public static void checkRate(int ticksPerSecond) {
        if (ticksPerSecond < 1 || ticksPerSecond > Protocol.MAX_TICK_RATE) {
            throw new IllegalArgumentException(
                    "A tick rate must be from 1 to " + Protocol.MAX_TICK_RATE + ", not " + ticksPerSecond);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long tick() {
        return status.tick();
    }

    @Override
    public int tickRate() {
        return status.tickRate();
    }

    @Override
    public Phase phase() {
        return inbox.isShut() ? Phase.CLOSED : status.phase();
    }

    @Override
    public long behindNs() {
        long ticks = Math.max(0, status.tick() - simulation.steppedTick() - 1);
        return status.phase() == Phase.FAILED ? 0 : TickMath.spanNs(ticks, status.tickRate());
    }

    @Override
    public long busyNs() {
        return simulation.busyNs();
    }

    @Override
    public List<Member> members() {
        return members.present();
    }

    @Override
    public List<Member> absentPlayers() {
        return members.absent();
    }

    @Override
    public boolean setTickRate(int ticksPerSecond) {
        checkRate(ticksPerSecond);
        return inbox.offer(new HostCall.SetTickRate(ticksPerSecond));
    }

    @Override
    public boolean send(byte[] command) {
        return inbox.offer(new HostCall.Send(copy("A command", command, Limits.COMMAND_BYTES)));
    }

    @Override
    public boolean pause() {
        return inbox.offer(new HostCall.SetPaused(true));
    }

    @Override
    public boolean resume() {
        return inbox.offer(new HostCall.SetPaused(false));
    }

    @Override
    public boolean end(byte[] result) {
        return inbox.offer(new HostCall.End(copy("A result", result, Limits.RESULT_BYTES)));
    }

    @Override
    public boolean start(byte[] parameters) {
        return inbox.offer(new HostCall.Start(copy("Match parameters", parameters, Limits.PARAMETER_BYTES)));
    }

    @Override
    public void checkParameters(byte[] parameters) {
        DirectBuffer copy = copy("Match parameters", parameters, Limits.PARAMETER_BYTES);
        try {
            trial.accept(copy);
        } catch (Throwable e) {
            // The wrong bytes can cause any error, such as an array that is too large.
            throw new IllegalArgumentException("The game cannot make a match from these parameters: " + e, e);
        }
    }

    @Override
    public boolean begin() {
        return inbox.offer(new HostCall.Begin());
    }

    @Override
    public boolean chat(String text) {
        return inbox.offer(new HostCall.Chat(Texts.chat(text)));
    }

    @Override
    public boolean kick(int player, String message) {
        return kick(other -> player >= 0 && other.player() == player, message);
    }

    @Override
    public boolean kick(Member member, String message) {
        int player = member.player();
        String fingerprint = member.fingerprint();
        return kick(other -> other.player() == player && other.fingerprint().equals(fingerprint), message);
    }

    private boolean kick(Predicate<Member> whom, String message) {
        Refusal refusal = new Refusal(Reason.KICKED, message.isBlank() ? "The host has removed you." : message);
        return inbox.offer(new HostCall.Kick(whom, refusal));
    }

    @Override
    public boolean forget(int player) {
        return inbox.offer(new HostCall.Forget(player));
    }

    @Override
    public boolean save() {
        return saveFile.map(this::save).orElse(false);
    }

    @Override
    public boolean save(Path file) {
        return inbox.offer(new HostCall.Save(Objects.requireNonNull(file, "file")));
    }

    @Override
    public boolean close() {
        if (name.equals(MAIN) || inbox.isShut()) {
            return false;
        }
        inbox.shut();
        inbox.postClose();
        return true;
    }

    private static DirectBuffer copy(String what, byte[] bytes, int limit) {
        return new UnsafeBuffer(Sizes.copy(what, bytes, limit));
    }
}
