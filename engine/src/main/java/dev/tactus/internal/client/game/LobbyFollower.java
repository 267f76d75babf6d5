package dev.tactus.internal.client.game;

import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ConnectionPhase;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.LobbyNews;
import dev.tactus.internal.codec.ChoiceEncoder;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SayEncoder;
import dev.tactus.internal.wire.ChatLimit;
import dev.tactus.internal.wire.ChatLine;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Status;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The game's side of a lobby: shows it the members and the chat, and keeps the server told of what its players have set. */
final class LobbyFollower {
    /** The least time between two sendings of the choice. Changes in between replace each other. */
    private static final long CHOICE_GAP_NS = 100_000_000;

    private final ChatLimit chatLimit = new ChatLimit(Limits.CHAT_BURST);
    private final Game<?> game;
    private final ConnectionState connection;
    private final LobbyNews news;
    private final ClientInbox inbox;
    private final byte[][] joinData;
    private final BitSet ready = new BitSet();

    /** The local players whose choice the server lacks. */
    private final BitSet unsent = new BitSet();

    private LobbyNews.View view;
    private List<LobbyMember> shown = List.of();

    private long sendableNs;

    LobbyFollower(Game<?> game, ClientOptions options, ConnectionState connection, ClientInbox inbox) {
        this.game = game;
        this.connection = connection;
        this.inbox = inbox;
        news = connection.lobby();
        view = news.view();
        joinData = new byte[options.isSpectator() ? 0 : options.localNames().size()][];
        Arrays.setAll(joinData, options::joinData);
    }

    List<LobbyMember> members() {
        return shown;
    }

    void setReady(int local, boolean value) {
        if (ready.get(local) != value) {
            ready.set(local, value);
            unsent.set(local);
        }
    }

    boolean setJoinData(int local, byte[] value) {
        byte[] copy = Sizes.copy("Join data", value, Limits.JOIN_DATA_BYTES);
        if (!accepts(copy)) {
            return false;
        }
        if (!Arrays.equals(joinData[local], copy)) {
            joinData[local] = copy;
            unsent.set(local);
        }
        return true;
    }

    boolean chat(int local, String raw, long nowNs) {
        String text = Texts.chat(raw);
        if (text.isEmpty()
                || shown.isEmpty()
                || connection.phase() != ConnectionPhase.CONNECTED
                || !chatLimit.allows(nowNs)) {
            return false;
        }
        ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
        post(
                draft,
                new SayEncoder()
                        .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                        .local((short) local)
                        .text(text)
                        .limit());
        return true;
    }

    /** Takes the latest news. It comes first in a poll, so that being ready for the next match is not undone by the last. */
    void follow() {
        LobbyNews.View latest = news.view();
        boolean isNewRound = view.link() != 0 && latest.round() != view.round();
        if (isNewRound) {
            ready.clear();
        }
        if (isNewRound || latest.link() != view.link()) {
            unsent.set(0, joinData.length);
        }
        view = latest;
    }

    /** Tells the listener what has changed, and the server what the players have set. */
    void update(ClientListener<?> listener, Status.Phase phase, BooleanSupplier isOpen, long nowNs) {
        // The lobby's news and the bundles can overtake each other.
        boolean isPlaying = phase == Status.Phase.LIVE || phase == Status.Phase.PAUSED;
        List<LobbyMember> members = isPlaying ? List.of() : view.members();
        // Comparing two empty lists would allocate iterators in every poll of a match.
        if (!(members.isEmpty() && shown.isEmpty()) && !members.equals(shown) && isOpen.getAsBoolean()) {
            shown = members;
            listener.onLobby(members);
        }
        for (ChatLine line = news.pollLine(); line != null && isOpen.getAsBoolean(); line = news.pollLine()) {
            listener.onChat(line.player(), line.name(), line.text());
        }
        if (!unsent.isEmpty() && !shown.isEmpty() && nowNs >= sendableNs) {
            // Those who are not ready go first, so that the match does not begin in between.
            unsent.stream().filter(local -> !ready.get(local)).forEach(this::sendChoice);
            unsent.stream().filter(ready::get).forEach(this::sendChoice);
            unsent.clear();
            sendableNs = nowNs + CHOICE_GAP_NS;
        }
    }

    void close() {
        shown = List.of();
    }

    private void sendChoice(int local) {
        inbox.setJoinData(local, joinData[local]);
        ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
        post(
                draft,
                new ChoiceEncoder()
                        .wrapAndApplyHeader(draft, 0, new MessageHeaderEncoder())
                        .round(view.round())
                        .ready(ready.get(local) ? Flag.YES : Flag.NO)
                        .local((short) local)
                        .putJoinData(joinData[local], 0, joinData[local].length)
                        .limit());
    }

    private void post(DirectBuffer draft, int length) {
        inbox.postLobbyMessage(new UnsafeBuffer(draft, 0, length));
    }

    private boolean accepts(byte[] value) {
        try {
            return game.acceptsJoin(new UnsafeBuffer(value));
        } catch (RuntimeException e) {
            // The server refuses what the game cannot read.
            return false;
        }
    }
}
