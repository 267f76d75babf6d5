package dev.tactus.internal.state;

import dev.tactus.game.StateReader;

/** The engine's side of a {@link StateReader}. */
public interface FieldReader extends StateReader {
    /** Throws {@link IllegalStateException} unless everything has been read. */
    void finish();
}
