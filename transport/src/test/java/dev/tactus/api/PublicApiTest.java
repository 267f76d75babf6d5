package dev.tactus.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.Tactus;
import dev.tactus.game.Copyable;
import dev.tactus.game.Game;
import dev.tactus.game.Inexact;
import dev.tactus.game.Message;
import dev.tactus.game.Simulation;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.match.Admission;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ServerListener;
import dev.tactus.match.TickProbe;
import dev.tactus.testing.DeterminismCheck;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the engine, the testkit and the transport to docs/reference/compatibility.md. */
class PublicApiTest {
    private static final Path PROMISED = Path.of("src/test/resources/dev/tactus/api/listing.txt");
    private static final Path FOUND = Path.of("target/listing.txt");
    private static final Pattern TYPE_NAME = Pattern.compile("\\b([a-z]\\w*\\.)+[A-Z][\\w$]*");
    private static final Set<Class<?>> GAMES_IMPLEMENT = Set.of(
            Game.class,
            Simulation.class,
            Copyable.class,
            Inexact.class,
            ClientListener.class,
            ServerListener.class,
            Admission.class,
            TickProbe.class,
            Message.class,
            DeterminismCheck.GameSource.class);

    private static final List<Class<?>> TYPES = new ArrayList<>();
    private static final List<String> LINES = new ArrayList<>();

    @BeforeAll
    static void listWhatIsBuilt() throws Exception {
        for (Class<?> inModule : List.of(Tactus.class, Game.class, DeterminismCheck.class)) {
            for (String name : classNamesBeside(inModule)) {
                Class<?> type = Class.forName(name);
                if (ApiListing.isVisible(type)) {
                    TYPES.add(type);
                    LINES.addAll(ApiListing.of(type, GAMES_IMPLEMENT.contains(type)));
                }
            }
        }
        LINES.sort(null);
        Files.writeString(FOUND, String.join("\n", LINES) + "\n");
    }

    @Test
    void nothingThatWasPromisedIsGone() throws IOException {
        List<String> gone = without(Files.readAllLines(PROMISED), LINES);

        assertThat(gone)
                .withFailMessage(
                        "REMOVED or changed in the public API, which breaks games:%n  %s%nPut it back, or give the upgrade step in CHANGELOG.md and update the listing.",
                        String.join("\n  ", gone))
                .isEmpty();
    }

    @Test
    void nothingIsPublicByAccident() throws IOException {
        List<String> added = without(LINES, Files.readAllLines(PROMISED));

        assertThat(added)
                .withFailMessage(
                        "ADDED to the public API:%n  %s%nIf that is meant, copy transport/%s to transport/%s.",
                        String.join("\n  ", added), FOUND, PROMISED)
                .isEmpty();
    }

    @Test
    void signaturesNameOnlyTheApiTheJdkAndAgronasBuffer() {
        assertThat(foreignTypes(LINES))
                .as("types that leak into the public API")
                .isEmpty();
    }

    @Test
    void noRecordFreezesItsConstructor() {
        assertThat(TYPES).filteredOn(Class::isRecord).isEmpty();
    }

    @Test
    void theManualSaysWhoImplementsEachInterface() throws IOException {
        List<String> page = Files.readAllLines(Path.of("../docs/reference/compatibility.md"));

        assertThat(TYPES)
                .filteredOn(type -> type.isInterface() && !type.isAnnotation())
                .isNotEmpty()
                .allSatisfy(type -> {
                    String row = GAMES_IMPLEMENT.contains(type) ? "| A game |" : "| Only the engine |";
                    String name = type.getCanonicalName()
                            .substring(type.getPackageName().length() + 1);
                    assertThat(page)
                            .filteredOn(line -> line.startsWith(row))
                            .singleElement()
                            .asString()
                            .contains("`" + name + "`");
                });
    }

    @Test
    void aLeakIsFoundEvenInsideATypeArgument() {
        assertThat(foreignTypes(ApiListing.of(Leaky.class, false))).contains(MatchTerms.class.getName());
    }

    @Test
    void aNewAbstractMethodChangesWhatGamesImplement() {
        assertThat(ApiListing.of(Leaky.class, true)).contains(Leaky.class.getName() + ": games implement [terms]");
    }

    private static List<String> foreignTypes(List<String> lines) {
        List<String> allowed = Stream.concat(TYPES.stream(), Stream.of(DirectBuffer.class))
                .map(Class::getName)
                .toList();
        return lines.stream()
                .flatMap(line -> TYPE_NAME.matcher(line).results().map(MatchResult::group))
                .filter(name -> !name.startsWith("java.") && !allowed.contains(name))
                .distinct()
                .toList();
    }

    private static List<String> without(List<String> lines, List<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }

    /** A module is a directory or a jar, depending on how far the build has gone. */
    private static List<String> classNamesBeside(Class<?> type) throws IOException, URISyntaxException {
        Path module =
                Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
        if (Files.isDirectory(module)) {
            return classNamesUnder(module);
        }
        try (FileSystem jar = FileSystems.newFileSystem(module)) {
            return classNamesUnder(jar.getPath("/"));
        }
    }

    private static List<String> classNamesUnder(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> root.relativize(file).toString().replaceAll("[/\\\\]", "."))
                    .filter(name -> name.endsWith(".class") && !name.startsWith("dev.tactus.internal."))
                    // The engine's jar holds its own copy of LZ4 there.
                    .filter(name -> !name.startsWith("shaded.tactus."))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .toList();
        }
    }

    /** Breaks the rules, to show that they notice. */
    interface Leaky {
        List<? extends MatchTerms> terms();

        default void optional() {}
    }
}
