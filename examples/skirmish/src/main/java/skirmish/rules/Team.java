package skirmish.rules;

import dev.tactus.game.Message;

/** A side of the field. It is also a player's join data, which they choose in the lobby. */
public enum Team implements Message {
    RED,
    BLUE;

    public Team other() {
        return this == RED ? BLUE : RED;
    }
}
