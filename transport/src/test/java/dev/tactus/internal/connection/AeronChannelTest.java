package dev.tactus.internal.connection;

import static dev.tactus.rig.ScriptedAgent.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Idle;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Counter;
import dev.tactus.rig.Await;
import dev.tactus.rig.LossyProxy;
import dev.tactus.rig.ScriptedAgent;
import dev.tactus.rig.TestResources;
import dev.tactus.rig.TextChannel;
import io.aeron.protocol.StatusMessageFlyweight;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AeronChannelTest {
    private static final String FULL = " ".repeat(Channel.MAX_BYTES);

    @RegisterExtension
    final TestResources resources = new TestResources();

    @ParameterizedTest
    @CsvSource({"BACKGROUND,SLEEP,MAIN", "BACKGROUND,SPIN,MAIN", "INLINE,SLEEP,BULK", "INLINE,SPIN,MAIN"})
    void carriesEverySizeBothWaysAroundTheLogs(Threading threading, Idle idle, Lane lane) {
        Settings settings = LOOPBACK.with(Settings.THREADING, threading).with(Settings.IDLE, idle);
        ScriptedAgent server = resources.own(ScriptedAgent.server(settings, true));
        ScriptedAgent client = resources.own(ScriptedAgent.client(server.address(), settings));
        TextChannel near = client.connect(server, lane);
        TextChannel far = server.accepted.get(0);

        stream(client, near, far, 4 * StreamLayout.TERM_BYTES);
        stream(server, far, near, 2 * SocketRole.CLIENT.windowBytes());

        assertThat(far.lane).isEqualTo(lane);
        assertThat(far.channel.address().isLoopbackAddress()).isTrue();
        assertThat(client.count(Counter.GATE_DROPS)).isZero();
    }

    @Test
    void eachMessageIsADatagramOfItsOwn() throws IOException {
        ProxiedChannel link = link(Lane.MAIN);

        link.client.call(() -> link.near.sendHere("first") && link.near.sendHere("second") && link.near.sendHere(FULL));
        link.far.awaitText(FULL);

        List<String> wire = link.proxy.capture().stream()
                .map(packet -> new String(packet.bytes(), StandardCharsets.ISO_8859_1))
                .toList();
        assertThat(wire)
                .filteredOn(text -> text.contains("first"))
                .singleElement()
                .asString()
                .doesNotContain("second");
        assertThat(wire.stream().mapToInt(String::length).max()).hasValue(1152);
    }

    @Test
    void theLastDatagramOfAClosedChannelArrivesAndThePeerIsTold() throws IOException {
        ProxiedChannel link = link(Lane.MAIN);

        boolean sentAfterClose = link.client.call(() -> {
            link.near.sendHere("goodbye");
            link.near.channel.close();
            return link.near.sendHere("too late");
        });

        Await.until("the server hears of the close", link.far::wasClosedByTransport);
        assertThat(link.far.received).containsExactly("goodbye");
        assertThat(sentAfterClose).isFalse();
        assertThat(link.near.wasClosedByTransport()).isFalse();
    }

    @Test
    void aMessageNeitherWaitsForAnEarlierOneNorIsLostByBeingOvertaken() throws IOException {
        ProxiedChannel link = link(Lane.MAIN);
        List<byte[]> held = new ArrayList<>();
        link.proxy.rule(packet -> {
            String text = new String(packet.bytes(), StandardCharsets.ISO_8859_1);
            if (text.contains("slow")) {
                held.add(packet.bytes());
                return List.of();
            }
            return text.contains("last") ? List.of(held.get(0), packet.bytes()) : List.of(packet.bytes());
        });

        link.far.send("slow");
        link.far.send("fast");
        link.near.awaitText("fast");
        link.far.send("last");
        link.near.awaitText("last");

        assertThat(link.near.received).containsExactly("fast", "slow", "last");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterAnOutageThatSwallowedAWholeWindowOnlyFreshMessagesArrive(boolean isUp) throws IOException {
        ProxiedChannel link = link(Lane.MAIN);
        TextChannel from = isUp ? link.near : link.far;
        TextChannel to = isUp ? link.far : link.near;
        link.proxy.cut(true);

        fillUnseen(isUp ? link.client : link.server, from, link.proxy);
        link.proxy.cut(false);
        Await.until("the channel takes a message again", () -> from.send("fresh" + FULL.substring(5)));

        to.awaitText("fresh" + FULL.substring(5));
        assertThat(to.received).hasSize(1);
    }

    @Test
    void aClientThatMovesWhileItsWindowIsFullGoesOn() throws IOException {
        ProxiedChannel link = link(Lane.MAIN);
        link.proxy.cut(true);
        fillUnseen(link.client, link.near, link.proxy);

        link.proxy.rebind();
        link.proxy.cut(false);

        Await.until("the channel takes a message again", () -> link.near.send(FULL));
        link.far.awaitText(FULL);
    }

    @Test
    void aChannelOpensThoughTheClientMovesBeforeTheServersConfirmationArrives() throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        LossyProxy proxy = resources.own(new LossyProxy(server.port()));
        proxy.rule(packet ->
                packet.bytes().length == StatusMessageFlyweight.HEADER_LENGTH ? List.of() : List.of(packet.bytes()));
        TextChannel near =
                resources.own(ScriptedAgent.client(proxy.address(), LOOPBACK)).dial(Lane.BULK);
        Await.until("the server has opened its end", () -> !server.accepted.isEmpty());

        proxy.rebind();
        proxy.cut(false);

        Await.until("the channel takes a message", () -> near.send("hello"));
        Await.until("it arrives", () -> server.accepted.stream().anyMatch(far -> far.received.contains("hello")));
    }

    @Test
    void theWindowDownstreamHolds2MiB() throws IOException {
        ProxiedChannel link = link(Lane.BULK);
        link.proxy.cut(true);

        // Each of the 32 terms has room for 56 full frames.
        assertThat(fill(link.server, link.far)).isEqualTo(32 * 56);
    }

    @Test
    void aDatagramHasNoPaddingAndNoUnusedField() throws IOException {
        ProxiedChannel link = link(Lane.MAIN);

        link.near.send("eleven long");
        link.far.awaitText("eleven long");

        assertThat(link.proxy.capture())
                .map(packet -> new String(packet.bytes(), StandardCharsets.ISO_8859_1))
                .filteredOn(text -> text.endsWith("eleven long"))
                .singleElement()
                .asString()
                .hasSize(24 + 11);
    }

    @ParameterizedTest
    @EnumSource(Lane.class)
    void opensThoughTheFirstCopyOfEveryFrameIsLostAndTheRestAreDoubled(Lane lane) throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        LossyProxy proxy = resources.own(new LossyProxy(server.port()));
        Set<String> seen = new HashSet<>();
        proxy.rule(packet -> seen.add(new String(packet.bytes(), StandardCharsets.ISO_8859_1))
                ? List.of()
                : List.of(packet.bytes(), packet.bytes()));
        TextChannel near =
                resources.own(ScriptedAgent.client(proxy.address(), LOOPBACK)).connect(server, lane);
        proxy.cut(false);

        near.send("hello");

        server.accepted.get(0).awaitText("hello");
        assertThat(server.accepted).hasSize(1);
    }

    @Test
    void aCrowdFromOneAddressGetsInAndSharesOneDriver() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK.with(Settings.MAX_PLAYERS, 256), true));
        List<TextChannel> textChannels = IntStream.range(0, 256)
                .mapToObj(i -> resources
                        .own(ScriptedAgent.client(server.address(), LOOPBACK))
                        .dial(Lane.MAIN))
                .toList();

        Await.until("all are accepted", () -> server.accepted.size() == textChannels.size());
        textChannels.forEach(textChannel -> Await.until("the client's end is open", textChannel::isOpen));

        // A channel repeats nothing, and on a busy machine a burst can overflow the socket that the clients share.
        Await.until("each has had a tick", () -> {
            server.accepted.forEach(textChannel -> textChannel.send("tick"));
            return textChannels.stream().allMatch(textChannel -> textChannel.received.contains("tick"));
        });
        assertThat(resources.drivers()).hasSize(2);
    }

    /** Sends messages of growing length, in batches that any socket buffer holds, and expects each once and in order. */
    private static void stream(ScriptedAgent agent, TextChannel from, TextChannel to, int bytes) {
        int next = 0;
        for (int sent = 0; sent < bytes; ) {
            List<String> batch = new ArrayList<>();
            int first = next;
            agent.call(() -> {
                for (int i = first; i < first + 64 && from.sendHere(message(i)); i++) {
                    batch.add(message(i));
                }
                return true;
            });
            Await.until("a batch arrives", () -> to.received.size() >= batch.size());
            assertThat(List.copyOf(to.received)).isEqualTo(batch);
            to.received.clear();
            next += batch.size();
            sent += batch.stream().mapToInt(String::length).sum();
        }
    }

    private static String message(int index) {
        return String.valueOf((char) ('a' + index % 26))
                .repeat(Channel.MIN_BYTES + index * 37 % (Channel.MAX_BYTES - Channel.MIN_BYTES + 1));
    }

    private static int fill(ScriptedAgent agent, TextChannel textChannel) {
        return agent.call(() -> {
            int sent = 0;
            while (textChannel.sendHere(FULL)) {
                sent++;
            }
            return sent;
        });
    }

    /** Fills the window of a channel whose proxy is cut, in batches that any socket buffer holds. */
    private static void fillUnseen(ScriptedAgent agent, TextChannel textChannel, LossyProxy proxy) {
        for (long lost = 0, more = 1; more > 0; ) {
            more = agent.call(() -> IntStream.range(0, 64)
                    .takeWhile(i -> textChannel.sendHere(FULL))
                    .count());
            lost += more;
            long expected = lost;
            Await.until("the proxy has dropped them", () -> fullDatagrams(proxy) == expected);
        }
    }

    private static long fullDatagrams(LossyProxy proxy) {
        return proxy.capture().stream()
                .filter(packet ->
                        packet.bytes().length == StreamLayout.MAX_DATAGRAM_BYTES && packet.bytes()[100] == ' ')
                .count();
    }

    private ProxiedChannel link(Lane lane) throws IOException {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        LossyProxy proxy = resources.own(new LossyProxy(server.port()));
        ScriptedAgent client = resources.own(ScriptedAgent.client(proxy.address(), LOOPBACK));
        TextChannel near = client.connect(server, lane);
        return new ProxiedChannel(server, proxy, client, near, server.accepted.get(0));
    }

    private record ProxiedChannel(
            ScriptedAgent server, LossyProxy proxy, ScriptedAgent client, TextChannel near, TextChannel far) {}
}
