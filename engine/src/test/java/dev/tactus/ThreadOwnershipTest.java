package dev.tactus;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.thread.OwnedBy;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each class of a peer belongs to one thread, or is marked as a place where threads meet. */
class ThreadOwnershipTest {
    private static final JavaClasses PEERS = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(Stream.of("server", "client", "link", "prediction", "signal")
                    .map(name -> "dev.tactus.internal." + name)
                    .toList());

    static Stream<Named<Function<JavaClass, Stream<String>>>> rules() {
        return Stream.of(
                Named.of("each class says whose it is", ThreadOwnershipTest::missingOwner),
                Named.of("an owned class has no means of sharing", ThreadOwnershipTest::sharedState),
                Named.of("an owned class calls no class of another thread", ThreadOwnershipTest::callsAcrossThreads),
                Named.of("only a crossing point posts to the mailbox", ThreadOwnershipTest::posts));
    }

    @ParameterizedTest
    @MethodSource("rules")
    void thePeersKeepARuleThatAnOffenderBreaks(Function<JavaClass, Stream<String>> rule) {
        JavaClasses offenders =
                new ClassFileImporter().importClasses(Unmarked.class, OnNetwork.class, OnSimulation.class);

        assertThat(PEERS.stream().flatMap(rule)).isEmpty();
        assertThat(offenders.stream().flatMap(rule)).isNotEmpty();
    }

    private static Stream<String> missingOwner(JavaClass type) {
        return isValue(type) || isThreadSafe(type) || ownerOf(type).isPresent()
                ? Stream.empty()
                : Stream.of(type.getName());
    }

    private static Stream<String> sharedState(JavaClass type) {
        return type.getMembers().stream()
                .filter(member -> ownerOf(type).isPresent())
                .filter(member -> member.getModifiers().contains(JavaModifier.VOLATILE)
                        || member.getModifiers().contains(JavaModifier.SYNCHRONIZED)
                        || (member instanceof JavaField field
                                && field.getRawType()
                                        .getName()
                                        .matches(".*\\.(Atomic|Concurrent|CopyOnWrite|\\w+ToOne)\\w+")))
                .map(JavaMember::getFullName);
    }

    private static Stream<String> callsAcrossThreads(JavaClass type) {
        return Stream.concat(type.getMethodCallsFromSelf().stream(), type.getMethodReferencesFromSelf().stream())
                .filter(call -> ownerOf(type).isPresent()
                        && ownerOf(call.getTargetOwner()).isPresent())
                .filter(call -> !ownerOf(type).equals(ownerOf(call.getTargetOwner())))
                .map(JavaAccess::getDescription);
    }

    private static Stream<String> posts(JavaClass type) {
        return type.getMethodCallsFromSelf().stream()
                .filter(call -> !isThreadSafe(type)
                        && call.getTargetOwner().isEquivalentTo(Mailbox.class)
                        && call.getName().equals("post"))
                .map(JavaAccess::getDescription);
    }

    /** The nearest mark counts: the class's own, an enclosing class's, or the package's. */
    private static Optional<OwnedBy.Role> ownerOf(JavaClass type) {
        if (isValue(type) || isThreadSafe(type)) {
            return Optional.empty();
        }
        return type.tryGetAnnotationOfType(OwnedBy.class)
                .map(OwnedBy::value)
                .or(() -> type.getEnclosingClass().flatMap(ThreadOwnershipTest::ownerOf))
                .or(() ->
                        type.getPackage().tryGetAnnotationOfType(OwnedBy.class).map(OwnedBy::value));
    }

    private static boolean isThreadSafe(JavaClass type) {
        return type.isAnnotatedWith(ThreadSafe.class)
                || (!type.isAnnotatedWith(OwnedBy.class)
                        && type.getEnclosingClass()
                                .filter(ThreadOwnershipTest::isThreadSafe)
                                .isPresent());
    }

    private static boolean isValue(JavaClass type) {
        return type.isRecord()
                || type.isEnum()
                || type.isInterface()
                || type.isAssignableTo(Throwable.class)
                || type.getModifiers().contains(JavaModifier.SYNTHETIC);
    }

    static final class Unmarked {}

    @OwnedBy(OwnedBy.Role.NETWORK)
    static final class OnNetwork {
        volatile boolean shared;

        void offend(OnSimulation other, Mailbox mailbox) {
            other.step();
            mailbox.post(nowNs -> shared = true);
        }
    }

    @OwnedBy(OwnedBy.Role.SIMULATION)
    static final class OnSimulation {
        void step() {}
    }
}
