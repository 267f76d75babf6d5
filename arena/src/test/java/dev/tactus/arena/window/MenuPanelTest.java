package dev.tactus.arena.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.tactus.arena.ArenaGame;
import dev.tactus.match.ServerInfo;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MenuPanelTest {
    private final BufferedImage image = new BufferedImage(800, 560, BufferedImage.TYPE_INT_RGB);
    private final List<MenuChoice> choices = new ArrayList<>();
    private MenuPanel menu;

    private record Found(
            String address,
            String name,
            String game,
            int version,
            int players,
            int maxPlayers,
            boolean needsPassword,
            long roundTripNs)
            implements ServerInfo {}

    @BeforeEach
    void needFonts() {
        try {
            TextPainter.width(image.createGraphics(), WindowTheme.PLAIN, "a");
        } catch (RuntimeException | LinkageError | InternalError e) {
            abort("This machine has no fonts: " + e);
        }
        menu = new MenuPanel("Ada", "A note.", choices::add);
        menu.setSize(image.getWidth(), image.getHeight());
        menu.doLayout();
    }

    @Test
    void eachButtonPassesOnWhatWasTyped() {
        field(1).setText(" pass ");
        field(2).setText(" example.org ");

        press("Host a game");
        press("Play with bots");
        press("Join");

        assertThat(choices)
                .containsExactly(
                        new MenuChoice(MenuChoice.Kind.HOST, "Ada", " pass ", ""),
                        new MenuChoice(MenuChoice.Kind.BOTS, "Ada", " pass ", ""),
                        new MenuChoice(MenuChoice.Kind.JOIN, "Ada", " pass ", "example.org"));
        assertThat(choices.toString()).doesNotContain("pass");
    }

    @Test
    void anEmptyFieldGivesAMessageAndNoChoice() {
        assertThat(showsAnError()).isFalse();

        press("Join");
        field(0).setText(" ");
        press("Host a game");

        assertThat(choices).isEmpty();
        assertThat(showsAnError()).isTrue();
    }

    @Test
    void aClickJoinsAListedGameAndOtherGamesAreNotListed() {
        menu.showGames(List.of(found("192.0.2.1:1", "chess"), found("192.0.2.2:2", ArenaGame.INSTANCE.id())));
        Component list = all(JScrollPane.class).get(0).getViewport().getView();

        for (int y : new int[] {10, 70}) {
            MouseEvent click =
                    new MouseEvent(list, MouseEvent.MOUSE_PRESSED, 0, 0, 10, y, 10, y, 1, false, MouseEvent.BUTTON1);
            // Swing's own listeners on a list need a display.
            Arrays.stream(list.getMouseListeners())
                    .filter(listener -> listener.getClass().getEnclosingClass() == LanGameList.class)
                    .forEach(listener -> listener.mousePressed(click));
        }

        assertThat(choices).containsExactly(new MenuChoice(MenuChoice.Kind.JOIN, "Ada", "", "192.0.2.2:2"));
    }

    private static ServerInfo found(String address, String game) {
        return new Found(address, "A game", game, ArenaGame.INSTANCE.version(), 1, 16, false, 1);
    }

    private boolean showsAnError() {
        Graphics2D g = image.createGraphics();
        menu.paintComponent(g);
        return Arrays.stream(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                .anyMatch(pixel -> pixel == WindowTheme.BAD.getRGB());
    }

    private JTextField field(int index) {
        return all(JTextField.class).get(index);
    }

    private void press(String label) {
        all(MenuButton.class).stream()
                .filter(button -> button.getText().equals(label))
                .forEach(button -> button.doClick(0));
    }

    private <T> List<T> all(Class<T> type) {
        return Arrays.stream(menu.getComponents())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
