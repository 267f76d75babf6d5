package physics;

import dev.tactus.game.Event;
import dev.tactus.game.Inexact;
import dev.tactus.game.Setup;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.List;
import org.jbox2d.collision.shapes.PolygonShape;
import org.jbox2d.common.MathUtils;
import org.jbox2d.common.Settings;
import org.jbox2d.common.Vec2;
import org.jbox2d.dynamics.Body;
import org.jbox2d.dynamics.BodyDef;
import org.jbox2d.dynamics.BodyType;
import org.jbox2d.dynamics.FixtureDef;
import org.jbox2d.dynamics.World;

/**
 * Ten crates on top of each other. jbox2d has state that no save can reach, such as the order of its contacts, so this
 * simulation is {@link Inexact}.
 */
public final class Pile implements Inexact {
    static final int CRATES = 10;

    private static final int GROUND = CRATES;
    private static final float SHOVE = 3;

    static {
        // jbox2d fills this table with Math.sin, whose last digit depends on the processor.
        for (int i = 0; i < MathUtils.sinLUT.length; i++) {
            MathUtils.sinLUT[i] = (float) StrictMath.sin(i * Settings.SINCOS_LUT_PRECISION);
        }
    }

    final List<Body> crates = new ArrayList<>();

    private World world;
    private float stepSeconds = 1 / 60f;

    Pile(Setup setup) {
        beginWorld();
        for (int i = 0; i < CRATES; i++) {
            BodyDef crate = new BodyDef();
            crate.position.set((setup.random().nextInt(101) - 50) / 1000f, 0.51f + 1.02f * i);
            addCrate(crate);
        }
    }

    /** How high the middle of the highest crate is, in metres. */
    float height() {
        float highest = 0;
        for (Body crate : crates) {
            highest = Math.max(highest, crate.getPosition().y);
        }
        return highest;
    }

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            if (event.kind() == Event.Kind.COMMAND && event.player() != Event.SERVER) {
                Body crate = crates.get(event.payload().getByte(0));
                crate.applyLinearImpulse(new Vec2(SHOVE * event.payload().getByte(1), 0), crate.getWorldCenter());
            }
        }
        stepSeconds = tick.lengthNs() / 1e9f;
        world.step(stepSeconds, 8, 3);
    }

    @Override
    public void save(StateWriter out) {
        out.putFloat("stepSeconds", stepSeconds);
        for (int i = 0; i < CRATES; i++) {
            Body crate = crates.get(i);
            out.begin("crates", i);
            out.putFloat("x", crate.getPosition().x);
            out.putFloat("y", crate.getPosition().y);
            out.putFloat("angle", crate.getAngle());
            out.putFloat("speedX", crate.getLinearVelocity().x);
            out.putFloat("speedY", crate.getLinearVelocity().y);
            out.putFloat("spin", crate.getAngularVelocity());
            out.end();
        }
        Impulses.save(world, out);
    }

    // A new world each time: a used one would keep hidden state that a late joiner lacks.
    @Override
    public void load(StateReader in) {
        stepSeconds = in.getFloat("stepSeconds");
        beginWorld();
        for (int i = 0; i < CRATES; i++) {
            BodyDef crate = new BodyDef();
            in.begin("crates", i);
            crate.position.set(in.getFloat("x"), in.getFloat("y"));
            crate.angle = in.getFloat("angle");
            crate.linearVelocity.set(in.getFloat("speedX"), in.getFloat("speedY"));
            crate.angularVelocity = in.getFloat("spin");
            in.end();
            addCrate(crate);
        }
        Impulses.load(world, in);
    }

    private void beginWorld() {
        world = new World(new Vec2(0, -10));
        world.setAllowSleep(false);
        // jbox2d scales the impulses that it carries over by the length of the last step, so there has to be one.
        world.step(stepSeconds, 0, 0);
        crates.clear();
        BodyDef ground = new BodyDef();
        ground.position.set(0, -1);
        addBox(ground, GROUND, 1000, 1);
    }

    private void addCrate(BodyDef crate) {
        crate.type = BodyType.DYNAMIC;
        crates.add(addBox(crate, crates.size(), 0.5f, 0.5f));
    }

    private Body addBox(BodyDef definition, int id, float halfWidth, float halfHeight) {
        PolygonShape shape = new PolygonShape();
        shape.setAsBox(halfWidth, halfHeight);
        FixtureDef fixture = new FixtureDef();
        fixture.shape = shape;
        fixture.density = 1;
        fixture.friction = 0.6f;
        fixture.userData = id;
        Body body = world.createBody(definition);
        body.createFixture(fixture);
        return body;
    }
}
