package dev.tactus.internal.cluster.etcd;

import dev.tactus.internal.wire.Texts;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Why a request to one of etcd's endpoints failed, for the operator.
 *
 * @param isRefusal whether etcd was reached and the settings are at fault, so that trying again is no use
 */
record EtcdProblem(String sentence, boolean isRefusal) {
    static EtcdProblem of(String endpoint, Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        String said = causes.stream().map(String::valueOf).collect(Collectors.joining(" "));
        String detail =
                Texts.message(String.valueOf(causes.get(causes.size() - 1).getMessage()));
        String at = "etcd at " + endpoint;
        if (said.contains("authentication failed")) {
            return new EtcdProblem(at + " refuses cluster.etcd-user or cluster.etcd-password.", true);
        } else if (said.contains("user name is empty")) {
            return new EtcdProblem(at + " needs a login: set cluster.etcd-user and cluster.etcd-password.", true);
        } else if (said.contains("authentication is not enabled")) {
            return new EtcdProblem(at + " has no logins, so remove cluster.etcd-user.", true);
        } else if (said.contains("permission denied")) {
            return new EtcdProblem(at + " does not let this user read and write under cluster.etcd-prefix.", true);
        } else if (has(causes, CertificateException.class)) {
            return new EtcdProblem(
                    at + " has a certificate that is not trusted (" + detail + "). Check cluster.etcd-ca-file.", true);
        } else if (has(causes, SSLException.class)) {
            return new EtcdProblem(
                    at + " broke off TLS (" + detail + "). Check the scheme and cluster.etcd-cert-file.", false);
        } else if (has(causes, UnknownHostException.class) || has(causes, UnresolvedAddressException.class)) {
            return new EtcdProblem(at + " has a name that is not known.", false);
        } else if (has(causes, ConnectException.class)) {
            return new EtcdProblem(at + " cannot be reached (" + detail + ").", false);
        } else if (has(causes, TimeoutException.class) || said.contains("DEADLINE_EXCEEDED")) {
            return new EtcdProblem(at + " does not answer, or has no majority.", false);
        } else if (said.contains("etcdserver:")) {
            return new EtcdProblem(at + " answers \"" + detail + "\".", false);
        }
        return new EtcdProblem(
                at + " ended the connection (" + detail + "). Check whether it expects https, or a certificate.",
                false);
    }

    private static boolean has(List<Throwable> causes, Class<? extends Throwable> kind) {
        return causes.stream().anyMatch(kind::isInstance);
    }
}
