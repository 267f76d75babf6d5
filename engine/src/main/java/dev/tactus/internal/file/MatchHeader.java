package dev.tactus.internal.file;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.internal.filecodec.MatchDecoder;
import dev.tactus.internal.filecodec.MatchEncoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Texts;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What a file says of its match. The terms' epoch, input delay and timeouts are not stored. */
public record MatchHeader(long world, String gameId, int gameVersion, long contentHash, MatchTerms terms) {
    /** The header for a match of this game. */
    public static MatchHeader of(long world, Game<?> game, MatchTerms terms) {
        return new MatchHeader(world, game.id(), game.version(), game.contentHash(), terms);
    }

    /** Whether ticks played under the other header could follow this one's in one replay. */
    public boolean hasSameRules(MatchHeader other) {
        return world == other.world
                && gameVersion == other.gameVersion
                && contentHash == other.contentHash
                && terms.hashInterval() == other.terms.hashInterval()
                && terms.maxSeats() == other.terms.maxSeats();
    }

    /** Whether a game has the version and the content with which this match was played. */
    public boolean hasRulesOf(Game<?> game) {
        return gameVersion == game.version() && contentHash == game.contentHash();
    }

    /** This header with another tick rate. */
    public MatchHeader at(int tickRate) {
        return new MatchHeader(world, gameId, gameVersion, contentHash, terms.at(tickRate));
    }

    /** Throws unless a game can load this match's state. A later version of the game can, by migrating it. */
    public void requireLoadable(Game<?> game) throws BadFileException {
        if (!gameId.equals(game.id())) {
            throw new BadFileException(
                    "it is of the game \"" + Texts.message(gameId) + "\", not \"" + game.id() + "\"");
        }
        if (gameVersion > game.version()) {
            throw new BadFileException(
                    "it is of game version " + gameVersion + ", which is newer than " + game.version());
        }
    }

    /** Throws unless a game has the very rules by which this match was played. */
    public void requirePlayable(Game<?> game) throws BadFileException {
        requireLoadable(game);
        if (gameVersion != game.version()) {
            throw new BadFileException(
                    "it was played by the rules of game version " + gameVersion + ", not " + game.version());
        }
        if (contentHash != game.contentHash()) {
            throw new BadFileException("it was played with content hash " + Long.toHexString(contentHash) + ", not "
                    + Long.toHexString(game.contentHash()));
        }
    }

    /** Reads and checks a file's first record. */
    public static MatchHeader decode(DirectBuffer record) {
        MessageHeaderDecoder message = new MessageHeaderDecoder().wrap(record, 0);
        require(message.templateId() == MatchDecoder.TEMPLATE_ID, "no header");
        MatchDecoder in = new MatchDecoder().wrapAndApplyHeader(record, 0, message);
        MatchTerms.requireRanges(in.tickRate(), in.hashInterval(), in.maxSeats());
        String gameId = in.gameId();
        require(in.parametersLength() <= Limits.PARAMETER_BYTES, "match parameters that are too long");
        byte[] parameters = new byte[in.parametersLength()];
        in.getParameters(parameters, 0, parameters.length);
        MatchTerms terms = new MatchTerms(
                0, in.seed(), in.tickRate(), in.hashInterval(), in.maxSeats(), 0, 0, 0, new UnsafeBuffer(parameters));
        return new MatchHeader(in.world(), gameId, in.gameVersion(), in.contentHash(), terms);
    }

    MatchEncoder encode(MatchEncoder out) {
        return out.world(world)
                .seed(terms.seed())
                .gameVersion(gameVersion)
                .contentHash(contentHash)
                .tickRate(terms.tickRate())
                .hashInterval(terms.hashInterval())
                .maxSeats(terms.maxSeats())
                .gameId(gameId)
                .putParameters(terms.parameters(), 0, terms.parameters().capacity());
    }
}
