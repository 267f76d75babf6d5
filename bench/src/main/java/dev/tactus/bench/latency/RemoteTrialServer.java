package dev.tactus.bench.latency;

import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.bench.harness.TrialFailure;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.agrona.CloseHelper;

/**
 * A contender's server on another host, controlled over one TCP connection as {@link LatencyServer} describes.
 *
 * <p>The two clocks are never compared. Latency is read entirely on the players' clock, and the wait for the tick
 * entirely on the server's. The way there and the way back cannot be told apart without synchronised clocks. The CPU
 * figure is the sum of both processes, which may have different processors.
 */
final class RemoteTrialServer implements TrialServer {
    private static final int TIMEOUT_MS = 10_000;

    private final Socket socket = new Socket();
    private final LatencyTrial trial;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final LatencyContender.Address address;

    /**
     * Throws {@link UncheckedIOException} if the server cannot be used at all, and {@link TrialFailure} if it refuses
     * this row.
     */
    RemoteTrialServer(InetSocketAddress server, LatencyTrial trial) {
        this.trial = trial;
        try {
            socket.connect(server, TIMEOUT_MS);
            socket.setSoTimeout(TIMEOUT_MS);
            socket.setTcpNoDelay(true);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            request();
            if (in.readLong() != LatencyServer.GREETING) {
                throw new IOException("something else answered, or another version");
            }
            readProblem();
            address = new LatencyContender.Address(
                    socket.getInetAddress(), in.readUnsignedShort(), in.readUnsignedShort());
        } catch (IOException e) {
            CloseHelper.quietClose(socket);
            throw new UncheckedIOException(
                    "Cannot measure against " + server.getHostString() + ":" + server.getPort() + ": "
                            + (e instanceof EOFException ? "it hung up" : e.getMessage())
                            + ". Run `tactus bench latency --listen` there, and one measurement at a time.",
                    e);
        } catch (TrialFailure e) {
            CloseHelper.quietClose(socket);
            throw e;
        }
    }

    @Override
    public LatencyContender.Address address() {
        return address;
    }

    @Override
    public void mark() throws IOException {
        out.write(LatencyServer.MARK);
        out.flush();
    }

    @Override
    public ServerMeasurement finish() throws IOException {
        out.write(LatencyServer.FINISH);
        out.flush();
        try {
            readProblem();
            ServerMeasurement served =
                    new ServerMeasurement(new TimeWindow(in.readLong(), in.readLong()), in.readDouble());
            trial.timestamps().readReceipts(in);
            trial.ticks().read(in);
            return served;
        } catch (EOFException e) {
            throw new TrialFailure("the server hung up before it had reported", e);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void request() throws IOException {
        out.writeLong(LatencyServer.GREETING);
        out.writeUTF(LatencyBench.label(trial.contender()));
        out.writeInt(trial.options().tickRate());
        out.writeInt(trial.options().players());
        out.writeLong(trial.warmUp().toNanos());
        out.writeLong(trial.options().duration().toNanos());
        out.writeLong(trial.options().seed());
        out.flush();
    }

    private void readProblem() throws IOException {
        String problem = in.readUTF();
        if (!problem.isEmpty()) {
            throw new TrialFailure("the server says: " + problem);
        }
    }
}
