package dev.tactus.internal.cluster.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.server.storage.RoomOpener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordMirrorTest {
    private final List<String> changes = new ArrayList<>();
    private final RecordMirror mirror = new RecordMirror((kind, name) -> changes.add(name));

    private static RecordStore.Entry ban(String name, @Nullable String value, long revision) {
        return new RecordStore.Entry(RecordKind.BAN.key(name), value, revision);
    }

    @Test
    void aWatchThatLagsDoesNotUndoWhatAnAnswerHasShown() {
        mirror.onAnswered(ban("a", null, 5));
        mirror.onAnswered(ban("b", "new", 6));

        mirror.onWatched(ban("a", "old", 3));
        mirror.onSnapshot(List.of(ban("a", "old", 3), ban("b", "old", 4)), 4);

        assertThat(mirror.names(RecordKind.BAN)).containsExactly("b");
        assertThat(mirror.value(RecordKind.BAN, "b")).contains("new");
    }

    @Test
    void aLateAnswerDoesNotBringADeletedKeyBack() {
        mirror.onWatched(ban("a", "old", 3));
        mirror.onWatched(ban("a", null, 4));

        mirror.onAnswered(ban("a", "old", 3));

        assertThat(mirror.names(RecordKind.BAN)).isEmpty();
    }

    @Test
    void aSnapshotTellsOnlyOfWhatWasMissed() {
        mirror.onSnapshot(List.of(ban("kept", "x", 2), ban("gone", "x", 3)), 3);
        changes.clear();

        mirror.onSnapshot(List.of(ban("kept", "x", 2), ban("new", "x", 5)), 5);

        assertThat(changes).containsExactlyInAnyOrder("gone", "new");
        assertThat(mirror.resets()).isZero();
    }

    @Test
    void aStoreWhoseRevisionHasGoneBackIsBelieved() {
        mirror.onSnapshot(List.of(ban("a", "old", 40), ban("b", "old", 41)), 41);

        mirror.onSnapshot(List.of(ban("a", "new", 2)), 2);

        assertThat(mirror.names(RecordKind.BAN)).containsExactly("a");
        assertThat(mirror.revision(RecordKind.BAN, "a")).isEqualTo(2);
        assertThat(mirror.resets()).isEqualTo(1);
    }

    @Test
    void keysAndFieldsOfALaterReleaseAndRecordsThatAreDamagedAreIgnored() {
        RoomRecord room = new RoomRecord(
                "a b/c", 3, new ServerId("[::1]:7777", -1), new ServerId("two:1", 2), new RoomOpener("ab", "cd"), 2);

        mirror.onSnapshot(
                List.of(
                        new RecordStore.Entry("rooms/a b/c", room.format() + " colour=red", 2),
                        new RecordStore.Entry("rooms/damaged", "generation=x", 3),
                        new RecordStore.Entry("servers/damaged", "", 4),
                        new RecordStore.Entry("later/key", "", 5)),
                5);

        assertThat(mirror.rooms()).containsExactly(room);
        assertThat(mirror.servers()).isEmpty();
    }
}
