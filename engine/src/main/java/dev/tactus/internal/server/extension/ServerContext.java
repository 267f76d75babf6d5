package dev.tactus.internal.server.extension;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.internal.path.HostPaths;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.admission.GuessLimit;
import dev.tactus.internal.server.admission.HandshakeLimit;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.room.RoomTable;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.server.seat.BanList;
import dev.tactus.internal.trace.LinkFactory;
import java.util.Optional;

/**
 * The parts of a server that an extension works with. Only the network thread may call the rooms, the channels, the
 * links, the clock and the limits on guesses and handshakes.
 */
public record ServerContext(
        ServerPlatform platform,
        Mailbox mailbox,
        Identity identity,
        Game<?> game,
        Settings settings,
        RoomTable rooms,
        BanList bans,
        ChannelTable channels,
        LinkFactory links,
        ServerClock clock,
        GuessLimit guesses,
        HandshakeLimit handshakes,
        Optional<HostPaths> paths) {}
