package dev.tactus.scenario;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.tactus.config.Settings;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Router;
import org.junit.jupiter.api.Test;

/** A machine that sleeps while it joins has not been trying meanwhile. */
class SuspendedJoinTest {
    private final InviteFixture invite = new InviteFixture(Router.Kind.HOME);
    private final ClientNode laptop = invite.machine(Router.Kind.HOME);

    @Test
    void aGuestThatSleptAfterARefusalAsksAgain() {
        invite.network.server().freeze(ofSeconds(1));
        invite.relay.node().crash();
        invite.relay.restart();
        ScenarioClient guest = invite.dial(laptop, "Ann");
        invite.host.run(500);

        laptop.freeze(ofSeconds(4));

        invite.host.run(4000);
        invite.host.assertAgree(invite.host.awaitLive(guest));
    }

    @Test
    void aGuestThatSleptPastItsTimeoutStillJoins() {
        ScenarioClient guest = invite.dial(laptop, "Ann");
        invite.host.run(5);
        long sleepMs = invite.settings.get(Settings.TIMEOUT_CONNECT).toMillis() + 1000;

        laptop.freeze(ofMillis(sleepMs));

        invite.host.run(sleepMs);
        invite.host.assertAgree(invite.host.awaitLive(guest));
    }
}
