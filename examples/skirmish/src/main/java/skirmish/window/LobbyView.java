package skirmish.window;

import dev.tactus.game.Message;
import dev.tactus.match.Client;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Status;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;
import skirmish.rules.Battle;
import skirmish.rules.Team;

/** Draws the lobby over the field: the last match's result, and who is on which team. */
final class LobbyView {
    private static final Color SHADE = new Color(0xc814181d, true);
    private static final int MIDDLE = Battle.WIDTH / 2;

    private LobbyView() {}

    static void draw(Graphics2D g, Client<Battle> client) {
        g.setColor(SHADE);
        g.fillRect(0, 0, Battle.WIDTH, Battle.HEIGHT);
        if (client.status().phase() == Status.Phase.ENDED) {
            List<Team> survivors = client.state().survivors();
            if (survivors.size() == 1) {
                Pen.centred(g, Pen.name(survivors.get(0)) + " wins", MIDDLE, 62, 38, Pen.colour(survivors.get(0)));
            } else {
                Pen.centred(g, "A draw", MIDDLE, 62, 38, Pen.TEXT);
            }
            Pen.centred(g, "The rematch begins when everybody is ready.", MIDDLE, 92, 15, Pen.FAINT);
        } else {
            Pen.centred(g, "Skirmish", MIDDLE, 62, 38, Pen.TEXT);
            Pen.centred(
                    g,
                    "Destroy the other team's bases. The match begins when everybody is ready.",
                    MIDDLE,
                    92,
                    15,
                    Pen.FAINT);
        }
        drawTeam(g, Team.RED, MIDDLE - 320, client.lobby());
        drawTeam(g, Team.BLUE, MIDDLE + 10, client.lobby());
    }

    private static void drawTeam(Graphics2D g, Team team, int x, List<LobbyMember> lobby) {
        g.setColor(Pen.PANEL);
        g.fillRoundRect(x, 115, 310, 165, 12, 12);
        Pen.text(g, Pen.name(team), x + 18, 146, 20, Pen.colour(team));
        List<LobbyMember> members = lobby.stream()
                .filter(member -> member.player() != Client.NO_PLAYER)
                .filter(member -> Message.decode(member.joinData(), Team.class) == team)
                .toList();
        int y = 178;
        if (members.isEmpty()) {
            Pen.text(g, "The computer plays this side.", x + 18, y, 15, Pen.FAINT);
        }
        for (LobbyMember member : members) {
            String state = !member.isConnected() ? "link down" : member.isReady() ? "ready" : "not ready";
            Graphics2D column = (Graphics2D) g.create(x + 18, 0, 196, Battle.HEIGHT); // cuts a long name off
            Pen.text(column, member.name(), 0, y, 16, Pen.TEXT);
            column.dispose();
            Pen.text(g, state, x + 222, y, 14, member.isReady() ? Pen.GOOD : Pen.FAINT);
            y += 27;
        }
    }
}
