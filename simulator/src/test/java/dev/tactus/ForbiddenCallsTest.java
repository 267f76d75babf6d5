package dev.tactus;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import dev.tactus.game.Game;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.simulate.FaultRun;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.DatagramSocket;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The calls that the engine, the logic of the relay and the cluster, the simulated network and the fault runner must not
 * make. That lets a match run on virtual time, and a seed repeat exactly. The determinism check is exempt, because it
 * times a game and starts JVMs. So is the code that joins that logic to real sockets and services.
 */
class ForbiddenCallsTest {
    private static final Pattern TRANSPORT = Pattern.compile(".*/(transport/target|tactus-transport)/.*");
    private static final JavaClasses CHECKED = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.matches(TRANSPORT))
            .importPackages("dev.tactus")
            .that(not(resideInAnyPackage(
                    "dev.tactus.internal.check",
                    "dev.tactus.relay",
                    "dev.tactus.cluster",
                    "..udp",
                    "..etcd",
                    "..agones")));

    static Stream<ArchRule> prohibitions() {
        return Stream.of(
                never(
                        "open a socket or look up a name",
                        "java\\.net\\.(\\w*Socket|URL|http\\.\\w+)\\..*",
                        "java\\.net\\.InetAddress\\.get(ByName|AllByName|LocalHost|\\w*HostName)",
                        "java\\.nio\\.channels\\.(\\w*Socket\\w*|Datagram\\w*|Selector)\\..*"),
                never(
                        "start a thread or block one",
                        "java\\.lang\\.Thread\\.(?!currentThread|onSpinWait|interrupt).*",
                        "java\\.util\\.(Timer|concurrent\\.(Executors|\\w*Pool\\w*|locks\\.LockSupport))\\..*",
                        "java\\.util\\.concurrent\\.Completable\\w+\\.(\\w+Async|\\w+Timeout|delayedExecutor|get|join)",
                        "org\\.agrona\\.concurrent\\.AgentRunner\\..*",
                        ".*\\.(parallel|parallelStream|wait)"),
                never(
                        "read a clock",
                        "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)",
                        "java\\.time\\.(\\w+\\.now|Clock\\..*)",
                        "java\\.util\\.(Date|Calendar)\\..*",
                        "org\\.agrona\\.concurrent\\.\\w*Clock\\..*"),
                never(
                        "sync a file in a way that macOS leaves in the drive's cache",
                        "java\\.io\\.FileDescriptor\\.sync",
                        "java\\.nio\\.file\\.StandardOpenOption\\.D?SYNC"),
                never("print", "java\\.lang\\.System\\.(out|err|console)", ".*\\.printStackTrace"),
                never("end the JVM", "java\\.lang\\.(System|Runtime)\\.(exit|halt)"));
    }

    @Test
    void theClassesOfAllThreeModulesAreChecked() {
        assertThat(List.of(Game.class, SimulatedNetwork.class, FaultRun.class)).allMatch(CHECKED::contain);
    }

    @ParameterizedTest
    @MethodSource("prohibitions")
    void theCodeKeepsARuleThatAnOffenderBreaks(ArchRule rule) {
        rule.check(CHECKED);

        assertThat(rule.evaluate(new ClassFileImporter().importClasses(Offender.class))
                        .hasViolation())
                .isTrue();
    }

    /** Forbids the members whose class and name match a pattern, unless the call says on which executor to run. */
    private static ArchRule never(String what, String... patterns) {
        String any = String.join("|", patterns);
        return noClasses()
                .should()
                .accessTargetWhere(describe(
                        what,
                        access -> (access.getTargetOwner().getName() + "." + access.getName()).matches(any)
                                && !access.getTarget().getFullName().endsWith(".Executor)")))
                .as("code that runs on virtual time does not " + what);
    }

    /** Breaks every prohibition, and is never run. */
    static final class Offender {
        void offend() throws IOException {
            new DatagramSocket().close();
            FileDescriptor.out.sync();
            new Thread().start();
            System.out.println(System.nanoTime());
            System.exit(1);
        }
    }
}
