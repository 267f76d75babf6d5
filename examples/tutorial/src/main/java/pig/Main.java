package pig;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;

/** Plays in a terminal. The arguments are the player's name and, unless the player hosts, an address or invite code. */
public final class Main {
    public static void main(String[] args) throws IOException {
        Settings settings = Settings.load(Path.of("pig.conf"));
        ClientOptions options = ClientOptions.named(args[0]).withSettings(settings);
        if (args.length > 1) {
            play(args[1], options, null);
            return;
        }
        try (Server<Pig> server = Tactus.host(Pig.GAME, ServerOptions.of(settings))) {
            play("127.0.0.1:" + server.port(), options, server);
        }
    }

    static void play(String address, ClientOptions options, Server<Pig> server) throws IOException {
        var keyboard = new BufferedReader(new InputStreamReader(System.in));
        try (Client<Pig> client = Tactus.join(address, Pig.GAME, options, new Screen())) {
            while (!client.status().isClosed()) {
                client.awaitFrame(60);
                if (keyboard.ready()) {
                    String line = keyboard.readLine().strip();
                    switch (line) {
                        case "roll" -> client.send(new Pig.Roll());
                        case "bank" -> client.send(new Pig.Bank());
                        case "quit" -> client.close();
                        case "ready" -> client.setReady(true);
                        case "invite" -> System.out.println(invite(server));
                        default -> client.chat(line);
                    }
                }
                client.poll();
                if (server != null) {
                    server.poll(); // throws if the rules failed
                }
            }
        }
    }

    static String invite(Server<Pig> server) {
        if (server == null) {
            return "Ask the host.";
        }
        return server.invite().or(server::inviteProblem).orElse("No code yet.");
    }
}
