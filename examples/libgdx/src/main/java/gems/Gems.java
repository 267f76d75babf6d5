package gems;

import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.util.Arrays;
import org.agrona.DirectBuffer;

/**
 * The rules: skate over a rink and collect gems. They use nothing of libGDX, so a server needs no display, and only
 * floating-point operations that give the same bits on every JVM.
 */
final class Gems implements Simulation {
    static final Game<Gems> GAME = Game.of("gems", 1, Gems::new);
    static final int WIDTH = 960;
    static final int HEIGHT = 600;
    static final int RADIUS = 18;
    static final int GEMS = 12;

    // The held input is one byte of these bits. Any command is a dash.
    static final int LEFT = 1;
    static final int RIGHT = 2;
    static final int DOWN = 4;
    static final int UP = 8;
    static final byte[] DASH = {};

    private static final float PUSH = 1800;
    private static final float DRAG = 6;
    private static final long DASH_REST_NS = 800_000_000;

    final Skater[] skaters;
    final int[] gemX = new int[GEMS];
    final int[] gemY = new int[GEMS];

    static final class Skater {
        boolean present;
        float x;
        float y;
        float speedX;
        float speedY;
        long nextDashNs;
        int score;
    }

    /** A record, since the engine tells by {@code equals} whether it has announced an effect before a rollback. */
    record Collected(int player, int x, int y) {}

    private Gems(Setup setup) {
        skaters = new Skater[setup.maxSeats()];
        Arrays.setAll(skaters, seat -> new Skater());
        for (int gem = 0; gem < GEMS; gem++) {
            scatter(gem, setup.random());
        }
    }

    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            if (event.player() != Event.SERVER) {
                apply(event, tick);
            }
        }
        for (int i = 0; i < tick.playerCount(); i++) {
            int player = tick.player(i);
            DirectBuffer held = tick.held(player);
            skate(skaters[player], held.capacity() == 0 ? 0 : held.getByte(0), tick.lengthNs() / 1e9f);
            collect(player, tick);
        }
    }

    private void apply(Event event, Tick tick) {
        Skater skater = skaters[event.player()];
        switch (event.kind()) {
            case JOINED -> {
                skater.present = true;
                skater.x = WIDTH / 4f + tick.random().nextInt(WIDTH / 2);
                skater.y = HEIGHT / 2f;
            }
            case LEFT -> skater.present = false;
            case FORGOTTEN -> skaters[event.player()] = new Skater();
            case COMMAND -> {
                if (tick.timeNs() >= skater.nextDashNs) {
                    skater.nextDashNs = tick.timeNs() + DASH_REST_NS;
                    skater.speedX *= 3;
                    skater.speedY *= 3;
                }
            }
            default -> {}
        }
    }

    private static void skate(Skater skater, int keys, float seconds) {
        int dx = Integer.signum(keys & RIGHT) - Integer.signum(keys & LEFT);
        int dy = Integer.signum(keys & UP) - Integer.signum(keys & DOWN);
        float push = PUSH * seconds * (dx != 0 && dy != 0 ? 0.7071f : 1);
        skater.speedX = (skater.speedX + dx * push) / (1 + DRAG * seconds);
        skater.speedY = (skater.speedY + dy * push) / (1 + DRAG * seconds);
        skater.x = Math.max(RADIUS, Math.min(WIDTH - RADIUS, skater.x + skater.speedX * seconds));
        skater.y = Math.max(RADIUS, Math.min(HEIGHT - RADIUS, skater.y + skater.speedY * seconds));
    }

    private void collect(int player, Tick tick) {
        Skater skater = skaters[player];
        for (int gem = 0; gem < GEMS; gem++) {
            float dx = gemX[gem] - skater.x;
            float dy = gemY[gem] - skater.y;
            if (dx * dx + dy * dy < 2 * RADIUS * RADIUS) {
                skater.score++;
                // A sparkle is better early and now and then wrong. Use emit for what must be true, such as a win.
                tick.emitAtOnce(new Collected(player, gemX[gem], gemY[gem]));
                scatter(gem, tick.random());
            }
        }
    }

    private void scatter(int gem, Dice dice) {
        gemX[gem] = 2 * RADIUS + dice.nextInt(WIDTH - 4 * RADIUS);
        gemY[gem] = 2 * RADIUS + dice.nextInt(HEIGHT - 4 * RADIUS);
    }

    // Snapshots, hash checks and rollbacks all come from these two methods.
    @Override
    public void save(StateWriter out) {
        out.putInts("gemX", gemX, 0, GEMS);
        out.putInts("gemY", gemY, 0, GEMS);
        for (int seat = 0; seat < skaters.length; seat++) {
            Skater skater = skaters[seat];
            out.begin("skaters", seat);
            out.putBoolean("present", skater.present);
            out.putFloat("x", skater.x);
            out.putFloat("y", skater.y);
            out.putFloat("speedX", skater.speedX);
            out.putFloat("speedY", skater.speedY);
            out.putLong("nextDashNs", skater.nextDashNs);
            out.putInt("score", skater.score);
            out.end();
        }
    }

    @Override
    public void load(StateReader in) {
        in.getInts("gemX", gemX, 0, GEMS);
        in.getInts("gemY", gemY, 0, GEMS);
        for (int seat = 0; seat < skaters.length; seat++) {
            Skater skater = skaters[seat];
            in.begin("skaters", seat);
            skater.present = in.getBoolean("present");
            skater.x = in.getFloat("x");
            skater.y = in.getFloat("y");
            skater.speedX = in.getFloat("speedX");
            skater.speedY = in.getFloat("speedY");
            skater.nextDashNs = in.getLong("nextDashNs");
            skater.score = in.getInt("score");
            in.end();
        }
    }
}
