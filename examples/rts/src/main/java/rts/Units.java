package rts;

import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.math.Fixed;

/**
 * Every unit, as one array for each field. A save, a hash and a copy then move a dozen blocks of memory, where an object
 * for each unit would take 120,000 calls. Positions are {@link Fixed} metres.
 */
final class Units {
    static final int COUNT = Battle.ARMIES * Battle.ARMY_SIZE;
    static final int NOBODY = -1;

    final long[] x = new long[COUNT];
    final long[] y = new long[COUNT];
    final long[] goalX = new long[COUNT];
    final long[] goalY = new long[COUNT];

    /** With {@link #courseY}, the way to the goal, one metre long. */
    final long[] courseX = new long[COUNT];

    final long[] courseY = new long[COUNT];
    final long[] heading = new long[COUNT];
    final long[] reloadedNs = new long[COUNT];
    final int[] health = new int[COUNT];
    final int[] target = new int[COUNT];
    final int[] kills = new int[COUNT];
    final byte[] order = new byte[COUNT];

    static int army(int unit) {
        return unit / Battle.ARMY_SIZE;
    }

    void save(StateWriter out) {
        out.begin("units");
        out.putLongs("x", x, 0, COUNT);
        out.putLongs("y", y, 0, COUNT);
        out.putLongs("goalX", goalX, 0, COUNT);
        out.putLongs("goalY", goalY, 0, COUNT);
        out.putLongs("courseX", courseX, 0, COUNT);
        out.putLongs("courseY", courseY, 0, COUNT);
        out.putLongs("heading", heading, 0, COUNT);
        out.putLongs("reloadedNs", reloadedNs, 0, COUNT);
        out.putInts("health", health, 0, COUNT);
        out.putInts("target", target, 0, COUNT);
        out.putInts("kills", kills, 0, COUNT);
        out.putBytes("order", order, 0, COUNT);
        out.end();
    }

    void load(StateReader in) {
        in.begin("units");
        in.getLongs("x", x, 0, COUNT);
        in.getLongs("y", y, 0, COUNT);
        in.getLongs("goalX", goalX, 0, COUNT);
        in.getLongs("goalY", goalY, 0, COUNT);
        in.getLongs("courseX", courseX, 0, COUNT);
        in.getLongs("courseY", courseY, 0, COUNT);
        in.getLongs("heading", heading, 0, COUNT);
        in.getLongs("reloadedNs", reloadedNs, 0, COUNT);
        in.getInts("health", health, 0, COUNT);
        in.getInts("target", target, 0, COUNT);
        in.getInts("kills", kills, 0, COUNT);
        in.getBytes("order", order, 0, COUNT);
        in.end();
    }

    void copyFrom(Units other) {
        System.arraycopy(other.x, 0, x, 0, COUNT);
        System.arraycopy(other.y, 0, y, 0, COUNT);
        System.arraycopy(other.goalX, 0, goalX, 0, COUNT);
        System.arraycopy(other.goalY, 0, goalY, 0, COUNT);
        System.arraycopy(other.courseX, 0, courseX, 0, COUNT);
        System.arraycopy(other.courseY, 0, courseY, 0, COUNT);
        System.arraycopy(other.heading, 0, heading, 0, COUNT);
        System.arraycopy(other.reloadedNs, 0, reloadedNs, 0, COUNT);
        System.arraycopy(other.health, 0, health, 0, COUNT);
        System.arraycopy(other.target, 0, target, 0, COUNT);
        System.arraycopy(other.kills, 0, kills, 0, COUNT);
        System.arraycopy(other.order, 0, order, 0, COUNT);
    }
}
