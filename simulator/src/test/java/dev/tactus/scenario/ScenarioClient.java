package dev.tactus.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Outcome;
import dev.tactus.match.Status;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;

/** A client of a {@link ServerFixture}, with its machine and all that it was told. */
final class ScenarioClient implements ClientListener<TextWorld> {
    final ClientNode node;
    final TextWorld.Rules rules;
    final PeerLog log;
    final List<Status.Phase> phases = new ArrayList<>();
    final Map<Long, Outcome> outcomes = new LinkedHashMap<>();
    final List<Long> reportedTwice = new ArrayList<>();
    final List<TextWorld> loaded = new ArrayList<>();
    final List<DesyncReport> reports = new ArrayList<>();
    final List<String> fileErrors = new ArrayList<>();

    /** The digest that was last shown for each tick. */
    final Map<Long, Long> shown = new HashMap<>();

    final Map<Long, Long> confirmed = new HashMap<>();
    final List<Long> advances = new ArrayList<>();
    final List<Long> corrections = new ArrayList<>();
    final Map<Long, Long> predictedTicks = new HashMap<>();
    final Map<Long, Long> predictedNs = new HashMap<>();
    final Map<Long, Long> settledTicks = new HashMap<>();

    /** The signal callbacks in order, such as "enter 1", "1: here" and "leave 1". */
    final List<String> signals = new ArrayList<>();

    /** The lines of chat in order, such as "0 Ann: hello". */
    final List<String> chat = new ArrayList<>();

    final List<List<LobbyMember>> lobbies = new ArrayList<>();

    final Client<TextWorld> client;

    ScenarioClient(
            ClientNode node, TextWorld.Rules rules, PeerLog log, Function<ScenarioClient, Client<TextWorld>> start) {
        this.node = node;
        this.rules = rules;
        this.log = log;
        client = start.apply(this);
    }

    /** The texts "prefix0", "prefix1" and so on. */
    static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }

    long send(String command) {
        return client.send(TextWorld.bytes(command));
    }

    long hold(String held) {
        return client.hold(TextWorld.bytes(held));
    }

    void signal(String value) {
        client.signal(TextWorld.bytes(value));
    }

    /** Flips one bit of the state, and returns the tick after which it did. */
    long corrupt() {
        client.confirmedState().digest ^= 1;
        return client.confirmedTick();
    }

    /** The members of its lobby, such as "0 Ann red ready". */
    List<String> lobby() {
        return client.lobby().stream()
                .map(member ->
                        (member.player() + " " + member.name() + " " + new String(member.joinData(), UTF_8)).strip()
                                + (member.isReady() ? " ready" : "")
                                + (member.isConnected() ? "" : " away"))
                .toList();
    }

    boolean isLive() {
        return client.status().isLive();
    }

    boolean isClosed() {
        return client.status().isClosed();
    }

    Status.Phase phase() {
        return client.status().phase();
    }

    void assertClosed(Reason reason, String... wordsOfMessage) {
        assertThat(client.status().reason()).as(client.status().toString()).isEqualTo(reason);
        for (String word : wordsOfMessage) {
            assertThat(client.status().message()).contains(word);
        }
    }

    @Override
    public void onStatus(Status status) {
        phases.add(status.phase());
    }

    @Override
    public void onLobby(List<LobbyMember> members) {
        lobbies.add(members);
    }

    @Override
    public void onChat(int player, String name, String text) {
        chat.add(player + " " + name + ": " + text);
    }

    @Override
    public void onLoad(TextWorld state) {
        loaded.add(state);
    }

    @Override
    public void onRepair(DesyncReport report) {
        reports.add(report);
    }

    @Override
    public void onFileError(UncheckedIOException error) {
        fileErrors.add(error.getMessage());
    }

    @Override
    public void onTick(TextWorld state, Tick tick) {
        log.onTick(state, tick);
        confirmed.put(tick.number(), state.digest);
    }

    @Override
    public void onAdvance(TextWorld state, long tick) {
        advances.add(tick);
        shown.put(tick, state.digest);
    }

    @Override
    public void onCorrection(TextWorld state, long tick) {
        corrections.add(tick);
        shown.put(tick, state.digest);
    }

    @Override
    public void onInputPredicted(long id, long tick) {
        predictedNs.put(id, log.nowNs());
        if (predictedTicks.put(id, tick) != null) {
            reportedTwice.add(id);
        }
    }

    @Override
    public void onEffect(Object effect, long tick) {
        log.effects.add(effect);
    }

    @Override
    public void onInput(long id, Outcome outcome) {
        settledTicks.put(id, client.confirmedTick());
        if (outcomes.put(id, outcome) != null) {
            reportedTwice.add(id);
        }
    }

    @Override
    public void onEnterView(int player) {
        signals.add("enter " + player);
    }

    @Override
    public void onSignal(int player, DirectBuffer value) {
        signals.add(player + ": " + TextWorld.text(value));
    }

    @Override
    public void onLeaveView(int player) {
        signals.add("leave " + player);
    }

    @Override
    public void onHash(long tick, long hash) {
        log.onHash(tick, hash);
    }

    @Override
    public void onDesync(long tick) {
        log.desyncs.add(tick);
    }

    @Override
    public void onEnd(byte[] result) {
        log.results.add(new String(result, UTF_8));
    }
}
