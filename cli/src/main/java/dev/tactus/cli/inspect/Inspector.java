package dev.tactus.cli.inspect;

import dev.tactus.cli.output.Line;
import dev.tactus.cli.output.Text;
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

/** Prints a file record by record, so that all which precedes a damaged one is seen. */
final class Inspector {
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final Game<?> game;
    private final Values values;

    /**
     * An inspector that names the state's fields in the files of one game.
     *
     * @param full whether long values are printed whole
     */
    Inspector(Game<?> game, boolean full) {
        this.game = game;
        values = new Values(full);
    }

    /** Gives an event for each record, and a summary. Only a replay or a trace may be cut. */
    void inspect(Path file, Consumer<Line> out, BooleanSupplier stopped) throws IOException {
        try (RecordScanner scanner = new RecordScanner(file)) {
            DirectBuffer record = scanner.next();
            if (record == null) {
                throw new BadFileException("it is cut short");
            }
            Function<DirectBuffer, Schema.Message> reader = readerFor(scanner.kind(), record);
            long records = 0;
            boolean ended = false;
            for (; record != null && !stopped.getAsBoolean(); record = scanner.next()) {
                String name = Schema.FILES.nameAt(record, 0);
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
            out.accept(Line.of("summary")
                    .with("kind", Text.word(scanner.kind()))
                    .with("records", records)
                    .with("complete", complete));
        } catch (MalformedException | IndexOutOfBoundsException e) {
            throw BadFileException.damaged(MalformedException.describe(e));
        }
    }

    private Function<DirectBuffer, Schema.Message> readerFor(FileKind kind, DirectBuffer first)
            throws BadFileException {
        int expected = kind == FileKind.TRACE ? TraceDecoder.TEMPLATE_ID : MatchDecoder.TEMPLATE_ID;
        MalformedException.require(header.wrap(first, 0).templateId() == expected, "no header");
        if (kind == FileKind.TRACE) {
            TraceDecoder trace = new TraceDecoder().wrapAndApplyHeader(first, 0, header);
            // Only this release's wire schema is at hand, and it would misread the packets of another.
            if (trace.protocol() != Protocol.VERSION) {
                throw new BadFileException("it has protocol version " + trace.protocol()
                        + ", and this release reads version " + Protocol.VERSION);
            }
            return new TraceRecords(trace.gameId(), values)::read;
        }
        MatchHeader match = MatchHeader.decode(first);
        return new MatchRecords(match, game, values)::read;
    }

    private static Line line(Schema.Message message) {
        String name = message.name();
        return Line.of(Character.toLowerCase(name.charAt(0)) + name.substring(1))
                .withAll(message.fields());
    }

    /** A later release may add records that a reader is free to skip. */
    private Line unknown(DirectBuffer record) {
        return Line.of("unknown")
                .with("templateId", header.wrap(record, 0).templateId())
                .with("bytes", values.hex(record));
    }
}
