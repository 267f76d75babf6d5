package dev.tactus.internal.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tactus.game.Simulation;
import dev.tactus.internal.graph.GeneratedState;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileErrorTest {
    /** A member of the simulation, the place that its error must name, and a part of the cure. */
    private static final String[][] CASES = {
        {"HashMap<String, Integer> prices;", "World.prices", "LinkedHashMap"},
        {"List<Set<String>> tags;", "World.tags", "LinkedHashSet"},
        {"PriorityQueue<Integer> due;", "World.due", "TreeSet"},
        {"Random random;", "World.random", "tick.random()"},
        {"java.time.Instant began;", "World.began", "tick.timeNs()"},
        {"Runnable onDeath;", "World.onDeath", "sealed interface"},
        {"Object anything;", "World.anything", "could be anything"},
        {"Setup setup;", "World.setup", "Keep the values"},
        {"StringBuilder log;", "World.log", "mark it transient"},
        {"List raw;", "World.raw", "type arguments"},
        {"static int nextId;", "World.nextId", "Make it a field of World"},
        {"interface Spell {} Spell spell;", "World.spell", "lambda"},
        {"record Key() {} TreeSet<Key> keys;", "World.keys", "Make Key Comparable"},
        {"enum Tally { A; int count; } Tally tally;", "World.tally", "Tally.count"},
        {"class Inner {} Inner inner;", "Inner", "Make it static"},
        {"static class Bag extends ArrayList<String> {} Bag bag;", "Bag", "Hold that in a field"},
        {"static class Type { static final Type TANK = null; } Type type;", "Type.TANK", "an enum or a record"},
        {"static class Gun {} static class Guns { static final Gun BOW = null; } Gun gun;", "Guns.BOW", "Make Gun an"},
        {"static class Hat {} static final List<Hat[]> HATS = null; Hat hat;", "World.HATS", "Make Hat an enum"},
        {"static class Cached { transient int sum; Cached(int x) {} } Cached cached;", "Cached", "Add a constructor"},
        {"static class Up { int x; } static class Down extends Up { int x; } Down down;", "Down.x", "Rename one"},
        {"static class Grow<T> { Grow<List<T>> next; } Grow<String> grow;", "Grow.next", "without end"},
        {"record Deep(Map<String, String> notes) {} Deep[] deep;", "Deep.notes", "TreeMap"},
    };

    @TempDir
    private Path folder;

    @Test
    void eachErrorNamesItsFieldAndTheCureOnItsLine() throws IOException {
        StringBuilder members = new StringBuilder();
        for (String[] each : CASES) {
            members.append('\n').append(each[0]);
        }

        List<String> errors = compile("final class World", members.toString());

        assertThat(errors).hasSize(CASES.length);
        for (int i = 0; i < CASES.length; i++) {
            String start = (i + 2) + ": " + CASES[i][1] + " cannot be in the state of World: ";
            assertThat(errors)
                    .filteredOn(error -> error.startsWith(start))
                    .as("%s among %s", start, errors)
                    .singleElement()
                    .asString()
                    .contains(CASES[i][2]);
        }
    }

    @Test
    void aTransientFieldMayHoldAnythingAndTheGeneratedCodeHasNoWarnings() throws IOException {
        assertThat(compile("final class World", """
                transient Thread thread;
                static transient int frames;
                final int constant = 5;
                @Deprecated List<List<String>> names;
                record Shape(int in, char object, Members[] graph) {}
                static class Members { Shape source; }
                private Members out;
                """)).isEmpty();
    }

    @Test
    void aFieldThatWasAddedWithoutRunningTheProcessorIsNotLeftOut() throws Exception {
        String members = "public World() {} static class Unit { int x; %s } Unit unit;";
        assertThat(compile("public final class World", members.formatted("int added;")))
                .isEmpty();
        byte[] newer = Files.readAllBytes(folder.resolve("World$Unit.class"));
        assertThat(compile("public final class World", members.formatted(""))).isEmpty();
        Files.write(folder.resolve("World$Unit.class"), newer);

        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Simulation world =
                    (Simulation) loader.loadClass("World").getConstructor().newInstance();

            assertThatIllegalStateException()
                    .isThrownBy(() -> GeneratedState.check(world))
                    .withMessageContainingAll("1 fields of World$Unit, which has 2", "afresh");
        }
    }

    @Test
    void aRecordCannotBeTheSimulation() throws IOException {
        assertThat(compile("record World()", "")).singleElement().asString().contains("neither abstract nor a record");
    }

    private List<String> compile(String declaration, String members) throws IOException {
        Path source = Files.writeString(
                folder.resolve("World.java"),
                "import dev.tactus.game.*; import java.util.*; @State " + declaration
                        + " implements Simulation { public void step(Tick tick) {}" + members + "}");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("-d", folder.toString(), "-Xlint:all,-processing,-path,-serial");
            var task = compiler.getTask(null, files, diagnostics, options, null, files.getJavaFileObjects(source));
            task.setProcessors(List.of(new StateProcessor()));
            task.call();
        }
        return diagnostics.getDiagnostics().stream()
                .map(each -> each.getLineNumber() + ": " + each.getMessage(Locale.ROOT))
                .toList();
    }
}
