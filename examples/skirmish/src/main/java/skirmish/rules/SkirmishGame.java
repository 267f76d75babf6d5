package skirmish.rules;

import dev.tactus.game.DelegatingGame;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Message;
import java.util.random.RandomGenerator;

/** What a host, a player or the tactus command hands to the engine. */
public final class SkirmishGame extends DelegatingGame<Battle> {
    public SkirmishGame() {
        super(Game.of("skirmish", 1, setup -> new Battle())
                .withCommands(Order.class)
                .withJoinData(Team.class)
                .withLocalPlayers(2));
    }

    /** For tests. Of the random orders that they make by default, one in four would be a surrender. */
    @Override
    public byte[] sampleInput(int player, Event.Kind kind, Battle battle, RandomGenerator random) {
        if (kind != Event.Kind.COMMAND || battle.units.isEmpty()) {
            return null;
        }
        Unit unit = battle.units.get(random.nextInt(battle.units.size()));
        Order order = switch (random.nextInt(4)) {
            case 0 -> new Order.Train(Kind.KNIGHT);
            case 1 -> new Order.Train(Kind.ARCHER);
            case 2 -> new Order.March((int) unit.x, (int) unit.y);
            default -> new Order.Attack(unit.id);
        };
        return Message.encode(random.nextInt(300) == 0 ? new Order.Surrender() : order);
    }
}
