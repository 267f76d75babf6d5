package dev.tactus.internal.client.network;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.client.shared.LobbyNews;
import dev.tactus.internal.codec.ChatDecoder;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.LobbyDecoder;
import dev.tactus.internal.wire.ChatLine;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Client;
import dev.tactus.match.LobbyMember;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Puts together the lobby that one link tells of, change by change, and publishes it for the game. */
final class LobbyReceiver {
    private record Listed(int player, String name, DirectBuffer data, boolean isReady, boolean isConnected)
            implements LobbyMember {
        @Override
        public byte[] joinData() {
            return data.byteArray().clone();
        }
    }

    /** Without a sign, a spectator's index is above every player's. */
    private static final Comparator<LobbyMember> PLAYERS_FIRST =
            Comparator.comparing(LobbyMember::player, Integer::compareUnsigned);

    private final Map<Integer, LobbyMember> bySlot = new TreeMap<>();
    private final LobbyNews news;
    private int link;
    private long round;

    LobbyReceiver(LobbyNews news) {
        this.news = news;
    }

    void onLobby(LobbyDecoder in) {
        if (in.round() != round || in.open() != Flag.YES) {
            bySlot.clear();
        }
        link = link == 0 ? news.view().link() + 1 : link;
        round = in.round();
        for (LobbyDecoder.MembersDecoder member : in.members()) {
            read(member);
        }
        news.publish(new LobbyNews.View(
                link, round, bySlot.values().stream().sorted(PLAYERS_FIRST).toList()));
    }

    void onChat(ChatDecoder in) {
        require(in.player() >= Client.NO_PLAYER && in.player() < Protocol.MAX_SEATS, "a seat out of range");
        news.add(new ChatLine(in.number(), in.player(), checked(in.name()), Texts.receivedChat(in.text())));
    }

    private void read(LobbyDecoder.MembersDecoder in) {
        require(
                in.slot() < Protocol.MAX_SEATS && in.player() >= -1 && in.player() < Protocol.MAX_SEATS,
                "a seat out of range");
        int slot = in.slot();
        int player = in.player() < 0 ? Client.NO_PLAYER : in.player();
        boolean ready = in.ready() == Flag.YES;
        boolean connected = in.connected() == Flag.YES;
        String name = checked(in.name());
        require(in.joinDataLength() <= Limits.JOIN_DATA_BYTES, "join data that is too long");
        byte[] joinData = new byte[in.joinDataLength()];
        in.getJoinData(joinData, 0, joinData.length);
        if (name.isEmpty()) {
            bySlot.remove(slot);
        } else {
            bySlot.put(slot, new Listed(player, name, new UnsafeBuffer(joinData), ready, connected));
        }
    }

    private static String checked(String name) {
        require(name.length() <= Limits.NAME_BYTES && Texts.isPrintable(name), "a bad name");
        return name;
    }
}
