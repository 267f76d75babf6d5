package dev.tactus;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.net.DatagramSocket;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules that let the real server and clients run on a simulated network, and inside somebody else's game. */
class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tactus");

    static Stream<ArchRule> prohibitions() {
        return Stream.of(
                never(
                        "open a socket or look up a name",
                        "java\\.net\\.(\\w*Socket|URL|http\\.\\w+)\\..*",
                        "java\\.net\\.InetAddress\\.get(ByName|AllByName|LocalHost|\\w*HostName)",
                        "java\\.nio\\.channels\\.(\\w*Socket\\w*|Datagram\\w*|Selector)\\..*"),
                never(
                        "start a thread or block one",
                        "java\\.lang\\.Thread\\.(?!currentThread|onSpinWait).*",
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
                never("print", "java\\.lang\\.System\\.(out|err|console)", ".*\\.printStackTrace"),
                never("end the JVM", "java\\.lang\\.(System|Runtime)\\.(exit|halt)"));
    }

    @ParameterizedTest
    @MethodSource("prohibitions")
    void theEngineKeepsARuleThatAnOffenderBreaks(ArchRule rule) {
        rule.check(ENGINE);

        assertThat(rule.evaluate(new ClassFileImporter().importClasses(Offender.class))
                        .hasViolation())
                .isTrue();
    }

    @Test
    void internalPackagesDependOneWay() {
        slices().matching("dev.tactus.internal.(*)..").should().beFreeOfCycles().check(ENGINE);
        slices().matching("dev.tactus.internal.(**)").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void theApiKnowsNothingOfThePeersThatImplementIt() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..internal..")
                .should()
                .dependOnClassesThat(describe(
                        "are internal and more than a check of values",
                        type -> type.getPackageName().matches("dev\\.tactus\\.internal\\.(?!wire|config).*")))
                .check(ENGINE);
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
                .as("the engine does not " + what);
    }

    /** Breaks every prohibition, and is never run. */
    static final class Offender {
        void offend() throws IOException {
            new DatagramSocket().close();
            new Thread().start();
            System.out.println(System.nanoTime());
            System.exit(1);
        }
    }
}
