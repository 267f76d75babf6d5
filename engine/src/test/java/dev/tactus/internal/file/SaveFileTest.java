package dev.tactus.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.internal.wire.MatchTerms;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveFileTest {
    private static final MatchHeader HEADER =
            new MatchHeader(1, "game", 1, 0, new MatchTerms(1, 0, 60, 60, 4, 0, 1, 1, new UnsafeBuffer(new byte[0])));

    private final List<Long> waitsNs = new ArrayList<>();
    private Path file;
    private int refusals;

    @BeforeEach
    void saveOnce(@TempDir Path directory) throws IOException {
        file = directory.resolve("world.save");
        save(1);
    }

    @Test
    void aRenameThatIsRefusedForAWhileIsTriedAgain() throws IOException {
        refusals = 3;
        save(2);

        assertThat(waitsNs).hasSize(3).isSorted();
        assertThat(generationOf(file)).isEqualTo(2);
        assertThat(generationOf(SaveFile.previousOf(file))).isOne();
    }

    @Test
    void aFinishedSaveIsKeptIfItNeverGetsItsName() throws IOException {
        refusals = Integer.MAX_VALUE;

        assertThatThrownBy(() -> save(2)).hasMessageContaining("The finished save is in " + SaveFile.unplacedOf(file));
        assertThat(generationOf(SaveFile.unplacedOf(file))).isEqualTo(2);
        assertThat(generationOf(file)).isOne();
    }

    @Test
    void somebodyElsesFileUnderTheTemporaryNameIsLeftAlone() throws IOException {
        Path theirs = Files.writeString(file.resolveSibling("world.save.tmp"), "not ours, and long enough to tell");

        assertThatThrownBy(() -> save(2)).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(theirs).hasContent("not ours, and long enough to tell");
    }

    private void save(long generation) throws IOException {
        SaveFile.Renamer scanned = (from, to) -> {
            if (to.equals(file) && refusals-- > 0) {
                throw new AccessDeniedException(to.toString());
            }
            Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
        };
        new SaveFile(waitsNs::add, scanned)
                .write(file, HEADER, false, out -> out.generation(new Generation(1, generation, 0), 0));
    }

    private static long generationOf(Path save) throws IOException {
        return FileSummary.of(save).orElseThrow().generation().number();
    }
}
