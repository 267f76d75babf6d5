package zoo;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.util.Arrays;
import zoo.Zoo.Depot.Shelf.Crate;
import zoo.Zoo.Depot.Shelf.OnlyTag;

/** Prints its port, and hosts the zoo for at most ten minutes. It runs from the jar that was not shrunk. */
public final class Host {
    public static void main(String[] args) throws InterruptedException {
        Settings settings = Settings.defaults().with(Settings.PORT, 0).with(Settings.HASH_INTERVAL, 10);
        try (Server<Zoo> server = Tactus.host(Zoo.GAME, ServerOptions.of(settings))) {
            Thread.sleep(500);
            System.out.println(server.port());
            for (int i = 0; i < 6000; i++) {
                server.room().send(new Zoo.Delivery(new Crate(i, Arrays.asList(new OnlyTag(), null))));
                Thread.sleep(100);
            }
        }
    }
}
