package physics;

import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import java.util.Map;
import java.util.TreeMap;
import org.jbox2d.collision.ManifoldPoint;
import org.jbox2d.dynamics.World;
import org.jbox2d.dynamics.contacts.Contact;

/**
 * Saves and loads the impulses at the points where bodies touch. jbox2d starts each step from those of the last. Without
 * them a pile sags at every load, and falls over within seconds. Each fixture's user data is its id, below 65,536.
 */
final class Impulses {
    private Impulses() {}

    static void save(World world, StateWriter out) {
        Map<Long, ManifoldPoint> points = points(world);
        out.putInt("pointCount", points.size());
        int index = 0;
        for (Map.Entry<Long, ManifoldPoint> point : points.entrySet()) {
            out.begin("points", index++);
            out.putLong("key", point.getKey());
            out.putFloat("normal", point.getValue().normalImpulse);
            out.putFloat("tangent", point.getValue().tangentImpulse);
            out.end();
        }
    }

    /** Call it once the world has its bodies. */
    static void load(World world, StateReader in) {
        // A step of no length finds the contacts, and moves nothing.
        world.step(0, 0, 0);
        Map<Long, ManifoldPoint> points = points(world);
        int count = in.getInt("pointCount");
        for (int index = 0; index < count; index++) {
            in.begin("points", index);
            // The bodies may have parted in the last step.
            ManifoldPoint point = points.getOrDefault(in.getLong("key"), new ManifoldPoint());
            point.normalImpulse = in.getFloat("normal");
            point.tangentImpulse = in.getFloat("tangent");
            in.end();
        }
    }

    /** The points, each under its two fixtures and the corner or edge at which they touch. */
    private static Map<Long, ManifoldPoint> points(World world) {
        Map<Long, ManifoldPoint> points = new TreeMap<>();
        for (Contact contact = world.getContactList(); contact != null; contact = contact.getNext()) {
            long fixtures = (int) contact.getFixtureA().getUserData() << 16
                    | (int) contact.getFixtureB().getUserData();
            for (int i = 0; i < contact.getManifold().pointCount; i++) {
                ManifoldPoint point = contact.getManifold().points[i];
                points.put(fixtures << 32 | Integer.toUnsignedLong(point.id.getKey()), point);
            }
        }
        return points;
    }
}
