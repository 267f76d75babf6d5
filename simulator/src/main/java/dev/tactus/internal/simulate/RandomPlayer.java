package dev.tactus.internal.simulate;

import dev.tactus.game.Limits;
import dev.tactus.match.Client;
import dev.tactus.match.LocalPlayer;
import org.agrona.concurrent.UnsafeBuffer;

/** One of the players on a {@link RandomClient}. It sends random inputs, and keeps track of them. */
final class RandomPlayer {
    final LocalPlayer controls;
    final InputAudit tracker;

    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[Limits.COMMAND_BYTES]);
    private final Client<DigestWorld> client;
    private final RunPlan plan;
    private final RunFindings findings;
    private int signals;
    private int held = InputAudit.NONE;

    RandomPlayer(RunFixture fixture, Client<DigestWorld> client, LocalPlayer controls, InputAudit tracker) {
        this.client = client;
        this.controls = controls;
        this.tracker = tracker;
        plan = fixture.plan;
        findings = fixture.findings;
    }

    /** The serial number of its held input. */
    int held() {
        return held;
    }

    /** The serial number of its last signal, or 0. */
    int signals() {
        return signals;
    }

    void play() {
        if (plan.has(Fault.SIGNAL)) {
            signal();
        }
        if (plan.oneIn(2)) {
            hold();
        } else {
            int longest = plan.oneIn(40) ? Limits.COMMAND_BYTES : 24;
            send(plan.random.nextInt(TaggedPayload.MIN_LENGTH, longest + 1));
        }
    }

    void flood() {
        for (int left = plan.random.nextInt(20, plan.oneIn(10) ? 1200 : 150); left > 0; left--) {
            send(TaggedPayload.MIN_LENGTH + plan.random.nextInt(8));
        }
    }

    private void signal() {
        int length = plan.random.nextInt(TaggedPayload.MIN_LENGTH, Limits.SIGNAL_BYTES + 1);
        TaggedPayload.write(payload, length, tracker.author, ++signals, false);
        controls.signal(payload, 0, length);
        findings.count(Fault.SIGNAL, 1);
    }

    private void hold() {
        int length = plan.oneIn(40) ? Limits.HELD_BYTES : TaggedPayload.MIN_LENGTH;
        held = tracker.nextSerial();
        TaggedPayload.write(payload, length, tracker.author, held, false);
        long id = controls.hold(payload, 0, length);
        if (id == Client.NOT_QUEUED) {
            findings.fail(tracker.name + " could not change what it holds");
        }
        tracker.submitted(true, false, match(), generation());
        tracker.identified(id);
    }

    private void send(int length) {
        boolean mustBeRefused = plan.oneIn(30);
        TaggedPayload.write(payload, length, tracker.author, tracker.nextSerial(), mustBeRefused);
        long id = plan.oneIn(20)
                ? controls.sendAt(client.tick() + plan.random.nextInt(2 * plan.tickRate), payload, 0, length)
                : controls.send(payload, 0, length);
        if (id != Client.NOT_QUEUED) {
            tracker.submitted(false, mustBeRefused, match(), generation());
            tracker.identified(id);
        }
    }

    private int generation() {
        return client.hasState() ? client.confirmedState().generation : 0;
    }

    private int match() {
        return client.hasState() ? client.confirmedState().match : 0;
    }
}
