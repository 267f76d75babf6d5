package dev.tactus.internal.aeron;

import io.aeron.AeronVersion;
import java.lang.invoke.MethodHandles;
import java.lang.module.ModuleDescriptor;
import java.util.Optional;
import org.agrona.DirectBuffer;

/**
 * Checks the versions of Aeron and Agrona on a game's class path. Tactus uses Aeron's internals, and Aeron uses
 * Agrona's, so with another version a server would start and then fail at the first join.
 */
public final class LibraryVersions {
    /** The compiler copies the constant, so this is the version that Tactus was built with. */
    private static final String AERON = AeronVersion.VERSION;

    /** Agrona removes classes between minor releases. A test checks that this matches the POM. */
    private static final String AGRONA_SERIES = "2.3.";

    private LibraryVersions() {}

    /** Throws {@link IllegalStateException}, with the jar to replace, unless the versions are right. */
    public static void require() {
        requireAeron("aeron-client", "io.aeron.AeronVersion");
        requireAeron("aeron-driver", "io.aeron.driver.MediaDriverVersion");
        agronaVersion().ifPresent(LibraryVersions::requireAgrona);
        try {
            // A shrunk or merged jar can have the right version and still lack the methods that are found by name.
            MethodHandles.lookup().ensureInitialized(DriverInternals.class);
        } catch (IllegalAccessException | LinkageError e) {
            throw new IllegalStateException("Tactus needs all of aeron-driver " + AERON + ", and a part is missing", e);
        }
    }

    static void requireAgrona(String found) {
        if (!found.startsWith(AGRONA_SERIES)) {
            throw mismatch("org.agrona:agrona", AGRONA_SERIES + "x", found);
        }
    }

    private static void requireAeron(String artifact, String versionClass) {
        String found;
        try {
            found = String.valueOf(
                    Class.forName(versionClass).getField("VERSION").get(null));
        } catch (ReflectiveOperationException | LinkageError e) {
            found = "an older one, or none";
        }
        if (!found.equals(AERON)) {
            throw mismatch("io.aeron:" + artifact, AERON, found);
        }
    }

    /** Agrona's version is only in its manifest, so it is unknown in a jar that was merged with the game's. */
    private static Optional<String> agronaVersion() {
        Module module = DirectBuffer.class.getModule();
        if (module.isNamed()) {
            return module.getDescriptor().version().map(ModuleDescriptor.Version::toString);
        }
        Package own = DirectBuffer.class.getPackage();
        return "Agrona".equals(own.getImplementationTitle())
                ? Optional.ofNullable(own.getImplementationVersion())
                : Optional.empty();
    }

    private static IllegalStateException mismatch(String artifact, String needed, String found) {
        return new IllegalStateException("Tactus needs " + artifact + " " + needed + ", and the class path has " + found
                + ". Pin that version in your build.");
    }
}
