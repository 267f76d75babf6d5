package dev.tactus.cli.inspect;

import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.game.Game;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.RecordScanner;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.filecodec.MatchDecoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.filecodec.TraceDecoder;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.agrona.DirectBuffer;

/** Prints a file record by record, so that everything before a damaged record is still shown. */
final class FileInspector {
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Game<?> game;
    private final JsonValues values;

    /**
     * An inspector that names the state's fields in the files of one game.
     *
     * @param full whether long values are printed whole
     */
    FileInspector(Game<?> game, boolean full) {
        this.game = game;
        values = new JsonValues(full);
    }

    /** Gives an event for each record, and a summary. Only a replay or a trace may be cut. */
    void inspect(Path file, Consumer<JsonEvent> out, BooleanSupplier stopped) throws IOException {
        try (RecordScanner scanner = new RecordScanner(file)) {
            DirectBuffer record = scanner.next();
            if (record == null) {
                throw new BadFileException("it is cut short");
            }
            Function<DirectBuffer, SbeSchema.Message> reader = readerFor(scanner.kind(), record);
            long records = 0;
            boolean ended = false;
            for (; record != null && !stopped.getAsBoolean(); record = scanner.next()) {
                String name = SbeSchema.FILES.nameAt(record, 0);
                out.accept(name.isEmpty() ? unknown(record) : line(reader.apply(record)));
                ended = name.endsWith("End");
                records++;
            }
            boolean complete = ended && record == null && !scanner.hasMore();
            if (!complete
                    && record == null
                    && scanner.kind() != FileKind.REPLAY
                    && scanner.kind() != FileKind.JOURNAL
                    && scanner.kind() != FileKind.TRACE) {
                throw new BadFileException("it is cut short");
            }
            out.accept(JsonEvent.of("summary")
                    .with("kind", Formats.word(scanner.kind()))
                    .with("records", records)
                    .with("complete", complete));
        } catch (MalformedException | IndexOutOfBoundsException e) {
            throw BadFileException.damaged(MalformedException.describe(e));
        }
    }

    private Function<DirectBuffer, SbeSchema.Message> readerFor(FileKind kind, DirectBuffer first)
            throws BadFileException {
        int expected = kind == FileKind.TRACE ? TraceDecoder.TEMPLATE_ID : MatchDecoder.TEMPLATE_ID;
        MalformedException.require(header.wrap(first, 0).templateId() == expected, "no header");
        if (kind == FileKind.TRACE) {
            TraceDecoder trace = new TraceDecoder().wrapAndApplyHeader(first, 0, header);
            // Only this release's wire schema is available, and it would misread another version's packets.
            if (trace.protocol() != Protocol.VERSION) {
                throw new BadFileException("it has protocol version " + trace.protocol()
                        + ", and this release reads version " + Protocol.VERSION);
            }
            return new TraceRecordDecoder(trace.gameId(), values)::read;
        }
        MatchHeader match = MatchHeader.decode(first);
        return new MatchRecordDecoder(match, game, values)::read;
    }

    private static JsonEvent line(SbeSchema.Message message) {
        String name = message.name();
        return JsonEvent.of(Character.toLowerCase(name.charAt(0)) + name.substring(1))
                .withAll(message.fields());
    }

    /** A later release may add records that a reader is free to skip. */
    private JsonEvent unknown(DirectBuffer record) {
        return JsonEvent.of("unknown")
                .with("templateId", header.wrap(record, 0).templateId())
                .with("bytes", values.hex(record));
    }
}
