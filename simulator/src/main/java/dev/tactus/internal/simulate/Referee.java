package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;

/** Watches the server's copy of the game, and books every input that it sees to its author's account. */
final class Referee implements ServerListener<Ledger> {
    /** Which seat a player got, and when. */
    private record Claim(int player, long tick) {}

    /** The author of the server's own commands. */
    private static final int HOST = 0;

    /** The newest match that the host has asked for. */
    int latestMatch;

    private final Plan plan;
    private final Verdict verdict;
    private final List<Account> accounts = new ArrayList<>();
    private final int[] held;
    private final int[] inputs;
    private final int[] inputBytes;
    private final String[] present;
    private final Map<String, Claim> claims = new HashMap<>();
    private int match = -1;
    private int era;
    private long tick;
    private long moment;
    private long digest;
    private boolean watching = true;

    Referee(Plan plan, Verdict verdict) {
        this.plan = plan;
        this.verdict = verdict;
        int seats = plan.server.get(Settings.MAX_SEATS);
        held = new int[seats];
        inputs = new int[seats];
        inputBytes = new int[seats];
        present = new String[seats];
        Arrays.fill(present, "");
        accounts.add(new Account(HOST, "the host", verdict));
    }

    /** Opens an account for a new client. */
    Account enrol(String seatName) {
        Account account = new Account(accounts.size(), seatName, verdict);
        accounts.add(account);
        return account;
    }

    Account host() {
        return accounts.get(HOST);
    }

    /** The match that the server's copy has stepped last. */
    int match() {
        return match;
    }

    /** How often the server has been restarted. */
    int era() {
        return era;
    }

    /** How many ticks of its match the server's copy has stepped. */
    long ticksPlayed() {
        return match < 0 ? 0 : tick - plan.origin.tick();
    }

    /** The server goes on after an earlier tick, and may have lost so many. */
    void onRestart(long loadedTick, long mostLost) {
        if (loadedTick > tick || tick - loadedTick > mostLost) {
            verdict.fail("the server was killed after tick " + tick + " and came back at " + loadedTick);
        }
        era++;
        tick = loadedTick;
        Arrays.fill(present, "");
        claims.values().removeIf(claim -> claim.tick() > loadedTick);
    }

    void stopWatching() {
        watching = false;
    }

    long digest() {
        return digest;
    }

    /** The name of each seat's player, or the empty string if nobody is present there. */
    List<String> present() {
        return Arrays.asList(present);
    }

    /** The serial of what a player holds. */
    int held(int player) {
        return held[player];
    }

    @Override
    public void onTick(Room room, Ledger state, Tick now) {
        if (!watching) {
            return;
        }
        if (state.match != match) {
            match = state.match;
            tick = plan.origin.tick();
            claims.clear();
            Arrays.fill(present, "");
        }
        if (now.number() != ++tick) {
            verdict.fail("the server stepped tick " + now.number() + " in place of " + tick);
        }
        moment = state.moment(tick);
        verdict.sawState("the server", state, tick);
        digest = Ledger.mix(digest, state.digest);
        if (now.eventCount() > 0) {
            checkEvents(now);
        }
    }

    @Override
    public void onHash(Room room, long number, long hash) {
        if (watching) {
            verdict.sawHash("the server", moment, number, hash);
        }
    }

    @Override
    public void onDesync(Room room, Member member, long number) {
        if (!verdict.expectsDesync(member.name(), number)) {
            verdict.fail(member.name() + " diverged: it reported a desync at tick " + number);
        }
    }

    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        verdict.fail("the server could not write a file: " + error.getCause());
    }

    private void checkEvents(Tick now) {
        Arrays.fill(inputs, 0);
        Arrays.fill(inputBytes, 0);
        long timeNs = 0;
        for (Event event : now.events()) {
            if (event.timeNs() < timeNs || event.timeNs() > now.timeNs()) {
                verdict.fail("the events of tick " + tick + " are not in order of time");
            }
            timeNs = event.timeNs();
            switch (event.kind()) {
                case JOINED -> onJoined(event.player(), now.name(event.player()));
                case LEFT -> onLeft(event);
                case HELD, COMMAND -> onInput(event);
                default -> {}
            }
        }
        for (int i = 0; i < now.playerCount(); i++) {
            DirectBuffer payload = now.held(now.player(i));
            held[now.player(i)] = payload.capacity() == 0 ? Account.NONE : Payload.serial(payload);
        }
    }

    private void onJoined(int player, String name) {
        present[player] = name;
        if (claims.computeIfAbsent(name, first -> new Claim(player, tick)).player() != player) {
            verdict.fail(name + " came back to another seat");
        }
    }

    private void onLeft(Event event) {
        boolean byRestart = event.reason() == Reason.SERVER_CLOSED && present[event.player()].isEmpty();
        if (event.reason() != Reason.GOODBYE && !plan.shortGrace && !byRestart) {
            verdict.fail(present[event.player()] + " left within the grace time: " + event.reason());
        }
        present[event.player()] = "";
    }

    private void onInput(Event event) {
        DirectBuffer payload = event.payload();
        boolean isHeld = event.kind() == Event.Kind.HELD;
        if ((isHeld && payload.capacity() == 0) || Ledger.isEraCommand(event)) {
            return;
        }
        if (!Payload.isIntact(payload) || Payload.author(payload) < 0 || Payload.author(payload) >= accounts.size()) {
            verdict.fail("tick " + tick + " has an input that nobody sent");
            return;
        }
        int player = event.player();
        Account account = accounts.get(Payload.author(payload));
        if (player == Event.SERVER ? Payload.author(payload) != HOST : !present[player].equals(account.seatName)) {
            verdict.fail("an input of " + account.name + " was applied for player " + player);
        } else if (player != Event.SERVER) {
            checkBudget(player, payload.capacity());
        }
        account.applied(Payload.serial(payload), isHeld, era);
    }

    private void checkBudget(int player, int bytes) {
        inputs[player]++;
        inputBytes[player] += bytes;
        if (inputs[player] > plan.server.get(Settings.INPUT_MAX_PER_TICK)
                || (inputs[player] > 1 && inputBytes[player] > plan.server.get(Settings.INPUT_MAX_BYTES_PER_TICK))) {
            verdict.fail("player " + player + " is over budget in tick " + tick);
        }
    }
}
