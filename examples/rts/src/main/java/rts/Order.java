package rts;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;

/**
 * What a player tells some units to do. As a command it is its ordinal in one byte, then x, y and the number of each
 * unit within its army, in two bytes each.
 */
public enum Order {
    /** Stand, and fire at what comes near. */
    STOP,
    /** Go to a place, and hold fire on the way. */
    MOVE,
    /** Go to a place, and stand to fight whatever is met. */
    ATTACK;

    /** How many units fit into one command. */
    public static final int MAX_UNITS = 2000;

    private static final Order[] ALL = values();
    private static final int HEADER_BYTES = 5;

    /** The command that gives this order, with a place in metres. */
    public byte[] command(int x, int y, int... units) {
        ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + 2 * units.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put((byte) ordinal()).putChar((char) x).putChar((char) y);
        for (int unit : units) {
            bytes.putChar((char) unit);
        }
        return bytes.array();
    }

    /** Whether the methods below can read these bytes, which any client may have made up. */
    static boolean isValid(DirectBuffer command) {
        int count = unitCount(command);
        if (count < 1 || count > MAX_UNITS || command.capacity() != HEADER_BYTES + 2 * count) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (unit(command, i) >= Battle.ARMY_SIZE) {
                return false;
            }
        }
        return (command.getByte(0) & 0xFF) < ALL.length && x(command) < Ground.METRES && y(command) < Ground.METRES;
    }

    static Order of(int ordinal) {
        return ALL[ordinal];
    }

    static int x(DirectBuffer command) {
        return command.getChar(1, ByteOrder.LITTLE_ENDIAN);
    }

    static int y(DirectBuffer command) {
        return command.getChar(3, ByteOrder.LITTLE_ENDIAN);
    }

    static int unitCount(DirectBuffer command) {
        return (command.capacity() - HEADER_BYTES) / 2;
    }

    static int unit(DirectBuffer command, int index) {
        return command.getChar(HEADER_BYTES + 2 * index, ByteOrder.LITTLE_ENDIAN);
    }
}
