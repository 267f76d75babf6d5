package dev.tactus.arena.window;

import static java.awt.event.KeyEvent.VK_A;
import static java.awt.event.KeyEvent.VK_D;
import static java.awt.event.KeyEvent.VK_L;
import static java.awt.event.KeyEvent.VK_O;
import static java.awt.event.KeyEvent.VK_P;
import static java.awt.event.KeyEvent.VK_R;
import static java.awt.event.KeyEvent.VK_SPACE;
import static java.awt.event.KeyEvent.VK_TAB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.arena.Tile;
import dev.tactus.match.ClientOptions;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LiveControllerTest {
    private static final int FRAME_MS = 10;

    private final WindowTestMatch match = new WindowTestMatch(WindowTestMatch.SETTINGS);
    private final HeadlessWindow<LiveController> ada = match.join("Ada", 200);

    @BeforeEach
    void arrive() {
        match.play(4000);
    }

    private int msUntilAdaIsDrawnWalking(int key) {
        double x = ada.body().x();
        ada.press(key);
        int ms = 0;
        for (; ms < 1000 && Math.abs(ada.body().x() - x) < 0.01; ms += FRAME_MS) {
            match.play(FRAME_MS);
        }
        ada.release(key);
        match.play(2000);
        return ms;
    }

    @Test
    void aKeyShowsAtOnceWithPredictionAndAfterARoundTripWithout() {
        assertThat(msUntilAdaIsDrawnWalking(VK_D)).isLessThanOrEqualTo(40);
        assertThat(ada.scene.confirmed.isPlaced()).isTrue();

        ada.tap(VK_P);
        match.play(1000);

        assertThat(msUntilAdaIsDrawnWalking(VK_A)).isBetween(200, 260);
        assertThat(ada.scene.confirmed.isPlaced()).isFalse();
    }

    @Test
    void aMispredictedPlayerSlidesAndEndsInTheRightPlace() {
        HeadlessWindow<LiveController> bob = match.join("Bob", 200);
        match.play(4000);
        SmoothedPosition drawn = bob.scene.avatar(ada.scene.self).body;
        double longestJump = 0;
        double longestDrawn = 0;
        ada.press(VK_D);
        for (int frame = 0; frame < 200; frame++) {
            if (frame == 30) {
                ada.release(VK_D);
            }
            double stateX = Scene.tiles(bob.scene.state.x(ada.scene.self));
            double drawnX = drawn.x();
            match.play(FRAME_MS);
            longestJump = Math.max(longestJump, Math.abs(Scene.tiles(bob.scene.state.x(ada.scene.self)) - stateX));
            longestDrawn = Math.max(longestDrawn, Math.abs(drawn.x() - drawnX));
        }

        assertThat(longestJump).isGreaterThan(0.8);
        assertThat(longestDrawn).isLessThan(0.25);
        assertThat(drawn.x()).isCloseTo(ada.body().x(), within(0.001));
    }

    @Test
    void switchingPredictionInMidWalkDoesNotJerkThePicture() {
        double start = ada.body().x();
        double longest = 0;
        ada.tap(VK_P);
        match.play(1000);
        ada.press(VK_D);
        for (int frame = 0; frame < 100; frame++) {
            if (frame == 30 || frame == 40) {
                ada.tap(VK_P);
            }
            double before = ada.body().x();
            match.play(FRAME_MS);
            longest = Math.max(longest, Math.abs(ada.body().x() - before));
        }

        assertThat(ada.body().x() - start).isGreaterThan(1.5);
        assertThat(longest).isLessThan(0.3);
    }

    @Test
    void aCursorShowsWhereItPointsUntilTheMouseLeavesTheWindow() {
        HeadlessWindow<LiveController> guest =
                match.join(ClientOptions.named("Guest").asSpectator(), 20, null);
        match.play(2000);
        Avatar seen = guest.scene.avatar(ada.scene.self);
        Camera camera = ada.panel.camera();
        ada.mouse(
                MouseEvent.MOUSE_MOVED, HeadlessWindow.WIDTH / 2 + 3 * camera.tilePixels(), HeadlessWindow.HEIGHT / 2);
        match.play(1000);
        assertThat(seen.hasCursor).isTrue();
        assertThat(seen.cursorX).isCloseTo(ada.body().x() + 3, within(0.05));
        assertThat(seen.cursorY).isCloseTo(ada.body().y(), within(0.05));

        ada.mouse(MouseEvent.MOUSE_EXITED, -1, -1);
        match.play(1000);
        assertThat(seen.hasCursor).isFalse();
    }

    @Test
    void losingTheFocusStopsAPlayerWhoWasWalking() {
        double start = ada.body().x();
        ada.press(VK_D);
        match.play(100);
        ada.loseFocus();
        match.play(1000);

        assertThat(ada.body().x() - start).isCloseTo(0.5, within(0.1));
    }

    @Test
    void spaceFellsTheMarkedTree() {
        TilePosition tree = ada.scene.target;
        ada.tap(VK_SPACE);
        match.play(50);

        assertThat(ada.scene.state.tile(tree.column(), tree.row())).isEqualTo(Tile.STUMP);
        assertThat(ada.scene.falls())
                .singleElement()
                .extracting(FallingTree::position)
                .isEqualTo(tree);
        match.play(2000);
        assertThat(ada.scene.falls()).isEmpty();
        assertThat(Scoreboard.rows(ada.scene).get(0).score).isEqualTo(1);
    }

    @Test
    void aClickOnACrownFellsItsTree() {
        TilePosition tree = ada.scene.target;
        Camera camera = ada.panel.camera();
        ada.mouse(MouseEvent.MOUSE_PRESSED, (int) camera.pointX(tree.x()), (int) camera.pointY(tree.y() - 0.8));
        match.play(1000);

        assertThat(ada.scene.state.tile(tree.column(), tree.row())).isEqualTo(Tile.STUMP);
    }

    @Test
    void namesAndChatInAnyScriptArriveOnceAndUnchanged() {
        HeadlessWindow<LiveController> other = match.join("<html>李", 20);
        match.play(2000);
        assertThat(other.controller.say("<html><b>مرحبا 🌲")).isTrue();
        match.play(1000);

        assertThat(ada.chat()).containsExactly("<html>李 <html><b>مرحبا 🌲", "<html>李 joined", "Ada joined");
        assertThat(other.scene.present()).extracting(Avatar::label).containsExactly("Ada", "<html>李");
    }

    @Test
    void aLineThatCannotBeSaidIsRefusedWithTheReason() {
        assertThat(ada.controller.say("é".repeat(121))).isFalse();

        assertThat(ada.chat().get(0)).startsWith("Not sent").contains("240 bytes");
    }

    @Test
    void aPlayerWhoWasRemovedIsToldWhyAndCanJoinAgain() {
        assertThat(ada.controller.problem()).isEmpty();
        match.server.room().kick(ada.scene.self, "Time for bed.");
        match.play(1000);
        assertThat(ada.controller.problem().orElseThrow()).contains("Time for bed.");
        assertThat(ada.controller.canChat()).isFalse();

        ada.tap(VK_R);
        match.play(4000);

        assertThat(ada.controller.problem()).isEmpty();
        assertThat(ada.scene.present()).extracting(avatar -> avatar.player).containsExactly(ada.scene.self);
    }

    @Test
    void aSpectatorFollowsOnePlayerAfterAnotherAndSendsNothing() {
        match.join("Bob", 20);
        HeadlessWindow<LiveController> guest =
                match.join(ClientOptions.named("Guest").asSpectator(), 20, null);
        match.play(2000);
        guest.tap(VK_D);
        guest.tap(VK_SPACE);
        List<Integer> followed = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            followed.add(guest.scene.focus);
            guest.tap(VK_TAB);
            match.play(FRAME_MS);
        }

        assertThat(followed).containsExactly(0, 1, 0);
        assertThat(guest.controller.canChat()).isFalse();
    }

    @Test
    void keysStepThroughLagAndLossAndIgnoreRepeats() {
        List<String> asked = new ArrayList<>();
        HeadlessWindow<LiveController> bob = match.join(ClientOptions.named(" "), 20, new LinkEmulatorControl() {
            @Override
            public void degrade(int lagMs, int lossPercent) {
                asked.add(lagMs + "/" + lossPercent);
            }

            @Override
            public String explain(String message) {
                return "Explained: " + message;
            }
        });
        bob.press(VK_O);
        bob.press(VK_O);
        for (int i = 0; i < 4; i++) {
            bob.tap(VK_L);
        }
        match.play(2000);

        assertThat(asked).containsExactly("0/5", "50/5", "150/5", "300/5", "0/5");
        assertThat(bob.controller.problem().orElseThrow())
                .startsWith("Explained: ")
                .contains("name");
    }
}
