package dev.tactus.cli.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tactus.cli.output.Formats;
import dev.tactus.game.Game;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Blocks;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;

/** Unpacks the blocks of a save, a replay or a report. */
final class MatchRecordDecoder {
    private static final int MAX_FIELDS = 10_000;

    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final MatchHeader header;
    private final Game<?> game;
    private final JsonValues values;
    private final PayloadDecoder payloads;

    /** The field layout of the next keyframe. A file of format 1 has none. */
    private byte[] layout = new byte[0];

    /** The checkpoint of the next keyframe. Only an inexact game has one. */
    private byte[] checkpoint = new byte[0];

    MatchRecordDecoder(MatchHeader header, Game<?> game, JsonValues values) {
        this.header = header;
        this.game = game;
        this.values = values;
        payloads = new PayloadDecoder(values, header.gameId());
    }

    SbeSchema.Message read(DirectBuffer record) {
        return SbeSchema.FILES.read(
                record,
                0,
                switch (SbeSchema.FILES.nameAt(record, 0)) {
                    case "Keyframe" -> (keyframe, field, block) -> addState(keyframe, Blocks.values(record), block);
                    case "Layout" ->
                        (fields, field, block) -> {
                            fields.addProperty("packedBytes", block.capacity());
                            layout = Blocks.layout(record);
                        };
                    case "Checkpoint" ->
                        (fields, field, block) -> {
                            fields.addProperty("packedBytes", block.capacity());
                            checkpoint = Blocks.checkpoint(record);
                        };
                    case "Bundles" -> (run, field, block) -> addBundles(run, Blocks.bundles(record), block);
                    default -> payloads::add;
                });
    }

    private void addBundles(JsonObject run, byte[] bytes, DirectBuffer block) {
        run.addProperty("packedBytes", block.capacity());
        StreamBuffer stream = StreamBuffer.of(bytes, bytes.length);
        long firstTick = run.get("firstTick").getAsLong();
        JsonArray bundles = new JsonArray();
        for (DirectBuffer bundle = reader.peek(stream); bundle != null; bundle = reader.peek(stream)) {
            bundles.add(payloads.bundle(firstTick + bundles.size(), bundle));
            reader.release(stream);
        }
        MalformedException.require(
                bundles.size() == run.get("count").getAsInt(), "another number of bundles than it says");
        run.add("bundles", bundles);
    }

    /** Adds a keyframe's state by field name. If the game cannot load it, {@code stateProblem} says why instead. */
    private void addState(JsonObject keyframe, byte[] state, DirectBuffer block) {
        keyframe.addProperty("packedBytes", block.capacity());
        Fields fields = new Fields();
        try {
            header.requireLoadable(game);
            Replica<?> replica = Replica.load(
                    game,
                    header.terms(),
                    new StoredState(StateBytes.of(state), StateBytes.of(layout))
                            .reader(header.gameVersion(), length -> true),
                    header.hasRulesOf(game) ? checkpoint : new byte[0]);
            replica.save(fields);
            keyframe.addProperty("hash", Formats.hash(replica.hash()));
        } catch (BadFileException e) {
            keyframe.addProperty("stateProblem", "The fields need --game-jar: " + e.getMessage());
            return;
        } catch (RuntimeException | LinkageError e) {
            keyframe.addProperty("stateProblem", "The game cannot load it: " + e);
            return;
        }
        int shown = values.shown(fields.list().size(), MAX_FIELDS);
        Map<String, Integer> uses = new HashMap<>();
        JsonObject named = new JsonObject();
        for (Fields.Field field : fields.list().subList(0, shown)) {
            int use = uses.merge(field.path(), 1, Integer::sum);
            named.add(use == 1 ? field.path() : field.path() + "#" + use, values.ofField(field.value()));
        }
        if (shown < fields.list().size() || !fields.isWhole()) {
            keyframe.addProperty("stateProblem", "Only the first " + shown + " fields are shown");
        }
        keyframe.add("state", named);
    }
}
