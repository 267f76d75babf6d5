package dev.tactus.internal.simulate;

import dev.tactus.match.LobbyMember;
import dev.tactus.match.LocalPlayer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Acts for one client in a lobby, and checks the chat that it is told of. A line is its author and a serial that only grows. */
final class LobbyCheck {
    /** The two hosts of a split each have a part of an author's lines, so only those of one host have an order. */
    private final Map<String, Integer> newestByHostAndAuthor = new HashMap<>();

    private final Set<String> heard = new HashSet<>();
    private final RunPlan plan;
    private final RunFindings findings;
    private final String client;
    private int lines;
    private String lastHost = "";

    /** The time of the first poll with lines at that host. It can still bring lines of the one before. */
    private long hostChangeNs = -1;

    LobbyCheck(RunPlan plan, RunFindings findings, String client) {
        this.plan = plan;
        this.findings = findings;
        this.client = client;
    }

    /** Has a player chat, change their join data, and mostly be ready. */
    void act(LocalPlayer player, InputAudit tracker) {
        player.chat(tracker.author + " " + ++lines + " " + tracker.seatName);
        if (plan.oneIn(3)) {
            player.setJoinData(new byte[2 * plan.random.nextInt(1, 5)]);
        }
        player.setReady(!plan.oneIn(8));
    }

    void onLobby(List<LobbyMember> members) {
        int[] players = members.stream()
                .mapToInt(LobbyMember::player)
                .filter(player -> player >= 0)
                .toArray();
        if (Arrays.stream(players).distinct().count() != players.length) {
            findings.fail(client + " was shown a lobby with a player twice");
        }
    }

    void onChat(String host, String name, String text, long nowNs) {
        if (!host.equals(lastHost)) {
            hostChangeNs = lastHost.isEmpty() ? -1 : nowNs;
            lastHost = host;
        }
        List<String> words = List.of(text.split(" ", 3));
        int serial = Integer.parseInt(words.get(1));
        Integer before = nowNs == hostChangeNs ? null : newestByHostAndAuthor.put(host + " " + words.get(0), serial);
        if (!words.get(2).equals(name) || !heard.add(text) || (before != null && before >= serial)) {
            findings.fail(client + " got the line \"" + text + "\" twice, out of order or under the name " + name);
        }
        findings.count(Fault.CHAT, 1);
    }
}
