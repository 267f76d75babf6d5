package dev.tactus;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The boundaries between the engine, the testkit and the simulator. This module has all three on its class path. */
class SimulatorArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tactus");

    @Test
    void theEngineKnowsNeitherTheTestkitNorTheSimulator() {
        layeredArchitecture()
                .consideringAllDependencies()
                .layer("fault runner")
                .definedBy("dev.tactus.internal.simulate..")
                .layer("testing API")
                .definedBy("dev.tactus.testing..")
                .layer("determinism check")
                .definedBy("dev.tactus.internal.check..")
                .layer("simulated network")
                .definedBy("dev.tactus.internal.simnet..")
                .whereLayer("fault runner")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("testing API")
                .mayOnlyBeAccessedByLayers("determinism check")
                .whereLayer("determinism check")
                .mayOnlyBeAccessedByLayers("testing API")
                .whereLayer("simulated network")
                .mayOnlyBeAccessedByLayers("testing API", "fault runner")
                .check(CLASSES);
    }
}
