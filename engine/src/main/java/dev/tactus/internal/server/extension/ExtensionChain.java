package dev.tactus.internal.server.extension;

import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.server.storage.RoomFiles;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Calls several extensions in order. A decision is left to the next one only if those before it let it pass. */
@ThreadSafe
public final class ExtensionChain implements ServerExtension {
    private final ServerExtension[] extensions;

    public ExtensionChain(List<ServerExtension> extensions) {
        this.extensions = extensions.toArray(ServerExtension[]::new);
    }

    @Override
    public boolean opensMainRoom() {
        return Arrays.stream(extensions).allMatch(ServerExtension::opensMainRoom);
    }

    @Override
    public Optional<HostRegistration> claimedInvite() {
        return Arrays.stream(extensions)
                .flatMap(extension -> extension.claimedInvite().stream())
                .findFirst();
    }

    @Override
    public boolean isFinished() {
        return Arrays.stream(extensions).allMatch(ServerExtension::isFinished);
    }

    @Override
    public long work(long nowNs) {
        long dueNs = Long.MAX_VALUE;
        for (ServerExtension extension : extensions) {
            dueNs = Math.min(dueNs, extension.work(nowNs));
        }
        return dueNs;
    }

    @Override
    public RoomFiles filesOf(String room, RoomFiles configured, boolean isTakeover) {
        RoomFiles files = configured;
        for (ServerExtension extension : extensions) {
            files = extension.filesOf(room, files, isTakeover);
        }
        return files;
    }

    @Override
    public boolean onMessage(
            HostedRoom room, ClientSession client, DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        return Arrays.stream(extensions)
                .anyMatch(extension -> extension.onMessage(room, client, message, header, nowNs));
    }

    @Override
    public ChannelTable.@Nullable Handler onPeer(ChannelTable.Entry entry, PacketCipher cipher, long nowNs) {
        return Arrays.stream(extensions)
                .map(extension -> extension.onPeer(entry, cipher, nowNs))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Override
    public void route(Applicant applicant, Route route, long nowNs) {
        routeFrom(0, applicant, route, nowNs);
    }

    @Override
    public void beforeOpen(String room, @Nullable RoomOpener opener, Permit permit, long nowNs) {
        askFrom(0, room, opener, permit, nowNs);
    }

    @Override
    public void start(ServerContext server) {
        for (ServerExtension extension : extensions) {
            extension.start(server);
        }
    }

    @Override
    public void onBan(String fingerprint, boolean banned) {
        for (ServerExtension extension : extensions) {
            extension.onBan(fingerprint, banned);
        }
    }

    @Override
    public void onStopping(long nowNs) {
        for (ServerExtension extension : extensions) {
            extension.onStopping(nowNs);
        }
    }

    @Override
    public void onWrongGuess(String addressKey, long nowNs) {
        for (ServerExtension extension : extensions) {
            extension.onWrongGuess(addressKey, nowNs);
        }
    }

    @Override
    public void onRoomOpened(HostedRoom room, long nowNs) {
        for (ServerExtension extension : extensions) {
            extension.onRoomOpened(room, nowNs);
        }
    }

    @Override
    public void onTurn(HostedRoom room, long nowNs) {
        for (ServerExtension extension : extensions) {
            extension.onTurn(room, nowNs);
        }
    }

    @Override
    public void onRoomStopping(HostedRoom room, long nowNs) {
        for (ServerExtension extension : extensions) {
            extension.onRoomStopping(room, nowNs);
        }
    }

    @Override
    public void onRoomFreed(String room, long nowNs) {
        for (ServerExtension extension : extensions) {
            extension.onRoomFreed(room, nowNs);
        }
    }

    @Override
    public void onAdmitted(HostedRoom room, ClientSession client, long nowNs) {
        for (ServerExtension extension : extensions) {
            extension.onAdmitted(room, client, nowNs);
        }
    }

    private void routeFrom(int index, Applicant applicant, Route last, long nowNs) {
        if (index == extensions.length) {
            last.proceed(nowNs);
            return;
        }
        Route next = new Route() {
            @Override
            public boolean hasGone() {
                return last.hasGone();
            }

            @Override
            public void exempt(long atNs) {
                last.exempt(atNs);
            }

            @Override
            public void proceed(long atNs) {
                routeFrom(index + 1, applicant, last, atNs);
            }

            @Override
            public void redirect(String address, long atNs) {
                last.redirect(address, atNs);
            }

            @Override
            public void refuse(Refusal refusal, long atNs) {
                last.refuse(refusal, atNs);
            }
        };
        extensions[index].route(applicant, next, nowNs);
    }

    private void askFrom(int index, String room, @Nullable RoomOpener opener, Permit last, long nowNs) {
        if (index == extensions.length) {
            last.grant(nowNs);
            return;
        }
        Permit next = new Permit() {
            @Override
            public void grant(long atNs) {
                askFrom(index + 1, room, opener, last, atNs);
            }

            @Override
            public void redirect(String address, long atNs) {
                last.redirect(address, atNs);
            }

            @Override
            public void refuse(Refusal refusal, long atNs) {
                last.refuse(refusal, atNs);
            }
        };
        extensions[index].beforeOpen(room, opener, next, nowNs);
    }
}
