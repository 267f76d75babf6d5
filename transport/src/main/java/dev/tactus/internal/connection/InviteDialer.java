package dev.tactus.internal.connection;

import dev.tactus.config.Settings;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.path.GuestPath;
import dev.tactus.internal.path.GuestPaths;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.InviteHolder;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.thread.ThreadSafe;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.agrona.concurrent.UnsafeBuffer;

/** Dials whoever holds an invite, over the engine's {@link GuestPaths}. */
@ThreadSafe
final class InviteDialer extends Dialer {
    private final UnsafeBuffer outgoing = new UnsafeBuffer();
    private final GuestPaths paths;

    InviteDialer(AeronPlatform platform, Settings settings, InviteCode code) {
        super(platform.dialling, code.toString(), platform.random);
        UnsafeBuffer incoming = StreamLayout.newFrameBuffer();
        paths = new GuestPaths(platform, settings, code, (datagram, offset, length, source, nowNs) -> {
            incoming.putBytes(0, datagram, offset, length);
            socket.onFrame(incoming, length, nowNs);
            return true;
        });
    }

    @Override
    public boolean isRelayed() {
        return paths.isRelayed();
    }

    @Override
    public Optional<InviteHolder> holder() {
        return paths.holder();
    }

    @Override
    public boolean isRefused() {
        return paths.isRefused();
    }

    @Override
    public void close() {
        super.close();
        paths.close();
    }

    @Override
    Destination newDestination(Lane lane) {
        return new OnPath(paths.open(lane), lane);
    }

    @Override
    String destinationProblem() {
        return paths.problem();
    }

    @Override
    void work(long nowNs) {
        paths.work(nowNs);
        super.work(nowNs);
    }

    @Override
    long deadlineNs() {
        return Deadlines.earlier(paths.deadlineNs(), super.deadlineNs());
    }

    private final class OnPath implements Destination {
        private final GuestPath path;
        private final Lane lane;

        OnPath(GuestPath path, Lane lane) {
            this.path = path;
            this.lane = lane;
        }

        @Override
        public boolean isReady() {
            return path.isReady();
        }

        @Override
        public boolean send(ByteBuffer frame) {
            outgoing.wrap(frame);
            return path.send(outgoing, frame.position(), frame.remaining());
        }

        @Override
        public void onSecured(int channelId, ChannelKey key) {
            if (lane == Lane.MAIN) {
                path.secure(channelId, key);
            }
        }

        @Override
        public void onClosed() {
            if (lane == Lane.MAIN) {
                path.close();
            }
        }
    }
}
