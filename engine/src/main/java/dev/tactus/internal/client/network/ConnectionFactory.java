package dev.tactus.internal.client.network;

import dev.tactus.config.Settings;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.signal.SignalExchange;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.Protocol;
import org.jspecify.annotations.Nullable;

/** Builds each connection of a client from its parts. */
final class ConnectionFactory {
    private final ClientPlatform platform;
    private final Settings settings;
    private final ClientCredentials credentials;
    private final LinkFactory links;
    private final Mailbox mailbox;
    private final CrossingPoints shared;
    private final ServerTrust trust;
    private final SnapshotDownloader downloader;

    ConnectionFactory(
            ClientPlatform platform,
            Settings settings,
            ClientCredentials credentials,
            LinkFactory links,
            Mailbox mailbox,
            CrossingPoints shared,
            ServerTrust trust) {
        this.platform = platform;
        this.settings = settings;
        this.credentials = credentials;
        this.links = links;
        this.mailbox = mailbox;
        this.shared = shared;
        this.trust = trust;
        downloader = new SnapshotDownloader(
                links,
                shared.clock(),
                shared.statistics(),
                new SnapshotUnpacker(platform, shared.inbox()),
                settings.get(Settings.SNAPSHOT_MAX_SIZE));
    }

    ServerTrust trust() {
        return trust;
    }

    Counters counters() {
        return platform.counters();
    }

    ConnectionAttempt dial(DialledServer contact, long nowNs) {
        return new ConnectionAttempt(
                platform, mailbox, shared.clock(), credentials, trust, contact, this::connect, nowNs);
    }

    private ServerConnection connect(
            DialledServer contact,
            Channel channel,
            PacketCipher cipher,
            @Nullable PasswordProver prover,
            boolean showsToken,
            long nowNs) {
        LinkMonitor monitor = new LinkMonitor(shared.clock(), shared.statistics(), contact.remote());
        Link link = links.open(channel, Lane.MAIN, cipher, monitor, nowNs);
        ClientSignalEndpoint signals = new ClientSignalEndpoint(platform, shared.otherSignals());
        link.carry(new SignalExchange(
                shared.ownSignal(), signals, Protocol.MAX_SEATS, settings.get(Settings.SIGNAL_RATE)));
        return new ServerConnection(
                link,
                monitor,
                signals,
                new SilenceDetector(
                        link, settings.get(Settings.TIMEOUT_RECONNECT).toNanos(), nowNs),
                (snapshot, offer, atNs) -> downloader.start(contact, snapshot, offer, link, cipher, atNs),
                new LoginSender(
                        credentials, shared.state(), shared.inbox(), showsToken, () -> trust.mayKnowClient(contact)),
                prover,
                shared.state(),
                shared.inbox(),
                contact,
                nowNs);
    }
}
