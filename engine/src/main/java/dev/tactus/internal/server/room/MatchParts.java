package dev.tactus.internal.server.room;

import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.session.SnapshotService;
import dev.tactus.internal.server.storage.MatchRecording;

/**
 * What the network thread holds of one match. It never calls the recording, but names it in the saves that it asks for.
 */
record MatchParts(MatchCore core, SnapshotService snapshots, MatchRecording recording, MatchHeader header) {}
