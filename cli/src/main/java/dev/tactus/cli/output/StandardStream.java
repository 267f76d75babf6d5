package dev.tactus.cli.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/**
 * Standard output or standard error, in UTF-8. It keeps neither the text nor the error of a write that failed, so a log
 * goes on cleanly once its disk has space again.
 */
public final class StandardStream extends PrintWriter {
    /** Writes each text at once. */
    public StandardStream(FileDescriptor descriptor) {
        super(new Unbuffered(new FileOutputStream(descriptor)));
    }

    /** Whether a write has failed since the last call. */
    @Override
    public boolean checkError() {
        boolean failed = super.checkError();
        clearError();
        return failed;
    }

    private static final class Unbuffered extends Writer {
        private final OutputStream stream;

        Unbuffered(OutputStream stream) {
            this.stream = stream;
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            stream.write(new String(text, offset, length).getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public void flush() {
            // Nothing is held back.
        }

        @Override
        public void close() {
            // The descriptor belongs to the process.
        }
    }
}
