package dev.tactus.cli;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliArchitectureTest {
    @ParameterizedTest
    @ValueSource(strings = {"dev.tactus.cli", "dev.tactus.bench", "dev.tactus.arena"})
    void packagesDependOneWay(String module) {
        slices().matching("dev.tactus.(**)")
                .should()
                .beFreeOfCycles()
                .check(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages(module));
    }
}
