package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tactus.internal.invite.InviteCode;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Bots that join by a code, through a real relay on loopback. */
class InviteCommandsTest extends CommandFixture {
    @BeforeEach
    void startRelay() throws IOException {
        JsonObject listening =
                tactus("relay --json --set port=0").await("listening", 1).get(0);
        environment.put("TACTUS_RELAY_ADDRESS", "127.0.0.1:" + number(listening, "port"));
    }

    @Test
    void aBotStartsOnTheRelayAndMovesToADirectPath() throws IOException {
        String pasted = "\"" + code(serve("")).toLowerCase(Locale.ROOT).replace('-', ' ') + "\"!";

        CommandRun bot = tactus("bots --json --connect", pasted);

        assertThat(bot.await("path", 2)).extracting(path -> text(path, "kind")).startsWith("relayed", "direct");
        bot.await("joined", 1);
        bot.stop().exitsWith(0);
    }

    @Test
    void aCodeThatIsMistypedIsBadUsageAndOneThatHasExpiredFailsTheRun() throws IOException {
        String unknown = InviteCode.ofId(new byte[InviteCode.ID_BYTES]).toString();

        assertThat(tactus("bots --connect 7" + unknown.substring(1)).failure(2)).contains("mistyped");
        assertThat(tactus("bots --connect " + unknown).failure(1)).contains("expired");
        environment.remove("TACTUS_RELAY_ADDRESS");
        assertThat(tactus("bots --connect " + unknown).failure(2)).contains("relay.address");
    }

    @Test
    void botsGoOnWithOneOfThemAsTheHost() throws IOException {
        CommandRun server = serve(" --set migration.enabled=true");
        CommandRun bots = tactus("bots --json --count 2 --connect " + code(server));
        bots.await("hash", 6);

        server.stop().exitsWith(0);

        assertThat(bots.await("migrated", 2))
                .extracting(event -> text(event, "name"))
                .containsExactlyInAnyOrder("bot-1", "bot-2");
        bots.await("hash", bots.events("hash").size() + 2);
        assertThat(number(bots.stop().exitsWith(0).event("summary"), "desyncs")).isZero();
    }

    @Test
    void eachSavedWorldKeepsACodeOfItsOwnInWhateverOrderTheyStart() throws IOException {
        CommandRun castle = serve(" --set save.file=castle.save");
        String ofCastle = code(castle);
        castle.stop().exitsWith(0);

        assertThat(code(serve(" --set save.file=island.save"))).isNotEqualTo(ofCastle);
        assertThat(code(serve(" --set save.file=./castle.save"))).isEqualTo(ofCastle);
    }

    private static String code(CommandRun server) {
        return text(server.await("invite", 1).get(0), "code");
    }
}
