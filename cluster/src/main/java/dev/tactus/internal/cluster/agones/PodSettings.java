package dev.tactus.internal.cluster.agones;

import dev.tactus.config.Settings;
import dev.tactus.internal.address.HostAndPort;
import java.util.Optional;

/** Completes a server's settings from the address and port that Agones assigned. What the user has set stays. */
public final class PodSettings {
    private PodSettings() {}

    /** The settings with which the server can be reached at this address. */
    public static Settings complete(Settings given, HostAndPort assigned) {
        Settings settings = given;
        // Agones' local SDK server assigns loopback, and must not open a developer's machine to its network.
        if (!given.isSet(Settings.BIND) && !assigned.host().matches("localhost|127\\.[0-9.]+")) {
            String any = assigned.host().contains(":") ? "::" : "0.0.0.0";
            settings = settings.with(Settings.BIND, assigned.host().equals("::1") ? "::1" : any);
        }
        // The sidecar does not tell the port policy, and under Passthrough the pod's port is the node's.
        if (given.get(Settings.PORT) == 0) {
            settings = settings.with(Settings.PORT, assigned.port());
        }
        if (!given.get(Settings.CLUSTER_ETCD).isEmpty()) {
            HostAndPort address = given.get(Settings.CLUSTER_ADDRESS)
                    .map(text -> withPort(text.strip(), assigned.port()))
                    .orElse(assigned);
            settings = settings.with(Settings.CLUSTER_ADDRESS, Optional.of(address.toString()));
        }
        return settings;
    }

    private static HostAndPort withPort(String text, int assignedPort) {
        HostAndPort parsed = HostAndPort.parse(text);
        return text.equals(parsed.toString()) ? parsed : new HostAndPort(parsed.host(), assignedPort);
    }
}
