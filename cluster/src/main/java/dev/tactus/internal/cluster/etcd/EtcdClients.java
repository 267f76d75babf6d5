package dev.tactus.internal.cluster.etcd;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.ClientBuilder;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Makes jetcd's client for one endpoint, with the TLS and the login that the settings ask for. */
final class EtcdClients {
    /** How long one try of a request may take. */
    static final Duration CALL_TIMEOUT = Duration.ofSeconds(2);

    /** The same for reading all records, which is also what a JVM that has just started does first. */
    static final Duration READ_TIMEOUT = Duration.ofSeconds(10);

    /** All records are read in one message. */
    private static final int MAX_MESSAGE_BYTES = 256 << 20;

    private final Settings settings;
    private final @Nullable SslContext tls;

    /** Reads the certificates, once for all the clients that it will make. */
    EtcdClients(Settings settings) {
        this.settings = settings;
        tls = settings.get(Settings.CLUSTER_ETCD).stream().anyMatch(EtcdClients::usesTls) ? readTls() : null;
    }

    static ByteSequence bytes(String text) {
        return ByteSequence.from(text, StandardCharsets.UTF_8);
    }

    /** A client that connects on its first request, and tries nothing twice. */
    Client create(String endpoint) {
        ClientBuilder builder = Client.builder()
                .endpoints(endpoint)
                .vertx(Vertx.vertx(new VertxOptions()
                        .setUseDaemonThread(true)
                        .setEventLoopPoolSize(1)
                        // Vert.x would report a process that was stopped for a while, and make a cache directory.
                        .setMaxEventLoopExecuteTime(Long.MAX_VALUE)
                        .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false))))
                .waitForReady(false)
                .retryMaxAttempts(0)
                .keepaliveWithoutCalls(false)
                .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                .interceptor(new CallDeadline());
        if (tls != null && usesTls(endpoint)) {
            builder.sslContext(tls);
        }
        settings.get(Settings.CLUSTER_ETCD_USER).ifPresent(user -> builder.user(bytes(user)));
        settings.get(Settings.CLUSTER_ETCD_PASSWORD).ifPresent(password -> builder.password(bytes(password)));
        return builder.build();
    }

    private static boolean usesTls(String endpoint) {
        return endpoint.startsWith("https:");
    }

    private SslContext readTls() {
        SslContextBuilder builder = GrpcSslContexts.forClient();
        Optional<Path> authority = settings.get(Settings.CLUSTER_ETCD_CA_FILE);
        Optional<Path> certificate = settings.get(Settings.CLUSTER_ETCD_CERT_FILE);
        try {
            authority.ifPresent(file -> builder.trustManager(read(file)));
        } catch (IllegalArgumentException e) {
            throw Disk.failure("load", authority.orElseThrow(), new BadFileException("it has no PEM certificate"));
        }
        try {
            certificate.ifPresent(file -> builder.keyManager(
                    read(file),
                    read(settings.get(Settings.CLUSTER_ETCD_KEY_FILE).orElseThrow())));
            return builder.build();
        } catch (IllegalArgumentException | SSLException e) {
            throw new UncheckedIOException(
                    "cluster.etcd-cert-file needs a PEM certificate, and cluster.etcd-key-file its key as unencrypted"
                            + " PKCS #8, which \"openssl pkey -in OLD -out NEW\" writes: " + e.getMessage(),
                    new IOException(e));
        }
    }

    private static InputStream read(Path file) {
        try {
            return new ByteArrayInputStream(Files.readAllBytes(file));
        } catch (IOException e) {
            throw Disk.failure("load", file, e);
        }
    }

    /** Ends every call but the watch in time, so that none lands long after it was given up. */
    private static final class CallDeadline implements ClientInterceptor {
        @Override
        public <Q, A> ClientCall<Q, A> interceptCall(MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
            Duration limit = "Range".equals(method.getBareMethodName()) ? READ_TIMEOUT : CALL_TIMEOUT;
            return next.newCall(
                    method,
                    "etcdserverpb.Watch".equals(method.getServiceName())
                            ? options
                            : options.withDeadlineAfter(limit.toMillis(), TimeUnit.MILLISECONDS));
        }
    }
}
