package skirmish;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.util.List;
import javax.swing.SwingUtilities;
import skirmish.rules.Battle;
import skirmish.rules.SkirmishGame;
import skirmish.rules.Team;
import skirmish.window.GameWindow;

/** Hosts or joins a match, and opens the window. */
public final class Main {
    static final SkirmishGame GAME = new SkirmishGame();
    static final Settings SETTINGS = Settings.defaults()
            .with(Settings.LOBBY_ENABLED, true)
            .with(Settings.MAX_PLAYERS, 4)
            .with(Settings.PREDICTION_ENABLED, true);

    private static final String USAGE = """
            Usage: host NAME [NAME]          host for this machine, and play
                   host-public NAME [NAME]   host for other machines too, on UDP port 7777
                   join ADDRESS NAME [NAME]  play on a host
            A second name is a second player at this keyboard.""";

    private Main() {}

    public static void main(String[] args) {
        String mode = args.length == 0 ? "" : args[0];
        List<String> names = List.of(args).subList(Math.min(args.length, mode.equals("join") ? 2 : 1), args.length);
        if (!List.of("host", "host-public", "join").contains(mode) || names.isEmpty() || names.size() > 2) {
            System.err.println(USAGE);
            System.exit(2);
        }
        if (mode.equals("join")) {
            play(args[1], names, Team.BLUE, () -> {}, () -> {});
        } else {
            Settings settings = mode.equals("host") ? SETTINGS : SETTINGS.with(Settings.BIND, "0.0.0.0");
            Server<Battle> server = Tactus.host(GAME, ServerOptions.of(settings));
            play("127.0.0.1:" + server.port(), names, Team.RED, server::poll, server::close);
        }
    }

    /** Two players at one keyboard begin as opponents. */
    static ClientOptions players(List<String> names, Team team) {
        ClientOptions first =
                ClientOptions.named(names.get(0)).withSettings(SETTINGS).withJoinData(team);
        return names.size() == 1 ? first : first.withLocalPlayer(names.get(1), team.other());
    }

    private static void play(String address, List<String> names, Team team, Runnable eachFrame, Runnable onClose) {
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            error.printStackTrace();
            System.exit(1); // Swing would carry on, without a window or with a dead one
        });
        SwingUtilities.invokeLater(() -> {
            var window = new GameWindow(names, listener -> Tactus.join(address, GAME, players(names, team), listener));
            window.open(eachFrame, onClose);
        });
    }
}
