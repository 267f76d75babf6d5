package dev.tactus.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A new Linux network namespace, which reaches nothing but the namespaces that a test connects it to. */
public final class NetworkNamespace implements AutoCloseable {
    private final String name = "tactus-" + UUID.randomUUID();

    private NetworkNamespace() {}

    /** Makes one, or says why that is impossible here and skips the test. */
    public static NetworkNamespace createOrSkip() {
        NetworkNamespace namespace = new NetworkNamespace();
        try {
            execute(List.of("ip", "netns", "add", namespace.name));
            try {
                namespace.run("ip link set lo up");
                namespace.run("nft list ruleset");
            } catch (IOException e) {
                namespace.close();
                throw e;
            }
            return namespace;
        } catch (IOException e) {
            String why = "Skipped: a test in network namespaces needs root, ip and nft. " + e.getMessage();
            System.err.println(why);
            return abort(why);
        }
    }

    /** The words that run a command in this namespace. */
    public List<String> launcher() {
        return List.of("ip", "netns", "exec", name);
    }

    /** Runs a command whose words are separated by spaces, and throws its output if it fails. */
    public void run(String command) throws IOException {
        List<String> words = new ArrayList<>(launcher());
        words.addAll(List.of(command.split(" ")));
        execute(words);
    }

    /** Adds a cable, with an interface of this name at each end. */
    public void connect(NetworkNamespace peer, String device, String address, String peerAddress) throws IOException {
        run("ip link add " + device + " type veth peer name " + device + " netns " + peer.name);
        run("ip address add " + address + " dev " + device);
        peer.run("ip address add " + peerAddress + " dev " + device);
        run("ip link set " + device + " up");
        peer.run("ip link set " + device + " up");
    }

    @Override
    public void close() throws IOException {
        execute(List.of("ip", "netns", "delete", name));
    }

    private static void execute(List<String> words) throws IOException {
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", words) + ": " + output.strip());
        }
    }
}
