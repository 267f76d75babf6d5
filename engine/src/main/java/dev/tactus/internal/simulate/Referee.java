package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;

/** Watches the server's copy of the game, and books every input that it sees to its author's account. */
final class Referee implements ServerListener<Ledger> {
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
    private int match = -1;
    private long tick;
    private long digest;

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
        if (state.match != match) {
            match = state.match;
            tick = plan.origin.tick();
            Arrays.fill(present, "");
        }
        if (now.number() != ++tick) {
            verdict.fail("the server stepped tick " + now.number() + " in place of " + tick);
        }
        verdict.sawState("the server", state, tick);
        digest = Ledger.mix(digest, state.digest);
        if (now.eventCount() > 0) {
            checkEvents(now);
        }
    }

    @Override
    public void onHash(Room room, long number, long hash) {
        verdict.sawHash("the server", match, number, hash);
    }

    @Override
    public void onDesync(Room room, Member member, long number) {
        verdict.fail(member.name() + " diverged: it reported a desync at tick " + number);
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
                case JOINED -> present[event.player()] = now.name(event.player());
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

    private void onLeft(Event event) {
        if (event.reason() != Reason.GOODBYE && !plan.shortGrace) {
            verdict.fail(present[event.player()] + " left within the grace time: " + event.reason());
        }
        present[event.player()] = "";
    }

    private void onInput(Event event) {
        DirectBuffer payload = event.payload();
        boolean isHeld = event.kind() == Event.Kind.HELD;
        if (isHeld && payload.capacity() == 0) {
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
        account.applied(Payload.serial(payload), isHeld);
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
