package dev.tactus.internal.simnet;

import dev.tactus.config.Threading;
import dev.tactus.game.Simulation;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.match.Client;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** A player's machine, and its link to the server. All its channels share the two routes of that link. */
public final class ClientNode extends Node {
    @Nullable
    Tap tap;

    int moves;

    private final Network network;
    private final ClientMachine machine;
    private final Route up;
    private final Route down;
    private InetAddress address;

    ClientNode(Network network, Conditions conditions) {
        this.network = network;
        machine = new ClientMachine();
        up = new Route(conditions, network.random.nextLong());
        down = new Route(conditions, network.random.nextLong());
        address = network.newAddress();
    }

    /** Makes the game loop poll a client that runs on this machine's {@link #platform}, and returns that client. */
    public <S extends Simulation> Client<S> drive(Client<S> client) {
        machine.loop.start(client::poll, timeoutNs -> {
            if (client.status().isClosed()) {
                machine.loop.await(timeoutNs);
            } else {
                client.await(timeoutNs);
            }
        });
        return client;
    }

    /** The bare platform. Nothing polls what runs on it. */
    public ClientPlatform platform(Threading threading) {
        machine.inline = threading == Threading.INLINE;
        return machine;
    }

    /** The direction towards the server. */
    public Route up() {
        return up;
    }

    /** The direction from the server. */
    public Route down() {
        return down;
    }

    /** Changes the conditions in both directions. */
    public void set(Conditions conditions) {
        up.set(conditions);
        down.set(conditions);
    }

    /** Cuts both directions, or mends them. */
    public void setCut(boolean cut) {
        up.set(up.conditions().withCut(cut));
        down.set(down.conditions().withCut(cut));
    }

    /** Puts a tap on the link, or removes it. */
    public void setTap(@Nullable Tap value) {
        tap = value;
    }

    /** Where the server sees this client come from. */
    public InetAddress address() {
        return address;
    }

    /** Moves to an address that nobody has had. Open channels go dead both ways, and neither end is told. */
    public void changeAddress() {
        changeAddress(network.newAddress());
    }

    /** As {@link #changeAddress()}, to a given address, which others may share. */
    public void changeAddress(InetAddress value) {
        address = value;
        moves++;
    }

    @Override
    Machine machine() {
        return machine;
    }

    private final class ClientMachine extends Machine implements ClientPlatform {
        ClientMachine() {
            super(network);
        }

        @Override
        public String serverName() {
            return "simulated:" + ServerNode.PORT;
        }

        @Override
        public void start(Agent agent) {
            startAgent(agent);
        }

        @Override
        public Channel dial(Lane lane, Receiver receiver) {
            End end = new Connection(network, ClientNode.this, lane).clientEnd;
            end.dial(receiver);
            return end;
        }

        @Override
        public String dialProblem() {
            return "";
        }

        @Override
        Receiver accept(Channel channel, Lane lane, long nowNs) {
            throw new IllegalStateException("Nobody dials a client");
        }

        @Override
        boolean hasFinishedTasks() {
            return true;
        }
    }
}
