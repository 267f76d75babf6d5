package dev.tactus;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** How the engine's packages may depend on each other. The simulator's {@code ForbiddenCallsTest} limits what they call. */
class EngineArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tactus");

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
                        "are internal and more than a check or a codec of values",
                        type -> type.getPackageName()
                                .matches("dev\\.tactus\\.internal\\.(?!wire|config|message|graph).*")))
                .check(ENGINE);
    }
}
