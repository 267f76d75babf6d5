package dev.tactus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String KEY = "0123456789abcdef0123456789abcdef";

    private enum Mode {
        DUEL,
        FREE_FOR_ALL
    }

    @Test
    void withChangesACopy() {
        Settings before = Settings.defaults();
        Settings after = before.with(Settings.TICK_RATE, 128);

        assertThat(after.get(Settings.TICK_RATE)).isEqualTo(128);
        assertThat(after.origin(Settings.TICK_RATE)).isEqualTo("code");
        assertThat(before.get(Settings.TICK_RATE)).isEqualTo(60);
        assertThat(before.isSet(Settings.TICK_RATE)).isFalse();
    }

    @Test
    void withRefusesWhatAFileWould() {
        assertThatThrownBy(() -> Settings.defaults().with(Settings.TICK_RATE, 0))
                .hasMessage("tick-rate must be a whole number from 1 to 1000, not 0.");
        assertThatThrownBy(() -> Settings.defaults().with(Settings.INPUT_DELAY, Duration.ofMillis(-1)))
                .hasMessage("input.delay must be a time from 0ms to 500ms (units: ms, s, m, h), not -0.001s.");
        assertThatThrownBy(() -> Settings.defaults().with(Settings.BANNED, List.of(KEY, "abc")))
                .hasMessageEndingWith("not one with \"abc\".");
        assertThatThrownBy(() -> Settings.defaults().with(Settings.BANNED, Collections.nCopies(65_537, KEY)))
                .hasMessageEndingWith("not a list of 65537.");
    }

    @Test
    void aListIsCopiedInLowerCase() {
        List<String> banned = new ArrayList<>(List.of("0123456789ABCDEF0123456789ABCDEF"));
        Settings settings = Settings.defaults().with(Settings.BANNED, banned);
        banned.clear();

        assertThat(settings.get(Settings.BANNED)).containsExactly(KEY);
    }

    @Test
    void playerCountsCanChangeInAnyOrderButMustAgreeInTheEnd() {
        Settings settings = Settings.defaults().with(Settings.MIN_PLAYERS, 20);

        assertThatThrownBy(settings::validate)
                .hasMessage("min-players must be at most max-players, which is 16 (default), not 20.");
        assertThat(settings.with(Settings.MAX_PLAYERS, 20).validate().get(Settings.MIN_PLAYERS))
                .isEqualTo(20);
    }

    @Test
    void thePasswordIsNeverShown() {
        Settings settings = Settings.defaults().with(Settings.PASSWORD, Optional.of("hunter2"));

        assertThat(settings).hasToString("Settings[password = (hidden)]");
        assertThatThrownBy(() -> settings.with(Settings.PASSWORD, Optional.of("hunter2".repeat(40))))
                .hasMessage("password must be text of 1 to 256 characters.")
                .hasNoCause();
    }

    @Test
    void theLoaderKnowsEveryConstant() throws IllegalAccessException {
        List<Object> constants = new ArrayList<>();
        for (Field field : Settings.class.getFields()) {
            constants.add(field.get(null));
        }

        assertThat(constants).containsExactlyElementsOf(new SettingsLoader().known());
    }

    @Test
    void laterSourcesWinAndAreRemembered() {
        Settings settings = new SettingsLoader()
                .environment(Map.of("TACTUS_TICK_RATE", "30", "TACTUS_INPUT_MAX_PER_TICK", "8"))
                .set("tick-rate", "20", "--set")
                .load();

        assertThat(settings.get(Settings.TICK_RATE)).isEqualTo(20);
        assertThat(settings.origin(Settings.TICK_RATE)).isEqualTo("--set");
        assertThat(settings.get(Settings.INPUT_MAX_PER_TICK)).isEqualTo(8);
        assertThat(settings.origin(Settings.INPUT_MAX_PER_TICK)).isEqualTo("TACTUS_INPUT_MAX_PER_TICK");
    }

    @ParameterizedTest
    @CsvSource({"TACTUS_PASWORD, TACTUS_PASSWORD", "TACTUS_TICK_RTAE, TACTUS_TICK_RATE", "TACTUS_PROT, TACTUS_PORT"})
    void aMisspeltVariableIsRefused(String name, String meant) {
        assertThatThrownBy(() -> new SettingsLoader().environment(Map.of(name, "1")))
                .hasMessage(name + ": there is no such setting. Did you mean " + meant + "?");
    }

    @Test
    void theVariablesOfAServiceNamedTactusAreIgnored() {
        Map<String, String> variables = new HashMap<>(Map.of("TACTUS_NAME", "/web/tactus", "TACTUS_ENV_SEED", "1"));
        for (String service : List.of("TACTUS", "TACTUS_SERVER", "TACTUS_GAME", "TACTUS_0")) {
            variables.put(service + "_PORT", "udp://10.0.0.5:7777");
            variables.put(service + "_PORT_80_TCP", "tcp://[fd00::5]:80");
            for (String ending : "SERVICE_HOST SERVICE_PORT SERVICE_PORT_GAME PORT_7777_UDP_PORT".split(" ", -1)) {
                variables.put(service + "_" + ending, "7777");
            }
        }

        assertThat(new SettingsLoader(Setting.ofInt("game.port", 1, 1, 9))
                        .environment(variables)
                        .load())
                .hasToString("Settings[]");
    }

    @Test
    void aKeyMayBeSpeltInAnyCaseAndWithAnySeparators() {
        Settings settings = new SettingsLoader()
                .environment(Map.of("TACTUS_TICKRATE", "30", "tactus_max_players", "2"))
                .set("saveInterval", "1s", "--set")
                .load();

        assertThat(settings).hasToString("Settings[tick-rate = 30, max-players = 2, save.interval = 1s]");
        assertThatThrownBy(
                        () -> new SettingsLoader().environment(Map.of("TACTUS_TICKRATE", "1", "TACTUS_TICK_RATE", "2")))
                .hasMessageContaining("both set tick-rate");
    }

    @Test
    void aListThatIsSetTwiceOnTheCommandLineKeepsBoth() {
        String other = KEY.replace('0', '9');
        SettingsLoader twice = new SettingsLoader().set("banned", KEY, "--set").set("banned", other, "--set");
        SettingsLoader added =
                new SettingsLoader().environment(Map.of("TACTUS_BANNED", KEY)).set("banned+", other, "--set");

        assertThat(twice.load().get(Settings.BANNED)).containsExactly(KEY, other);
        assertThat(added.load().get(Settings.BANNED)).containsExactly(KEY, other);
        assertThatThrownBy(() -> added.set("port+", "1", "--set")).hasMessageContaining("not a list");
    }

    @Test
    void unrelatedVariablesAreLeftAlone() {
        Map<String, String> others = Map.of("TACTUS_HOME", "/opt", "TACTUS_SERVICE_PORT", "1", "PORT", "1");

        assertThat(new SettingsLoader().environment(others).load()).hasToString("Settings[]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tick-rate | +128 | 128",
                "seed | -9223372036854775808 | -9223372036854775808",
                "seed | Random | random",
                "idle | SPIN | spin",
                "tick-rate | 60Hz | 60",
                "tick-rate | 60.0 | 60",
                "signal.rate | 30 hz | 30",
                "save.interval | 1.5 min | 90s",
                "save.interval | 2\u00a0HRS | 2h",
                "history-size | 8mb | 8000000B",
                "history-size | 513KB | 513000B",
                "history-size | 8 mib | 8MiB",
                "history-size | 8m | 8MiB",
                "history-size | 8 Megabytes | 8000000B",
                "replay.file | off | none",
                "replay.file | FALSE | none",
                "report.directory | /dev/null | none",
                "replay.file | ./off | ./off",
                "save.file | default | default",
                "banned | none | []",
                "bind | [::1] | ::1",
                "bind | fe80::1%lo | fe80::1%lo",
                "bind | localhost | localhost",
                "timeout.seat | 1.5 s | 1.5s",
                "timeout.seat | 2 minutes | 120s",
                "input.delay | 0 | 0ms",
                "input.delay | 2500us | 2.5ms",
                "history-size | 1.5MiB | 1536KiB",
                "history-size | 1MB | 1000000B",
                "client.key-file | none | none",
                "banned | " + KEY + ", " + KEY + " | [" + KEY + ", " + KEY + "]"
            })
    void textIsReadAsItsValue(String key, String text, String shown) {
        assertThat(new SettingsLoader().set(key, text, "test").load())
                .hasToString("Settings[" + key + " = " + shown + "]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tick-rate | 60.5",
                "tick-rate | 1,000",
                "tick-rate | 1.000",
                "tick-rate | 4294967356",
                "tick-rate | 6e1",
                "tick-rate | 1kHz",
                "port | 60Hz",
                "tick-rate | ''",
                "seed | 9223372036854775808",
                "idle | nap",
                "bind | 127.0.0.1:7777",
                "timeout.seat | 600",
                "timeout.seat | 1,5s",
                "timeout.seat | 9999999999999999999d",
                "history-size | 300000.5B",
                "history-size | 4100MiB",
                "history-size | 4 apples",
                "server.fingerprint | abc",
                "client.key-file | ''"
            })
    void badTextIsRefusedWithWhatIsAllowed(String key, String text) {
        assertThatThrownBy(() -> new SettingsLoader().set(key, text, "test"))
                .isInstanceOf(SettingsException.class)
                .hasMessageStartingWith("test: " + key + " must be ")
                .hasMessageEndingWith(", not \"" + text + "\".");
    }

    @Test
    void aGameDeclaresItsOwnKeys() {
        Setting<Integer> lives = Setting.ofInt("game.lives", 3, 1, 9);
        Setting<Integer> map = Setting.ofSize("game.map-size", 0, 0, 1 << 20);
        Setting<Duration> round = Setting.ofDuration("game.round", Duration.ZERO, Duration.ZERO, Duration.ofHours(1));
        Setting<Boolean> fog = Setting.ofBoolean("game.fog", false);
        Setting<String> title = Setting.ofText("game.title", "", 8);
        Setting<Mode> mode = Setting.ofEnum("game.mode", Mode.DUEL);

        Settings settings = new SettingsLoader(lives, map, round, fog, title, mode)
                .environment(Map.of("TACTUS_GAME_MAP_SIZE", "2KiB", "TACTUS_GAME_ROUND", "90s"))
                .set("game.fog", "on", "test")
                .set("game.title", "森", "test")
                .set("game.mode", "free-for-all", "test")
                .load();

        assertThat(settings.get(lives)).isEqualTo(3);
        assertThat(settings.get(map)).isEqualTo(2048);
        assertThat(settings.get(round)).hasSeconds(90);
        assertThat(settings.get(fog)).isTrue();
        assertThat(settings.get(title)).isEqualTo("森");
        assertThat(settings.get(mode)).isEqualTo(Mode.FREE_FOR_ALL);
    }

    @Test
    void aDecimalIsReadWithAPointAndKeptInItsRange() {
        Setting<Double> gravity = Setting.ofDouble("game.gravity", 9.81, 0, 100);
        Map.of("1.62", 1.62, " 3 ", 3.0, ".5", 0.5, "1e-5", 1e-5, "0.1234567890123", 0.1234567890123)
                .forEach((text, value) -> assertThat(new SettingsLoader(gravity)
                                .set("game.gravity", text, "test")
                                .load()
                                .get(gravity))
                        .isEqualTo(value));

        for (String text : new String[] {"1,62", "NaN", "-0.1", "1e999", "2g", ""}) {
            assertThatThrownBy(() -> new SettingsLoader(gravity)
                            .set("game.gravity", text, "test")
                            .load())
                    .hasMessageContaining("a number from 0 to 100, with a point");
        }
    }

    @Test
    void aBadDeclarationFailsAtOnce() {
        assertThatThrownBy(() -> Setting.ofInt("lives", 3, 1, 9)).hasMessageContaining("game.");
        assertThatThrownBy(() -> Setting.ofInt("game.lives", 0, 1, 9)).hasMessageContaining("from 1 to 9");
        assertThatThrownBy(() ->
                        new SettingsLoader(Setting.ofBoolean("game.a-b", true), Setting.ofBoolean("game.a.b", true)))
                .hasMessageContaining("TACTUS_GAME_A_B");
    }
}
