package dev.tactus.internal.file;

import java.io.IOException;

/** A file is not what it should be. The message completes a sentence that has named the file. */
public final class BadFileException extends IOException {
    private static final long serialVersionUID = 1L;

    /** Says what is wrong. */
    public BadFileException(String why) {
        super(why);
    }

    /** A record that has its checksum and still makes no sense. */
    public static BadFileException damaged(String what) {
        return new BadFileException("it is damaged: it has " + what);
    }
}
