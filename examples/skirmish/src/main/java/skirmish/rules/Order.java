package skirmish.rules;

import dev.tactus.game.Message;

/** A player's commands. The server refuses one whose constructor throws, so a step never sees it. */
public sealed interface Order extends Message {
    /** Buys a soldier. */
    record Train(Kind kind) implements Order {
        public Train {
            if (kind == Kind.BASE) {
                throw new IllegalArgumentException("a base cannot be trained");
            }
        }
    }

    /** Sends the army to a place. It fights what it meets on the way. */
    record March(int x, int y) implements Order {
        public March {
            if (x < 0 || x > Battle.WIDTH || y < 0 || y > Battle.HEIGHT) {
                throw new IllegalArgumentException("off the field: " + x + ", " + y);
            }
        }
    }

    /** Sends the army after one enemy, by {@link Unit#id}. It ignores all others until that one has fallen. */
    record Attack(int unit) implements Order {}

    /** Gives up the army and its base. */
    record Surrender() implements Order {}
}
