package skirmish.window;

import dev.tactus.game.Message;
import dev.tactus.match.Client;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.LocalPlayer;
import java.awt.event.KeyEvent;
import java.util.Set;
import skirmish.rules.Army;
import skirmish.rules.Battle;
import skirmish.rules.Kind;
import skirmish.rules.Order;
import skirmish.rules.Team;
import skirmish.rules.Unit;

/** Turns one local player's keys into calls to Tactus. Their cursor stays on this machine. */
final class Controls {
    private static final int CURSOR_STEP = 7;

    final LocalPlayer local;
    final String name;
    int x;
    int y = Battle.HEIGHT / 2;

    private final Client<Battle> client;
    private final int index;

    Controls(Client<Battle> client, int index, String name) {
        this.client = client;
        this.index = index;
        this.name = name;
        local = client.localPlayers().get(index);
        x = Battle.WIDTH / 2 - 60 + 120 * index;
    }

    void press(int key) {
        for (Action action : Action.values()) {
            if (action.key(index) == key) {
                client.lobby().stream()
                        .filter(member -> member.player() == local.player())
                        .forEach(me -> choose(action, me));
                if (army() != null) {
                    command(action);
                }
            }
        }
    }

    private void choose(Action action, LobbyMember me) {
        switch (action) {
            case TEAM ->
                local.setJoinData(Message.decode(me.joinData(), Team.class).other());
            case READY -> local.setReady(!me.isReady());
            default -> {}
        }
    }

    private void command(Action action) {
        switch (action) {
            case KNIGHT -> local.send(new Order.Train(Kind.KNIGHT));
            case ARCHER -> local.send(new Order.Train(Kind.ARCHER));
            case MARCH -> local.send(new Order.March(x, y));
            case ATTACK -> {
                Unit enemy = client.state().nearestEnemy(army().team, x, y, Double.MAX_VALUE);
                if (enemy != null) {
                    local.send(new Order.Attack(enemy.id));
                }
            }
            case SURRENDER -> local.send(new Order.Surrender());
            default -> {}
        }
    }

    void moveCursor(Set<Integer> held) {
        if (army() != null) {
            x = Math.max(0, Math.min(Battle.WIDTH, x + step(held, Action.RIGHT) - step(held, Action.LEFT)));
            y = Math.max(0, Math.min(Battle.HEIGHT, y + step(held, Action.DOWN) - step(held, Action.UP)));
        }
    }

    private int step(Set<Integer> held, Action direction) {
        return held.contains(direction.key(index)) ? CURSOR_STEP : 0;
    }

    /** The player's army while they can command it, and otherwise null. Typing in the lobby must send no orders. */
    Army army() {
        Army army = client.status().isLive() ? client.state().armyOf(local.player()) : null;
        return army == null || army.isDefeated() ? null : army;
    }

    String help() {
        if (!client.lobby().isEmpty()) {
            return "[%s] change team    [%s] ready".formatted(key(Action.TEAM), key(Action.READY));
        }
        if (army() == null) {
            return "watching";
        }
        return "[%s] cursor   [%s] knight, %d gold   [%s] archer, %d gold   [%s] march there   [%s] attack nearest   [%s] surrender"
                .formatted(
                        index == 0 ? "WASD" : "Arrows",
                        key(Action.KNIGHT),
                        Kind.KNIGHT.cost,
                        key(Action.ARCHER),
                        Kind.ARCHER.cost,
                        key(Action.MARCH),
                        key(Action.ATTACK),
                        key(Action.SURRENDER));
    }

    private String key(Action action) {
        return KeyEvent.getKeyText(action.key(index));
    }
}
