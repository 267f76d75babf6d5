package starter;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.game.DelegatingGame;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Message;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.State;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;

/** A race to 100 metres: hold a key to run, and send a command to leap. */
@State // its fields are what a late joiner receives, and what the peers compare
public final class Race implements Simulation {
    record Keys(boolean run) implements Message {}

    record Leap() implements Message {}

    record Winner(int player) implements Message {}

    static final Game<Race> GAME =
            Game.of("race", 1, Race::new).withHeld(Keys.class).withCommands(Leap.class);

    // META-INF/services names this class, so `tactus serve --game-jar` can host the game too.
    public static final class Rules extends DelegatingGame<Race> {
        public Rules() {
            super(GAME);
        }
    }

    final int[] centimetres;

    Race(Setup setup) {
        centimetres = new int[setup.maxSeats()];
    }

    // Every peer runs this with the same ticks, and so holds the same state.
    @Override
    public void step(Tick tick) {
        for (Event event : tick.events()) {
            if (event.command(Leap.class) != null && event.player() != Event.SERVER) {
                centimetres[event.player()] += tick.random().nextInt(400);
            }
        }
        for (int i = 0; i < tick.playerCount(); i++) {
            int player = tick.player(i);
            if (tick.held(player, Keys.class).run()) {
                centimetres[player] += (int) (tick.lengthNs() / 400_000);
            }
            if (centimetres[player] >= 10_000) {
                tick.end(new Winner(player));
                return;
            }
        }
    }

    public static void main(String[] args) {
        Settings settings = Settings.defaults().with(Settings.PORT, 0).with(Settings.MIN_PLAYERS, 2);
        try (var server = Tactus.host(GAME, ServerOptions.of(settings));
                var red = Tactus.join("127.0.0.1:" + server.port(), GAME, ClientOptions.named("Red"));
                var blue = Tactus.join("127.0.0.1:" + server.port(), GAME, ClientOptions.named("Blue"))) {
            while (red.status().phase() != Phase.ENDED || blue.status().phase() != Phase.ENDED) {
                red.awaitFrame(60); // frames begin just after ticks arrive
                frame(red);
                frame(blue);
            }
            int[] at = red.state().centimetres;
            System.out.printf("All agree: Red ran %d cm, Blue %d cm%n", at[red.player()], at[blue.player()]);
        }
    }

    // One frame of a game loop. A real game reads its keys here, and draws client.state() afterwards.
    static void frame(Client<Race> client) {
        client.hold(new Keys(true));
        if (client.status().isLive() && client.tick() % 10 == 0) {
            client.send(new Leap());
        }
        client.poll();
        if (client.status().isClosed() || client.count(Counter.DESYNCS) > 0) {
            throw new IllegalStateException(client.status().message());
        }
    }
}
