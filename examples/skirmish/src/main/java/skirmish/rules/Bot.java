package skirmish.rules;

import dev.tactus.game.Dice;

/** Commands an army whose player is away. It is part of the step, so it runs on every peer and sends nothing. */
final class Bot {
    private static final int SOLDIERS_TO_ATTACK = 6;

    private Bot() {}

    static Order decide(Battle battle, Army army, Dice dice) {
        for (Army enemy : battle.armies) {
            if (enemy.team != army.team && !enemy.isDefeated()) {
                var march = new Order.March((int) enemy.base.x, (int) enemy.base.y);
                boolean isUnderWay = army.rallyX == march.x() && army.rallyY == march.y();
                if (!isUnderWay && battle.soldiers(army) >= SOLDIERS_TO_ATTACK) {
                    return march;
                }
                break;
            }
        }
        return new Order.Train(dice.nextInt(2) == 0 ? Kind.KNIGHT : Kind.ARCHER);
    }
}
