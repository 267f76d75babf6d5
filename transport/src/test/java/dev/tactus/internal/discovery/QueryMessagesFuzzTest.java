package dev.tactus.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.query.QueryMessages;
import dev.tactus.internal.query.ServerStatus;
import dev.tactus.internal.wire.Texts;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

class QueryMessagesFuzzTest {
    private static final ServerStatus STATUS = new ServerStatus(1, "Zoë's game", "arena", 1, 2, 16, true);

    static Stream<byte[]> messages() {
        return Stream.of(body(new QueryMessages().request(7)), body(new QueryMessages().answer(7, STATUS)));
    }

    /** The header is added here, since a fuzzer would seldom get its length right. */
    @MethodSource("messages")
    @FuzzTest(maxDuration = "5m")
    void aMessageIsIgnoredOrSafeToAnswerOrShow(byte[] body) {
        if (body == null) {
            return;
        }
        UnsafeBuffer datagram = new UnsafeBuffer(new byte[ExtensionFrame.HEADER_BYTES + body.length]);
        datagram.putBytes(ExtensionFrame.HEADER_BYTES, body);
        int length = ExtensionFrame.QUERY.writeHeader(datagram, 0, datagram.capacity());
        QueryMessages messages = new QueryMessages();

        if (messages.isRequest(datagram, 0, length)) {
            assertThat(messages.answer(messages.requestNonce(), STATUS).capacity())
                    .isLessThanOrEqualTo(length);
        }
        messages.readAnswer(datagram, 0, length)
                .map(QueryMessages.Answer::status)
                .ifPresent(status -> {
                    assertThat(status.name() + status.game()).matches(Texts::isPrintable);
                    assertThat(status.name().codePoints().count()).isLessThanOrEqualTo(64);
                });
    }

    @Test
    void soIsEveryMessageThatIsCutShortOrHasAByteChanged() {
        SplittableRandom random = new SplittableRandom(1);
        messages().forEach(whole -> {
            for (int i = 0; i < whole.length; i++) {
                aMessageIsIgnoredOrSafeToAnswerOrShow(Arrays.copyOf(whole, i));
                byte[] changed = whole.clone();
                changed[i] = (byte) random.nextInt();
                aMessageIsIgnoredOrSafeToAnswerOrShow(changed);
            }
        });
    }

    private static byte[] body(DirectBuffer datagram) {
        byte[] body = new byte[datagram.capacity() - ExtensionFrame.HEADER_BYTES];
        datagram.getBytes(ExtensionFrame.HEADER_BYTES, body);
        return body;
    }
}
