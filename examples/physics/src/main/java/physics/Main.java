package physics;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import java.util.List;

/** Plays over UDP without a window. Bob joins while the pile that Ann has shoved is falling. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        PileGame game = new PileGame();
        try (var server = Tactus.host(game, ServerOptions.of(Settings.defaults().with(Settings.PORT, 0)));
                var ann = Tactus.join("127.0.0.1:" + server.port(), game, ClientOptions.named("Ann"))) {
            play(200, List.of(ann));
            System.out.printf("The top crate stands at %.2f m.%n", ann.state().height());
            ann.send(PileGame.shove(4, true));
            ann.send(PileGame.shove(4, true));
            play(30, List.of(ann));
            try (var bob = Tactus.join("127.0.0.1:" + server.port(), game, ClientOptions.named("Bob"))) {
                play(300, List.of(ann, bob));
                System.out.printf(
                        "After Ann's shove it is at %.2f m. Bob joined late, and agreed at %d hash checks.%n",
                        bob.state().height(), bob.count(Counter.HASH_CHECKS));
            }
        }
    }

    /** Runs frames until the last of the clients has been live for this many. */
    private static void play(int frames, List<Client<Pile>> clients) {
        Client<Pile> last = clients.get(clients.size() - 1);
        for (int played = 0; played < frames; played += last.status().isLive() ? 1 : 0) {
            last.awaitFrame(60);
            for (Client<Pile> client : clients) {
                client.poll();
                if (client.status().isClosed() || client.count(Counter.DESYNCS) > 0) {
                    throw new IllegalStateException(client.status().message());
                }
            }
        }
    }
}
