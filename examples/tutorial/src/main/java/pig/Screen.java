package pig;

import dev.tactus.game.Message;
import dev.tactus.match.ClientListener;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Status;
import java.util.List;

/** Prints what happens to a client. */
final class Screen implements ClientListener<Pig> {
    @Override
    public void onStatus(Status status) {
        System.out.println(status.message());
    }

    @Override
    public void onEffect(Object effect, long tick) {
        System.out.println(effect);
    }

    @Override
    public void onEnd(byte[] result) {
        System.out.println(Message.decode(result, Pig.Winner.class).name() + " wins!");
    }

    @Override
    public void onLobby(List<LobbyMember> members) {
        if (!members.isEmpty()) {
            System.out.println(members.stream()
                    .map(member -> member.name() + (member.isReady() ? " (ready)" : ""))
                    .toList());
        }
    }

    @Override
    public void onChat(int player, String name, String text) {
        System.out.println(name + ": " + text);
    }
}
