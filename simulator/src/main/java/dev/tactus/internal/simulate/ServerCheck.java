package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.internal.simulate.SteppedTick.SteppedEvent;
import dev.tactus.internal.simulate.SteppedTick.SteppedPlayer;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.agrona.DirectBuffer;

/** Checks each tick of the server's simulation, and records each input in its author's {@link InputAudit}. */
final class ServerCheck implements ServerListener<DigestWorld> {
    /** Which seat a player got, and when. */
    private record SeatGrant(int player, long tick) {}

    /** Stands in the name of each player beyond the first on a client. */
    static final String FURTHER_PLAYER = " + ";

    /** The author of the server's own commands. */
    private static final int HOST = 0;

    /** The newest match that the host has asked for. */
    int latestMatch;

    private final RunPlan plan;
    private final RunFindings findings;
    private final List<InputAudit> trackers = new ArrayList<>();
    private final int[] held;
    private final int[] inputs;
    private final int[] inputBytes;
    private final String[] present;
    private final BitSet connected = new BitSet();
    private final Map<String, SeatGrant> grants = new HashMap<>();
    private final Set<Long> reloadedTicks = new HashSet<>();
    private int match = -1;
    private int generation;
    private long tick;
    private long stateDigest;
    private long digest;
    private boolean watching = true;

    ServerCheck(RunPlan plan, RunFindings findings) {
        this.plan = plan;
        this.findings = findings;
        int seats = plan.server.get(Settings.MAX_SEATS);
        held = new int[seats];
        inputs = new int[seats];
        inputBytes = new int[seats];
        present = new String[seats];
        Arrays.fill(present, "");
        trackers.add(new InputAudit(HOST, "the host", findings));
    }

    /** Creates the tracker of a new client. */
    InputAudit newTracker(String seatName) {
        InputAudit tracker = new InputAudit(trackers.size(), seatName, findings);
        trackers.add(tracker);
        return tracker;
    }

    InputAudit host() {
        return trackers.get(HOST);
    }

    /** The match that the server's simulation has stepped last. */
    int match() {
        return match;
    }

    /** How often the server has been restarted. */
    int generation() {
        return generation;
    }

    /** How many ticks of its match the server's simulation has stepped. */
    long ticksPlayed() {
        return match < 0 ? 0 : tick - plan.origin.tick();
    }

    /**
     * Called when a restarted server resumes from {@code loadedTick}. It may have lost at most {@code mostLost} ticks.
     */
    void onRestart(long loadedTick, long mostLost) {
        if (loadedTick > tick || tick - loadedTick > mostLost) {
            findings.fail("the server was killed after tick " + tick + " and came back at " + loadedTick);
        }
        generation++;
        tick = loadedTick;
        Arrays.fill(present, "");
        grants.values().removeIf(grant -> grant.tick() > loadedTick);
    }

    /** Called when a cluster opens the room from a file, before it is known whether that history will count. */
    void onReload(long loadedTick) {
        generation++;
        reloadedTicks.add(loadedTick);
    }

    void stopWatching() {
        watching = false;
    }

    boolean isWatching() {
        return watching;
    }

    /** The digest of the state after the last tick that was checked. */
    long stateDigest() {
        return stateDigest;
    }

    long digest() {
        return digest;
    }

    /** The name of each seat's player, or the empty string if nobody is present there. */
    List<String> present() {
        return Arrays.asList(present);
    }

    /** Whether the game has a player as connected. */
    boolean isConnected(int player) {
        return connected.get(player);
    }

    /** The serial number of a player's held input. */
    int held(int player) {
        return held[player];
    }

    @Override
    public void onTick(Room room, DigestWorld state, Tick now) {
        if (watching) {
            findings.sawState("the server", state, now.number());
            check(SteppedTick.of(state, now));
        }
    }

    /** Checks the next tick of the history that counts. */
    void check(SteppedTick now) {
        if (now.match() != match) {
            match = now.match();
            findings.count(Fault.INEXACT_LOAD, now.isInexact() ? 1 : 0);
            tick = plan.origin.tick();
            grants.clear();
            Arrays.fill(present, "");
        }
        if (now.number() != ++tick) {
            findings.fail("the server stepped tick " + now.number() + " in place of " + tick);
        }
        stateDigest = now.digest();
        digest = DigestWorld.mix(digest, stateDigest);
        if (plan.has(Fault.LOBBY) && ticksPlayed() == 1) {
            findings.count(Fault.LOBBY, 1);
        }
        notePlayers(now);
        if (!now.events().isEmpty()) {
            checkEvents(now);
        }
    }

    @Override
    public void onHash(Room room, long number, long hash) {
        if (watching) {
            findings.sawHash("the server", stateDigest, number, hash);
        }
    }

    @Override
    public void onDesync(Room room, Member member, long number) {
        if (!findings.expectsDesync(member.name(), number)) {
            findings.fail(member.name() + " diverged: it reported a desync at tick " + number);
        }
    }

    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        if (watching) {
            findings.fail("the server could not write a file: " + error.getCause());
        }
    }

    private void notePlayers(SteppedTick now) {
        for (SteppedPlayer seat : now.players()) {
            if (connected.get(seat.player()) && !seat.isConnected()) {
                findings.count(Fault.DISCONNECTION, 1);
            }
            connected.set(seat.player(), seat.isConnected());
            held[seat.player()] = seat.held();
        }
    }

    private void checkEvents(SteppedTick now) {
        Arrays.fill(inputs, 0);
        Arrays.fill(inputBytes, 0);
        long timeNs = 0;
        for (SteppedEvent event : now.events()) {
            if (event.timeNs() < timeNs || event.timeNs() > now.timeNs()) {
                findings.fail("the events of tick " + tick + " are not in order of time");
            }
            timeNs = event.timeNs();
            switch (event.kind()) {
                case JOINED -> onJoined(event.player(), event.name());
                case LEFT -> onLeft(event);
                case HELD, COMMAND -> onInput(event, now.generation());
                default -> {}
            }
        }
    }

    private void onJoined(int player, String name) {
        present[player] = name;
        if (grants.computeIfAbsent(name, first -> new SeatGrant(player, tick)).player() != player) {
            findings.fail(name + " came back to another seat");
        }
    }

    private void onLeft(SteppedEvent event) {
        boolean byRestart = event.reason() == Reason.SERVER_CLOSED
                && (present[event.player()].isEmpty() || reloadedTicks.contains(tick - 1));
        boolean leftOut = event.reason() == Reason.REPLACED && present[event.player()].contains(FURTHER_PLAYER);
        if (event.reason() != Reason.GOODBYE
                && !plan.shortGrace
                && !byRestart
                && !leftOut
                && !isRejoinInTakeover(event)) {
            findings.fail(present[event.player()] + " left within the grace time: " + event.reason());
        }
        present[event.player()] = "";
    }

    /** A new server has a player leave and join again if a later client has their seat, and the earlier one's inputs are lost. */
    private boolean isRejoinInTakeover(SteppedEvent event) {
        return plan.kind.hasTakeovers()
                && event.reason() == Reason.REPLACED
                && trackers.stream()
                                .filter(tracker -> tracker.seatName.equals(present[event.player()]))
                                .count()
                        > 1;
    }

    private void onInput(SteppedEvent event, int inGeneration) {
        DirectBuffer payload = event.payload();
        boolean isHeld = event.kind() == Event.Kind.HELD;
        if ((isHeld && payload.capacity() == 0) || DigestWorld.isGenerationCommand(event.kind(), payload)) {
            return;
        }
        if (!TaggedPayload.isIntact(payload)
                || TaggedPayload.author(payload) < 0
                || TaggedPayload.author(payload) >= trackers.size()) {
            findings.fail("tick " + tick + " has an input that nobody sent");
            return;
        }
        int player = event.player();
        InputAudit tracker = trackers.get(TaggedPayload.author(payload));
        if (player == Event.SERVER
                ? TaggedPayload.author(payload) != HOST
                : !present[player].equals(tracker.seatName)) {
            findings.fail("an input of " + tracker.name + " was applied for player " + player);
        } else if (player != Event.SERVER) {
            checkBudget(player, payload.capacity());
        }
        tracker.applied(TaggedPayload.serial(payload), isHeld, inGeneration);
    }

    private void checkBudget(int player, int bytes) {
        inputs[player]++;
        inputBytes[player] += bytes;
        if (inputs[player] > plan.server.get(Settings.INPUT_MAX_PER_TICK)
                || (inputs[player] > 1 && inputBytes[player] > plan.server.get(Settings.INPUT_MAX_BYTES_PER_TICK))) {
            findings.fail("player " + player + " is over budget in tick " + tick);
        }
    }
}
