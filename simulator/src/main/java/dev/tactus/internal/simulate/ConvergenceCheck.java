package dev.tactus.internal.simulate;

import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.util.List;
import java.util.stream.Collectors;

/** Says what the peers of one room have yet to do after the faults, and checks their inputs at the end. */
final class ConvergenceCheck {
    private final RunFixture fixture;
    private final RunPlan plan;
    private final ServerCheck serverCheck;

    ConvergenceCheck(RunFixture fixture) {
        this.fixture = fixture;
        plan = fixture.plan;
        serverCheck = fixture.serverCheck;
    }

    /** Ends the match. If everybody has left, the last one may still wait for players. It then has no ticks, and cannot end. */
    void endMatch() {
        if (hasLastMatch()) {
            fixture.host.rooms().forEach(room -> room.end(new byte[0]));
        }
    }

    /** Checks that each input has had the right outcome. */
    void verify() {
        if (fixture.host.isMatchLost()) {
            fixture.findings.count(Fault.MATCH_LOST, 1);
            return;
        }
        for (RandomClient peer : fixture.clients) {
            for (RandomPlayer player : peer.players) {
                if (plan.kind == RunKind.MIGRATION && !peer.isActive()) {
                    player.tracker.excuseUndoing();
                }
                player.tracker.verify(peer.isActive(), serverCheck.latestMatch, serverCheck.generation());
            }
        }
        serverCheck.host().verify(hasLastMatch(), serverCheck.latestMatch, serverCheck.generation());
    }

    private boolean hasLastMatch() {
        return serverCheck.match() == serverCheck.latestMatch;
    }

    String whatIsUnsettled() {
        if (fixture.host.isMatchLost()) {
            return "";
        }
        String servers = fixture.host.whatIsUnsettled();
        if (!servers.isEmpty()) {
            return servers;
        }
        List<RandomClient> active = fixture.active();
        if (active.stream().allMatch(peer -> peer.spectator) && !hasLastMatch()) {
            return "";
        }
        for (RandomClient peer : active) {
            String lag = whatLags(peer);
            if (!lag.isEmpty()) {
                return peer.tracker.name + lag;
            } else if (!active.stream().allMatch(peer::hasSignalOf)) {
                return peer.tracker.name + " lacks another player's last signal";
            }
        }
        List<String> present = serverCheck.present();
        for (int player = 0; player < present.size(); player++) {
            String name = present.get(player);
            if (!name.isEmpty()
                    && active.stream()
                            .flatMap(peer -> peer.players.stream())
                            .noneMatch(playing -> playing.tracker.seatName.equals(name))) {
                if (plan.shortGrace || serverCheck.held(player) != InputAudit.NONE) {
                    return name + " has gone, but is still " + (plan.shortGrace ? "present" : "holding an input");
                } else if (serverCheck.isConnected(player)) {
                    return name + " has gone, but is still connected";
                }
            }
        }
        return "";
    }

    private String whatLags(RandomClient peer) {
        Client<DigestWorld> client = peer.client;
        long behind = fixture.host.room().orElseThrow().tick() - client.confirmedTick();
        if (client.status().phase() != Status.Phase.LIVE || client.confirmedState().match != serverCheck.latestMatch) {
            return " is " + client.status().phase() + ", and not live in the last match";
        } else if (client.confirmedState().generation != serverCheck.generation()) {
            return " is still in the history of a server that was killed";
        } else if (peer.corruptionCheck.isCorrupt()
                || peer.corruptionCheck.reports() != client.count(Counter.REPAIRS)) {
            return " has a corruption that is not repaired, or not reported";
        } else if (client.tickRate() != plan.tickRate) {
            return " is at " + client.tickRate() + " ticks a second, and not at " + plan.tickRate;
        } else if (behind > 2 + plan.tickRate / 2) {
            return " is " + behind + " ticks behind";
        } else if (peer.unreported() > 0 || client.statistics().queuedInputs() > 0) {
            return " has " + peer.unreported() + " inputs without an outcome";
        }
        return peer.players.stream().map(this::whatLags).collect(Collectors.joining());
    }

    private String whatLags(RandomPlayer player) {
        int index = player.controls.player();
        if (!serverCheck.present().get(index).equals(player.tracker.seatName)) {
            return " is not in seat " + index;
        } else if (!serverCheck.isConnected(index)) {
            return " is live, but the game has the link of seat " + index + " as down";
        }
        int held = serverCheck.held(index);
        return held == player.held()
                ? ""
                : " holds input " + player.held() + " in seat " + index + ", but the game has " + held;
    }

    String whoHasNotSeenTheEnd() {
        if (!hasLastMatch()) {
            return "";
        }
        String servers = fixture.host.whatIsUnsettled();
        for (RandomClient peer : fixture.active()) {
            if (!peer.hasSeenEndOf(serverCheck.latestMatch)) {
                return peer.tracker.name + " has not seen the match end";
            } else if (peer.client.confirmedState().digest != serverCheck.stateDigest()) {
                return peer.tracker.name + " has ended in another state than the server";
            }
        }
        return servers;
    }
}
