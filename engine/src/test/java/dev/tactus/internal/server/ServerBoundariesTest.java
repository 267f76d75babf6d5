package dev.tactus.internal.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each part of the server may not know, as docs/internals/architecture.md says it. */
class ServerBoundariesTest {
    private static final String INTERNAL = "dev.tactus.internal.";
    private static final JavaClasses SERVER_AND_CLIENT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(INTERNAL + "server", INTERNAL + "client");

    @ParameterizedTest
    @CsvSource({
        "log, link platform file server.match server.simulation server.session server.storage",
        "match, link platform file replay server.connection server.seat server.simulation server.storage",
        "simulation, link server.connection server.seat server.session server.storage",
        "connection, server.seat server.match server.session server.room",
        "seat, link server.connection server.match server.session",
        "session, replay server.storage server.room",
        "storage, link server.connection server.session server.room"
    })
    void aPartKnowsNothingOf(String part, String others) {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + "server." + part)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Arrays.stream(others.split(" "))
                        .map(other -> INTERNAL + other + "..")
                        .toArray(String[]::new))
                .check(SERVER_AND_CLIENT);
    }

    @Test
    void noTwoClassesDependOnEachOther() {
        slices().assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        return SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""));
                    }

                    @Override
                    public String getDescription() {
                        return "top-level classes";
                    }
                })
                .should()
                .beFreeOfCycles()
                .check(SERVER_AND_CLIENT);
    }
}
