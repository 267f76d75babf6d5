package zoo;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import java.util.List;

/** Joins the zoo late, and throws unless it stays in sync. It runs from the shrunk jar. */
public final class Visitor {
    public static void main(String[] args) {
        Settings settings = Settings.defaults().with(Settings.PREDICTION_ENABLED, true);
        try (Client<Zoo> client =
                Tactus.join(args[0], Zoo.GAME, ClientOptions.named("Ann").withSettings(settings))) {
            while (!client.hasState()) {
                frame(client);
            }
            int feeds = client.confirmedState().feeds;
            int deliveries = client.confirmedState().deliveries;
            client.send(new Zoo.Feed(null, List.of(new Zoo.Hay(Zoo.Depot.Grade.FAIR)), new int[] {1, 2}));
            while (client.confirmedState().feeds == feeds || client.confirmedState().deliveries == deliveries) {
                frame(client);
            }
            long checks = client.count(Counter.HASH_CHECKS);
            while (client.count(Counter.HASH_CHECKS) < checks + 5) {
                frame(client);
            }
            System.out.println("The visitor agrees with the host.");
        }
    }

    private static void frame(Client<Zoo> client) {
        client.awaitFrame(60);
        client.poll();
        if (client.status().isClosed() || client.count(Counter.DESYNCS) > 0) {
            throw new IllegalStateException("Closed or out of sync: " + client.status());
        }
    }
}
