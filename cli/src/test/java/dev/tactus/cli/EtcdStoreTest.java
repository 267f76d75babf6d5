package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.Tactus;
import dev.tactus.bench.failover.LocalEtcd;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.load.ChecksumGame;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.cluster.etcd.EtcdStore;
import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.server.storage.RoomOpener;
import dev.tactus.match.ClusterServer;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** The cluster's records on real etcd. */
class EtcdStoreTest extends EtcdFixture {
    private final Mailbox mailbox = new Mailbox(() -> {});

    private ClusterRecords recordsOn(Settings settings, int instance) {
        ClusterRecords records = new ClusterRecords(
                closing(EtcdStore.connect(settings, PATIENCE)), mailbox, new ServerId("host:" + instance, instance));
        drainUntil(records::isLoaded);
        return records;
    }

    private void drainUntil(BooleanSupplier condition) {
        await("the records", () -> {
            mailbox.drain(System.nanoTime());
            return condition.getAsBoolean();
        });
    }

    private static RoomRecord roomOf(ClusterRecords records) {
        return new RoomRecord("caf\u00e9 /1", 1, records.self(), null, new RoomOpener("ab", "7f000001"), 0);
    }

    @Test
    void ofTwoServersThatClaimOneRoomOneWinsAndBothSeeWhich() {
        Settings settings = settingsOf(startEtcd(1).endpoints());
        List<ClusterRecords> servers = List.of(recordsOn(settings, 1), recordsOn(settings, 2));
        ClusterRecords otherCluster = recordsOn(settings.with(Settings.CLUSTER_ETCD_PREFIX, "/tactus2"), 3);
        List<ClusterRecords.WriteOutcome> outcomes = new ArrayList<>();

        servers.forEach(server -> server.create(roomOf(server), (outcome, nowNs) -> outcomes.add(outcome)));
        drainUntil(() -> outcomes.size() == 2);

        assertThat(outcomes)
                .containsExactlyInAnyOrder(ClusterRecords.WriteOutcome.WRITTEN, ClusterRecords.WriteOutcome.CONFLICT);
        assertThat(servers.get(0).mirror().rooms())
                .hasSize(1)
                .containsExactlyElementsOf(servers.get(1).mirror().rooms());
        assertThat(otherCluster.mirror().rooms()).isEmpty();
    }

    @Test
    void aWatchCatchesUpOnWhatWasWrittenAndCompactedDuringAnOutage() throws IOException, InterruptedException {
        LocalEtcd etcd = startEtcd(1);
        TcpForwarder way =
                closing(new TcpForwarder(URI.create(etcd.endpoints().get(0)).getPort()));
        EtcdStore direct = closing(EtcdStore.connect(settingsOf(etcd.endpoints()), PATIENCE));
        direct.set(RecordKind.BAN.key("lifted"), "banned");
        ClusterRecords records = recordsOn(settingsOf(List.of("http://" + BenchLoopback.name(way.port()))), 1);

        way.setCut(true);
        etcd.kill(0);
        etcd.start(0);
        // Connecting waits for etcd, whereas a request on the old connection may be refused for a while.
        EtcdStore restarted = closing(EtcdStore.connect(settingsOf(etcd.endpoints()), PATIENCE));
        restarted.set(RecordKind.BAN.key("lifted"), null);
        restarted.set(RecordKind.BAN.key("missed"), "banned");
        post(
                etcd,
                "kv/compaction",
                "{\"physical\":true,\"revision\":" + restarted.read().newestRevision() + "}");
        way.setCut(false);

        drainUntil(() -> records.mirror().names(RecordKind.BAN).equals(Set.of("missed")));
        restarted.set(RecordKind.BAN.key("later"), "banned");
        drainUntil(() -> records.mirror().names(RecordKind.BAN).contains("later"));
    }

    @Test
    void aServerLogsInAndHearsPlainlyWhyItCannot() throws IOException, InterruptedException {
        LocalEtcd etcd = startEtcd(1);
        Settings anonymous = settingsOf(etcd.endpoints());
        post(etcd, "auth/role/add", "{\"name\":\"root\"}");
        for (String user : List.of("root", "guest")) {
            post(etcd, "auth/user/add", "{\"name\":\"" + user + "\",\"password\":\"secret\"}");
        }
        post(etcd, "auth/user/grant", "{\"user\":\"root\",\"role\":\"root\"}");
        post(etcd, "auth/enable", "{}");

        assertRefused(anonymous, "needs a login");
        assertRefused(login(anonymous, "root", "wrong"), "refuses cluster.etcd-user or cluster.etcd-password");
        assertRefused(login(anonymous, "guest", "secret"), "does not let this user");
        ClusterRecords records = recordsOn(login(anonymous, "root", "secret"), 1);

        // A restart forgets the logins.
        etcd.kill(0);
        etcd.start(0);
        closing(EtcdStore.connect(login(anonymous, "root", "secret"), PATIENCE))
                .set(RecordKind.BAN.key("key"), "banned");
        drainUntil(() -> records.mirror().names(RecordKind.BAN).contains("key"));
    }

    @Test
    void aServerUsesTlsWithACertificateOfItsOwn() throws IOException, GeneralSecurityException {
        Path certificate = directory.resolve("etcd.crt");
        Path key = directory.resolve("etcd.key");
        writeSelfSigned(certificate, key);
        LocalEtcd etcd = closing(new LocalEtcd(
                directory,
                1,
                "https",
                List.of(
                        "--cert-file=" + certificate,
                        "--key-file=" + key,
                        "--client-cert-auth",
                        "--trusted-ca-file=" + certificate)));
        Settings untrusting = settingsOf(etcd.endpoints());
        Settings trusting = untrusting.with(Settings.CLUSTER_ETCD_CA_FILE, Optional.of(certificate));
        Settings whole = trusting.with(Settings.CLUSTER_ETCD_CERT_FILE, Optional.of(certificate))
                .with(Settings.CLUSTER_ETCD_KEY_FILE, Optional.of(key));

        ClusterRecords records = recordsOn(whole, 1);
        records.create(roomOf(records), (outcome, nowNs) -> {});
        drainUntil(() -> !records.mirror().rooms().isEmpty());

        assertRefused(untrusting, "cluster.etcd-ca-file");
        assertRefused(trusting, "certificate");
        assertRefused(whole.with(Settings.CLUSTER_ETCD_CA_FILE, Optional.of(key)), "no PEM certificate");
        assertRefused(whole.with(Settings.CLUSTER_ETCD_KEY_FILE, Optional.of(certificate)), "cluster.etcd-key-file");
        assertRefused(settingsOf(List.of(etcd.endpoints().get(0).replace("https", "http"))), "https");
    }

    @Test
    void theCommandNamesAnEtcdThatIsDownAndARoomThatIsMissing() throws IOException {
        LocalEtcd etcd = startEtcd(1);
        String cluster = "cluster --set cluster.etcd=" + etcd.endpoints().get(0);

        assertThat(tactus(cluster).exitsWith(0).out()).contains("No server is listed");
        assertThat(tactus(cluster + " --move cave").failure(2)).contains("no open room \"cave\"");
        assertThat(tactus("cluster").failure(2)).contains("cluster.etcd is not set");
        etcd.kill(0);
        assertThat(tactus(cluster).failure(1)).contains(etcd.endpoints().get(0), "cannot be reached");
    }

    @Test
    void anEmbeddedServerJoinsInlineAndLeavesNoListingBehind() {
        LocalEtcd etcd = startEtcd(1);
        Settings settings = BenchLoopback.server(60, 8, 1)
                .with(Settings.CLUSTER_ETCD, etcd.endpoints())
                .with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("server.key")))
                .with(Settings.THREADING, Threading.INLINE);
        EtcdStore store = closing(EtcdStore.connect(settings, PATIENCE));

        try (Server<?> server = Tactus.host(new ChecksumGame(), ServerOptions.of(settings))) {
            assertThat(((ClusterServer<?>) server).address()).isEqualTo(BenchLoopback.name(server.port()));
            assertThat(server.room(Room.MAIN)).isPresent();
            assertThat(store.read().servers()).hasSize(1);
            assertThatThrownBy(() -> Tactus.host(
                            new ChecksumGame(),
                            ServerOptions.of(settings.with(
                                    Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("other.key"))))))
                    .hasMessageContaining("the same server.key-file");
        }

        assertThat(store.read().servers()).isEmpty();
        assertThatThrownBy(() -> Tactus.host(
                        new ChecksumGame(), ServerOptions.of(settings).withOverwrite()))
                .hasMessageContaining("without cluster.etcd");
    }

    private static Settings login(Settings settings, String user, String password) {
        return settings.with(Settings.CLUSTER_ETCD_USER, Optional.of(user))
                .with(Settings.CLUSTER_ETCD_PASSWORD, Optional.of(password));
    }

    private static void assertRefused(Settings settings, String words) {
        assertThatThrownBy(() -> EtcdStore.connect(settings, Duration.ZERO))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(words);
    }

    private static void post(LocalEtcd etcd, String call, String json) throws IOException, InterruptedException {
        HttpResponse<String> answer = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create(etcd.endpoints().get(0) + "/v3/" + call))
                                .POST(HttpRequest.BodyPublishers.ofString(json))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    }

    /** One certificate serves as the authority, as etcd's and as the client's. */
    private void writeSelfSigned(Path certificate, Path key) throws IOException, GeneralSecurityException {
        Path file = directory.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(
                "-genkeypair -alias a -keyalg EC -storepass secret -dname CN=a -ext bc=ca:true -ext san=ip:127.0.0.1"
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().onExit().join().exitValue())
                .isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        writePem(certificate, "CERTIFICATE", keys.getCertificate("a").getEncoded());
        writePem(key, "PRIVATE KEY", keys.getKey("a", "secret".toCharArray()).getEncoded());
    }

    private static void writePem(Path file, String kind, byte[] bytes) throws IOException {
        Files.writeString(
                file,
                "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END " + kind
                        + "-----\n");
    }
}
