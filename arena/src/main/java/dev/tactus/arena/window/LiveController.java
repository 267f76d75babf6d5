package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.CursorReader;
import dev.tactus.arena.InputWriter;
import dev.tactus.arena.PathWatcher;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Server;
import dev.tactus.match.Status;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.awt.event.KeyEvent;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Controls a live match: sends keys and mouse to the client as inputs, and updates the {@link Scene} from its events.
 */
final class LiveController implements WindowController {
    private static final int[] LAGS_MS = {0, 50, 150, 300};
    private static final int[] LOSSES_PERCENT = {0, 5, 20};

    /** The time between chops while Space is held. */
    private static final long SWING_NS = 350_000_000;

    /**
     * A frame may step this many more ticks than its duration explains. Any beyond that are smoothed like a correction.
     */
    private static final int SPARE_TICKS = 2;

    private final Scene scene = new Scene();
    private final InputWriter inputs = new InputWriter();
    private final CursorReader cursors = new CursorReader();
    private final NetworkPanel network = new NetworkPanel();
    private final InvitationPanel invitationPanel = new InvitationPanel();
    private final LiveMatch match;
    private final PathWatcher path;
    private final boolean spectator;
    private final @Nullable LinkEmulatorControl emulator;
    private Client<Arena> client;
    private @Nullable Point mouse;
    private long advancesLeft;
    private int lag;
    private int loss;
    private boolean chopping;
    private long swungNs = -SWING_NS;

    LiveController(LiveMatch match) {
        this.match = match;
        spectator = match.spectator();
        emulator = match.emulator();
        path = new PathWatcher(match.listener()::onPath);
        client = match.join().apply(new SceneUpdater());
    }

    /** Whether the server has let the client in, or the attempt has failed. */
    boolean hasAnswer() {
        return client.status().phase() != Status.Phase.CONNECTING;
    }

    @Override
    public Scene scene() {
        return scene;
    }

    @Override
    public void awaitFrame(int framesPerSecond) {
        client.awaitFrame(framesPerSecond);
    }

    @Override
    public boolean pacesFrames() {
        return true;
    }

    @Override
    public void frame(Camera camera, long elapsedNs) {
        scene.nowNs += elapsedNs;
        if (chopping && scene.nowNs - swungNs >= SWING_NS) {
            chop(nearestTree());
        }
        advancesLeft = SPARE_TICKS + elapsedNs * client.tickRate() / 1_000_000_000L;
        client.poll();
        path.check(client);
        scene.self = client.player();
        scene.target = nearestTree();
        markConfirmedPlace();
        scene.frame(client.tickFraction(), elapsedNs);
        camera.follow(scene);
        network.sample(client, scene.nowNs);
        if (mouse != null && isPlaying()) {
            // The world scrolls under a mouse that stands still, so the cursor is sent in every frame.
            DirectBuffer cursor = inputs.point(units(camera.tilesX(mouse.x)), units(camera.tilesY(mouse.y)));
            client.signal(cursor, 0, cursor.capacity());
        }
    }

    private static int units(double tiles) {
        return (int) (tiles * Arena.TILE_UNITS);
    }

    private void markConfirmedPlace() {
        int self = client.player();
        if (isPlaying()
                && client.isPredictionEnabled()
                && client.confirmedState().isPresent(self)) {
            Arena confirmed = client.confirmedState();
            scene.confirmed.advance(Scene.tiles(confirmed.x(self)), Scene.tiles(confirmed.y(self)));
        } else {
            scene.confirmed.remove();
        }
    }

    private boolean isPlaying() {
        return !spectator && client.status().isLive() && client.state().isPresent(client.player());
    }

    private @Nullable TilePosition nearestTree() {
        return isPlaying() ? TilePosition.treeFor(client.state(), client.player()) : null;
    }

    private void chop(@Nullable TilePosition tree) {
        if (tree != null) {
            swungNs = scene.nowNs;
            DirectBuffer chop = inputs.chop(tree.column(), tree.row());
            client.send(chop, 0, chop.capacity());
        }
    }

    @Override
    public void onPress(int key) {
        switch (key) {
            case KeyEvent.VK_SPACE -> chop(nearestTree());
            case KeyEvent.VK_P -> client.setPredictionEnabled(!client.isPredictionEnabled());
            case KeyEvent.VK_L -> degrade(lag + 1, loss);
            case KeyEvent.VK_O -> degrade(lag, loss + 1);
            case KeyEvent.VK_TAB -> scene.focusNext();
            case KeyEvent.VK_R -> joinAgain();
            case KeyEvent.VK_C -> inviteCode().ifPresent(this::copy);
            default -> {}
        }
    }

    /** A player who has taken the match over holds its code. */
    private Optional<Invitation> invitation() {
        return client.server()
                .flatMap(Server::invite)
                .map(code -> new Invitation(code, "You have taken this match over."))
                .or(match.invitation());
    }

    private Optional<String> inviteCode() {
        return invitation().map(Invitation::code).filter(code -> !code.isEmpty());
    }

    private void copy(String code) {
        try {
            Toolkit.getDefaultToolkit().getSystemClipboard().setContents(new StringSelection(code), null);
            invitationPanel.onCopied(scene.nowNs);
        } catch (IllegalStateException e) {
            note("Not copied: another program is using the clipboard. Try again.");
        }
    }

    private void degrade(int newLag, int newLoss) {
        if (emulator != null) {
            lag = newLag % LAGS_MS.length;
            loss = newLoss % LOSSES_PERCENT.length;
            emulator.degrade(LAGS_MS[lag], LOSSES_PERCENT[loss]);
        }
    }

    private void joinAgain() {
        if (client.status().isClosed()) {
            client.close();
            scene.present().forEach(avatar -> avatar.hasCursor = false);
            client = match.join().apply(new SceneUpdater());
        }
    }

    /** Sent from the key's own event: waiting for the next frame would add half a frame to every input. */
    @Override
    public void onKeys(PressedKeys keys) {
        chopping = keys.isDown(KeyEvent.VK_SPACE);
        if (!spectator) {
            DirectBuffer walk = inputs.walk(keys.dx(), keys.dy());
            client.hold(walk, 0, walk.capacity());
        }
    }

    @Override
    public void onPoint(Camera camera, int x, int y) {
        mouse = new Point(x, y);
    }

    @Override
    public void onMouseGone() {
        mouse = null;
        if (!spectator) {
            client.signal(new byte[0]);
        }
    }

    /** A tree's crown is drawn over the tile north of its trunk, so a click there chops that tree. */
    @Override
    public void onClick(Camera camera, int x, int y) {
        TilePosition under = TilePosition.under(camera.tilesX(x), camera.tilesY(y));
        for (TilePosition position : List.of(new TilePosition(under.column(), under.row() + 1), under)) {
            if (isPlaying() && position.canBeChopped(client.state(), client.player())) {
                chop(position);
                return;
            }
        }
    }

    @Override
    public boolean canChat() {
        return !spectator && client.hasState() && !client.status().isClosed();
    }

    @Override
    public boolean say(String line) {
        try {
            DirectBuffer say = inputs.say(line);
            if (client.send(say, 0, say.capacity()) != Client.NOT_QUEUED) {
                return true;
            }
            note("Not sent: the match takes no input now.");
        } catch (IllegalArgumentException e) {
            note("Not sent. " + e.getMessage() + ".");
        }
        return false;
    }

    private void note(String text) {
        scene.chat.add(ChatLog.NOBODY, "", text, scene.nowNs);
    }

    @Override
    public List<Hint> hints() {
        if (client.status().isClosed()) {
            return List.of(new Hint("R", "join again"), new Hint("Ctrl Q", "quit"));
        }
        if (!client.hasState()) {
            return List.of(new Hint("Ctrl Q", "quit"));
        }
        List<Hint> hints = new ArrayList<>();
        if (spectator) {
            hints.add(new Hint("Tab", "next player"));
        } else {
            hints.add(new Hint("WASD", "walk"));
            hints.add(new Hint("Space", "chop"));
            hints.add(new Hint("Enter", "chat"));
            hints.add(new Hint("P", "prediction"));
        }
        if (emulator != null) {
            hints.add(new Hint("L", "lag"));
            hints.add(new Hint("O", "loss"));
        }
        return hints;
    }

    @Override
    public void paint(Graphics2D g, Camera camera) {
        Status status = client.status();
        if (client.hasState() && !status.isClosed()) {
            network.paint(g, client, LAGS_MS[lag], LOSSES_PERCENT[loss]);
            invitation().ifPresent(shown -> invitationPanel.paint(g, camera, shown, scene.nowNs));
        }
        if (!status.isLive()) {
            StatusNotice.of(
                            status,
                            message(),
                            client.hasState(),
                            client.statistics().progress())
                    .paint(g, camera, scene.nowNs);
        }
    }

    private String message() {
        String message = client.status().message();
        return emulator == null ? message : emulator.explain(message);
    }

    @Override
    public Optional<String> problem() {
        return client.status().isClosed() ? Optional.of(message()) : Optional.empty();
    }

    @Override
    public void close() {
        client.close();
    }

    private final class SceneUpdater implements ClientListener<Arena> {
        /** Arena has nothing to choose in a lobby. */
        @Override
        public void onLobby(List<LobbyMember> members) {
            if (!members.isEmpty() && !spectator) {
                client.setReady(true);
            }
        }

        @Override
        public void onLoad(Arena state) {
            scene.load(state, client::name);
        }

        /** Smooths a burst of ticks like a correction. Bursts come when prediction starts or late bundles arrive. */
        @Override
        public void onAdvance(Arena state, long tick) {
            if (advancesLeft-- > 0) {
                scene.advance(state);
            } else {
                scene.correct(state);
            }
        }

        @Override
        public void onCorrection(Arena state, long tick) {
            scene.correct(state);
        }

        @Override
        public void onTick(Arena state, Tick tick) {
            scene.read(tick);
        }

        @Override
        public void onEffect(Object effect, long tick) {
            scene.showEffect(effect);
        }

        @Override
        public void onSignal(int player, DirectBuffer value) {
            if (cursors.read(value)) {
                scene.avatar(player).point(Scene.tiles(cursors.x()), Scene.tiles(cursors.y()));
            }
        }

        @Override
        public void onLeaveView(int player) {
            scene.avatar(player).hasCursor = false;
        }

        @Override
        public void onHostChange(long tick) {
            note(
                    client.server().isPresent()
                            ? "The host has left. You host the match now."
                            : "The match has a new host.");
            match.listener().onHostChange(tick);
        }

        @Override
        public void onRepair(DesyncReport report) {
            note("The state had drifted by tick " + report.firstDifferingTick() + ", and is repaired.");
        }

        @Override
        public void onFileError(UncheckedIOException error) {
            note(String.valueOf(error.getMessage()));
        }
    }
}
