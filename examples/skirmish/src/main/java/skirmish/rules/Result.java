package skirmish.rules;

import dev.tactus.game.Message;
import java.util.List;

/** The teams that still have a base at the end: the winner, or none in a draw. */
public record Result(List<Team> survivors) implements Message {}
