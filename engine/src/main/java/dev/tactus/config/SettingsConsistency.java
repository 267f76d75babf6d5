package dev.tactus.config;

import static dev.tactus.config.Settings.CLUSTER_ETCD;
import static dev.tactus.config.Settings.CLUSTER_ETCD_CA_FILE;
import static dev.tactus.config.Settings.CLUSTER_ETCD_CERT_FILE;
import static dev.tactus.config.Settings.CLUSTER_ETCD_KEY_FILE;
import static dev.tactus.config.Settings.CLUSTER_ETCD_PASSWORD;
import static dev.tactus.config.Settings.CLUSTER_ETCD_USER;
import static dev.tactus.config.Settings.MAX_PLAYERS;
import static dev.tactus.config.Settings.MIN_PLAYERS;
import static dev.tactus.config.Settings.RELAY_ADDRESS;
import static dev.tactus.config.Settings.RELAY_ONLY;

import java.util.List;
import java.util.Optional;

/** Refuses settings that are each in range but contradict each other. */
final class SettingsConsistency {
    private final Settings settings;

    private SettingsConsistency(Settings settings) {
        this.settings = settings;
    }

    static void check(Settings settings) {
        SettingsConsistency consistency = new SettingsConsistency(settings);
        consistency.checkPlayers();
        consistency.checkRelay();
        consistency.checkEtcd();
    }

    private void checkPlayers() {
        if (settings.get(MIN_PLAYERS) > settings.get(MAX_PLAYERS)) {
            throw refusal(
                    MIN_PLAYERS,
                    "must be at most max-players, which is " + settings.get(MAX_PLAYERS) + " ("
                            + settings.origin(MAX_PLAYERS) + "), not " + settings.get(MIN_PLAYERS));
        }
    }

    private void checkRelay() {
        if (settings.get(RELAY_ONLY) && !has(RELAY_ADDRESS)) {
            throw refusal(RELAY_ONLY, "needs " + RELAY_ADDRESS);
        }
        if (settings.get(RELAY_ONLY) && !settings.get(CLUSTER_ETCD).isEmpty()) {
            throw refusal(RELAY_ONLY, "does not go with " + CLUSTER_ETCD + ", whose servers reach each other directly");
        }
    }

    private void checkEtcd() {
        requireBothOrNeither(CLUSTER_ETCD_USER, CLUSTER_ETCD_PASSWORD);
        requireBothOrNeither(CLUSTER_ETCD_CERT_FILE, CLUSTER_ETCD_KEY_FILE);
        List<String> endpoints = settings.get(CLUSTER_ETCD);
        if (endpoints.stream().noneMatch(endpoint -> endpoint.startsWith("http:"))) {
            return;
        }
        // Whoever asked for TLS anywhere must not get a connection without it.
        if (endpoints.stream().anyMatch(endpoint -> endpoint.startsWith("https:"))) {
            throw refusal(CLUSTER_ETCD, "must have https:// in front of every endpoint, or of none");
        }
        if (has(CLUSTER_ETCD_CA_FILE) || has(CLUSTER_ETCD_CERT_FILE)) {
            throw refusal(CLUSTER_ETCD, "must have https:// in front of every endpoint, since a certificate is set");
        }
    }

    private void requireBothOrNeither(Setting<? extends Optional<?>> first, Setting<? extends Optional<?>> second) {
        if (has(first) != has(second)) {
            throw has(first) ? refusal(first, "needs " + second) : refusal(second, "needs " + first);
        }
    }

    private boolean has(Setting<? extends Optional<?>> setting) {
        return settings.get(setting).isPresent();
    }

    private SettingsException refusal(Setting<?> setting, String why) {
        String origin = settings.origin(setting);
        return new SettingsException(
                (origin.equals(Settings.FROM_CODE) ? "" : origin + ": ") + setting + " " + why + ".");
    }
}
