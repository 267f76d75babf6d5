package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.ServerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the host's admission hook has to say about join data that changes in a lobby. */
class JoinDataChangeTest {
    private final List<String> asked = new ArrayList<>();
    private final List<CompletableFuture<Verdict>> verdicts = new ArrayList<>();
    private final ServerFixture fixture =
            new ServerFixture(ServerOptions.of(DEFAULTS.with(Settings.LOBBY_ENABLED, true))
                    .withAdmission(request -> {
                        if (!request.isChange()) {
                            return CompletableFuture.completedFuture(Verdict.admit());
                        }
                        asked.add(new String(request.joinData(), UTF_8));
                        verdicts.add(new CompletableFuture<>());
                        return verdicts.get(verdicts.size() - 1);
                    }));
    private final ScenarioClient ann =
            fixture.enterLobby(ClientOptions.named("Ann").withJoinData(bytes("red")));

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theMatchWaitsForTheVerdictAndHasOnlyAllowedData(boolean allowed) {
        ann.client.setJoinData(bytes("gold"));
        ann.client.setReady(true);
        fixture.run(1000);
        assertThat(ann.lobby()).containsExactly("0 Ann red ready");

        verdicts.get(0).complete(allowed ? Verdict.admit() : Verdict.refuse("Not bought"));
        fixture.awaitLive(ann);

        assertThat(fixture.log.texts(Kind.JOINED)).containsExactly(allowed ? "gold" : "red");
    }

    @Test
    void aChangeWithoutAnAnswerIsRefused() {
        ann.client.setJoinData(bytes("gold"));
        ann.client.setReady(true);
        fixture.awaitLive(ann);
        verdicts.get(0).complete(Verdict.admit());
        fixture.run(500);

        assertThat(fixture.room.members().get(0).joinData()).isEqualTo(bytes("red"));
    }

    @Test
    void ofTheChangesDuringACheckOnlyTheLatestIsChecked() {
        for (String colour : List.of("gold", "blue", "green", "pink")) {
            ann.client.setJoinData(bytes(colour));
            fixture.run(300);
        }
        verdicts.get(0).complete(Verdict.admit());
        fixture.run(500);
        verdicts.get(1).complete(Verdict.admit());
        fixture.run(500);

        assertThat(asked).containsExactly("gold", "pink");
        assertThat(ann.lobby()).containsExactly("0 Ann pink");
    }
}
