package dev.tactus.internal.server.session;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Limits;
import dev.tactus.internal.codec.ChoiceDecoder;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.SayDecoder;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.MatchState;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Member;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Where a room's members meet before a match and after it. It takes what they set and say, and begins the match for all
 * of them at once. It is no part of the simulation, and does nothing unless {@code lobby.enabled} is set.
 */
public final class Lobby {
    /** Hears what the room has to act on. */
    public interface Observer {
        /** The match has ended, and all are ready for another. It is called until the next match is there. */
        void onRematchWanted();

        void onChat(Member member, String text);
    }

    private static final long NEVER = Long.MAX_VALUE;

    private final Map<Session, LobbySender> senders = new LinkedHashMap<>();

    /** Those whose client may lack something. A running match spends nothing on the others. */
    private final Set<LobbySender> behind = new LinkedHashSet<>();

    private final Map<Session, PendingChoices> choices = new LinkedHashMap<>();
    private final LobbyBoard board;
    private final InputFilter filter;
    private final Observer observer;
    private final boolean enabled;
    private final boolean autoStart;
    private final int minPlayers;
    private boolean beginRequested;
    private long requests;

    /** When the match begins even if some are still loading it, or have a choice pending. */
    private long beginByNs = NEVER;

    Lobby(Settings settings, InputFilter filter, Observer observer, long origin) {
        this.filter = filter;
        this.observer = observer;
        board = new LobbyBoard(origin);
        enabled = settings.get(Settings.LOBBY_ENABLED);
        autoStart = settings.get(Settings.LOBBY_AUTO_START);
        minPlayers = Math.max(1, settings.get(Settings.MIN_PLAYERS));
    }

    /** Has a waiting match begin, whoever is there or ready. */
    public void requestBegin(MatchCore match) {
        if (enabled) {
            beginRequested = true;
            requests++;
        } else {
            match.begin();
        }
    }

    /** Forgets that the match was about to begin. */
    public void cancelBegin() {
        beginRequested = false;
        beginByNs = NEVER;
    }

    /** Says a cleaned line of the host's. */
    public void announce(String text) {
        if (board.isOpen() && !text.isEmpty()) {
            board.say(Event.SERVER, "", text);
        }
    }

    /** A number that rises with each change that a successor must know of. */
    long changes() {
        return board.version() + requests;
    }

    boolean isBeginRequested() {
        return beginRequested;
    }

    long round() {
        return board.round();
    }

    /** Goes on with an earlier server's lobby, whose members have yet to connect. */
    void succeed(Membership.Terms earlier, List<Session> sessions, MatchCore match, long firstLine) {
        board.succeed(earlier.lobbyRound(), firstLine);
        sessions.forEach(this::list);
        if (earlier.beginRequested()) {
            requestBegin(match);
        }
    }

    private void list(Session session) {
        if (enabled) {
            behind.add(senders.computeIfAbsent(session, first -> new LobbySender(board, session)));
            session.seats().forEach(board::show);
        }
    }

    /** A session has begun, or has a new connection. */
    void onAdmitted(Session session, Applicant applicant, ChangeCheck check) {
        if (enabled) {
            choices.computeIfAbsent(
                    session,
                    first -> new PendingChoices(
                            session.seats(),
                            applicant,
                            filter,
                            check,
                            (local, ready, joinData) -> choose(session, local, ready, joinData)));
        }
        list(session);
    }

    void onEnded(Session session) {
        behind.remove(senders.remove(session));
        Optional.ofNullable(choices.remove(session)).ifPresent(PendingChoices::clear);
        session.seats().forEach(board::remove);
    }

    /** Takes a player's choice, unless it was meant for an earlier lobby. */
    void onChoice(Session session, ChoiceDecoder choice, long nowNs) {
        int local = choice.local();
        require(local < session.players().length, "a choice of a player who was not admitted");
        require(choice.joinDataLength() <= Limits.JOIN_DATA_BYTES, "join data that is too long");
        byte[] bytes = new byte[choice.joinDataLength()];
        choice.getJoinData(bytes, 0, bytes.length);
        PendingChoices pending = choices.get(session);
        if (pending != null && board.isOpen() && choice.round() == board.round()) {
            pending.add(local, choice.ready() == Flag.YES, new UnsafeBuffer(bytes), nowNs);
        }
    }

    void onSay(Session session, SayDecoder say, long nowNs) {
        int local = say.local();
        require(local < session.seats().size(), "a line of a player who was not admitted");
        String text = Texts.receivedChat(say.text());
        if (board.isOpen() && !text.isEmpty() && session.allowsChat(nowNs)) {
            Member member = session.statuses().get(local).view();
            board.say(member.player(), member.name(), text);
            observer.onChat(member, text);
        }
    }

    /** Follows the match, begins it when that is due, and tells the members what has changed. */
    void update(MatchCore match, long nowNs) {
        if (enabled && (match.isUnplayed() || match.state().isOver())) {
            board.open();
            behind.addAll(senders.values());
            choices.values().forEach(pending -> pending.applyIfDue(nowNs));
            for (Session session : senders.keySet()) {
                session.seats().forEach(seat -> board.setConnected(seat, session.isLinkUp(nowNs)));
            }
            beginIfDue(match, nowNs);
        }
        if (!behind.isEmpty()) {
            behind.removeIf(LobbySender::flush);
        }
    }

    private void beginIfDue(MatchCore match, long nowNs) {
        List<Seat> seats =
                players().flatMap(session -> session.seats().stream()).toList();
        boolean allReady =
                autoStart && seats.size() >= minPlayers && seats.stream().allMatch(Seat::isReady);
        if (match.state() != MatchState.LOBBY || !(allReady || beginRequested)) {
            cancelBegin();
            if (allReady && match.state() == MatchState.ENDED) {
                observer.onRematchWanted();
            }
            return;
        }
        beginByNs = Math.min(beginByNs, nowNs + match.terms().seatTimeoutNs());
        boolean settled = choices.values().stream().allMatch(PendingChoices::isEmpty)
                && players()
                        .allMatch(session ->
                                hasLoaded(session, match) || !(session.isLinkUp(nowNs) || session.isAwaited(nowNs)));
        if (settled || nowNs >= beginByNs) {
            begin(match, nowNs);
        }
    }

    /** Everybody joins now, so that the first tick has also those whose link is down or who are still loading. */
    private void begin(MatchCore match, long nowNs) {
        cancelBegin();
        board.close();
        choices.values().forEach(PendingChoices::clear);
        match.begin();
        players().forEach(session -> {
            for (int local = 0; local < session.seats().size(); local++) {
                Seat seat = session.seats().get(local);
                match.players().join(seat.assignment(), seat.name(), seat.joinData(), nowNs);
                match.players()
                        .setConnected(seat.player(), hasLoaded(session, match) && session.isLinkUp(nowNs), nowNs);
                choose(session, local, false, seat.joinData());
            }
            BundleSender sender = session.sender();
            if (sender != null) {
                // The inputs that it sent in the lobby are still in its stream.
                sender.connection().wake();
            }
        });
    }

    private void choose(Session session, int local, boolean ready, DirectBuffer joinData) {
        Seat seat = session.seats().get(local);
        if (ready != seat.isReady() || !joinData.equals(seat.joinData())) {
            seat.choose(ready, joinData);
            session.statuses().get(local).setChoice(seat);
            board.show(seat);
        }
    }

    private Stream<Session> players() {
        return senders.keySet().stream().filter(session -> !session.seat().isSpectator());
    }

    private static boolean hasLoaded(Session session, MatchCore match) {
        BundleSender sender = session.sender();
        return sender != null && sender.match() == match && sender.isReady();
    }
}
