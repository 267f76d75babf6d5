package dev.tactus.arena.window;

import static java.awt.event.KeyEvent.VK_A;
import static java.awt.event.KeyEvent.VK_D;
import static java.awt.event.KeyEvent.VK_RIGHT;
import static java.awt.event.KeyEvent.VK_UP;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PressedKeysTest {
    private final PressedKeys keys = new PressedKeys();

    @Test
    void theLaterOfTwoOppositeKeysWinsUntilItIsReleased() {
        keys.press(VK_D);
        keys.press(VK_UP);
        keys.press(VK_A);
        assertThat(keys.dx()).isEqualTo(-1);
        assertThat(keys.dy()).isEqualTo(-1);

        keys.release(VK_A);
        assertThat(keys.dx()).isEqualTo(1);
    }

    @Test
    void aDirectionLastsWhileEitherOfItsKeysIsDown() {
        keys.press(VK_D);
        keys.press(VK_RIGHT);
        keys.release(VK_D);
        assertThat(keys.dx()).isEqualTo(1);

        keys.release(VK_RIGHT);
        assertThat(keys.dx()).isZero();
    }

    @Test
    void aRepeatIsNoNewPress() {
        assertThat(keys.press(VK_D)).isTrue();
        assertThat(keys.press(VK_D)).isFalse();

        keys.release(VK_D);
        assertThat(keys.dx()).isZero();
        assertThat(keys.press(VK_D)).isTrue();
    }
}
