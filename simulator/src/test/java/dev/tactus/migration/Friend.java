package dev.tactus.migration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.Outcome;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** A client of a {@link FriendsMatch}, with its machine and what it was told. */
final class Friend implements ClientListener<Ledger> {
    final ClientNode node;
    final Client<Ledger> client;
    final List<Long> hostChanges = new ArrayList<>();
    final List<Long> desyncs = new ArrayList<>();
    final Map<Long, List<Outcome>> outcomes = new HashMap<>();

    /** The commands of each of its players, by id. */
    final List<Map<Long, String>> sent = new ArrayList<>();

    final List<String> chat = new ArrayList<>();
    int loads;
    int ownServerTicks;
    long longestGapNs;

    private final LongSupplier clock;
    private long lastTickNs = -1;

    Friend(ClientNode node, ClientOptions options, LongSupplier clock) {
        this.node = node;
        this.clock = clock;
        client = node.join(Ledger.GAME, options, this);
        client.localPlayers().forEach(player -> sent.add(new LinkedHashMap<>()));
    }

    /** Has each of its players change their held input and send a command. */
    void act() {
        for (int local = 0; local < sent.size(); local++) {
            LocalPlayer player = client.localPlayers().get(local);
            String text = "c" + sent.get(local).size();
            player.hold(text.getBytes(UTF_8));
            long id = player.send(text.getBytes(UTF_8));
            if (id != Client.NOT_QUEUED) {
                sent.get(local).put(id, text);
            }
        }
    }

    Status.Phase phase() {
        return client.status().phase();
    }

    boolean hosts() {
        return client.server().isPresent();
    }

    @Override
    public void onTick(Ledger state, Tick tick) {
        long nowNs = clock.getAsLong();
        longestGapNs = lastTickNs < 0 ? 0 : Math.max(longestGapNs, nowNs - lastTickNs);
        lastTickNs = nowNs;
    }

    @Override
    public void onLoad(Ledger state) {
        loads++;
    }

    @Override
    public void onInput(long id, Outcome outcome) {
        outcomes.computeIfAbsent(id, first -> new ArrayList<>()).add(outcome);
    }

    @Override
    public void onChat(int player, String name, String text) {
        chat.add(text);
    }

    @Override
    public void onDesync(long tick) {
        desyncs.add(tick);
    }

    @Override
    public void onHostChange(long tick) {
        hostChanges.add(tick);
    }

    @Override
    public ServerListener<Ledger> serverListener() {
        return new ServerListener<>() {
            @Override
            public void onTick(Room room, Ledger state, Tick tick) {
                ownServerTicks++;
            }
        };
    }
}
