package dev.tactus.internal.client.game;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.prediction.PredictionLead;
import dev.tactus.internal.prediction.Predictor;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Roster;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.wire.EventWriter;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientListener;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayQueue;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Makes the bundles that a client expects: nothing but its own unconfirmed inputs, each in the tick that it was aimed
 * at.
 */
final class BundleGuesser implements Predictor.Guesser {
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[Protocol.BUNDLE_BYTES]);
    private final UnsafeBuffer bundle = new UnsafeBuffer(draft);
    private final EventWriter events = new EventWriter();

    /** The id and the tick of each input that has been predicted for the first time. */
    private final LongArrayQueue unreported = new LongArrayQueue(-1);

    private final Game<?> game;
    private final InputQueue queue;
    private final PredictionLead lead;
    private final Welcome welcome;

    /** The inputs of the bundle that is being guessed, in its order. */
    private final InputQueue.Entry[] due = new InputQueue.Entry[Limits.QUEUED_INPUTS];

    /** The number of the input that each local player's next event would use up. */
    private final long[] nextNumbers;

    BundleGuesser(Game<?> game, InputQueue queue, PredictionLead lead, Welcome welcome) {
        this.game = game;
        this.queue = queue;
        this.lead = lead;
        this.welcome = welcome;
        nextNumbers = new long[welcome.seats().size()];
    }

    @Override
    public DirectBuffer guess(EngineState predicted) {
        long tick = predicted.tick() + 1;
        int count = queue.isNumbered() ? findDue(predicted.roster(), tick) : 0;
        events.begin(draft);
        for (int i = 0; i < count; i++) {
            InputQueue.Entry input = due[i];
            int player = welcome.player(input.local);
            DirectBuffer payload = queue.payload(input);
            if (!input.predicted) {
                onFirstGuess(input, payload, tick);
            }
            int age = Sequencer.age(lead.closeNs(tick), input.timeNs);
            if (input.refused) {
                events.add(EventType.REFUSED, player, age, payload, 0, 0);
            } else {
                events.add(input.type, player, age, payload, 0, input.length);
            }
        }
        bundle.wrap(draft, 0, events.finish());
        return bundle;
    }

    /** Tells of the next input that has been predicted for the first time, and returns false if there is none. */
    boolean reportOne(ClientListener<?> listener) {
        if (unreported.isEmpty()) {
            return false;
        }
        listener.onInputPredicted(unreported.pollLong(), unreported.pollLong());
        return true;
    }

    private int findDue(Roster roster, long tick) {
        for (int local = 0; local < nextNumbers.length; local++) {
            int player = welcome.player(local);
            nextNumbers[local] = roster.isPresent(player) ? roster.lastInput(player) + 1 : -1;
        }
        int bytes = EventWriter.EMPTY_BUNDLE_BYTES;
        int count = 0;
        for (int index = 0; index < queue.size() && count < due.length; index++) {
            InputQueue.Entry input = queue.get(index);
            if (input.number == nextNumbers[input.local] && input.expectedTick <= tick) {
                int player = welcome.player(input.local);
                // The game may yet refuse the input, and a refusal is longer than the shortest inputs.
                bytes += Math.max(
                        EventWriter.eventBytes(input.type, player, input.length),
                        EventWriter.eventBytes(EventType.REFUSED, player, 0));
                if (bytes > Protocol.BUNDLE_BYTES) {
                    break;
                }
                nextNumbers[input.local]++;
                insert(input, count++);
            }
        }
        return count;
    }

    /** Orders as the server does: by time, the lower player first on a tie, and each player's inputs as they were given. */
    private void insert(InputQueue.Entry input, int count) {
        int place = count;
        for (; place > 0 && overtakes(input, due[place - 1]); place--) {
            due[place] = due[place - 1];
        }
        due[place] = input;
    }

    private boolean overtakes(InputQueue.Entry input, InputQueue.Entry other) {
        return input.local != other.local
                && (input.timeNs < other.timeNs
                        || (input.timeNs == other.timeNs && welcome.player(input.local) < welcome.player(other.local)));
    }

    private void onFirstGuess(InputQueue.Entry input, DirectBuffer payload, long tick) {
        input.predicted = true;
        input.refused = !accepts(welcome.player(input.local), input.type, payload);
        if (!input.refused && input.id != PlayerInputs.NO_ID) {
            unreported.offerLong(input.id);
            unreported.offerLong(tick);
        }
    }

    /** Asks the game as the server would, since a game's step may rely on never seeing an input that it refuses. */
    private boolean accepts(int player, EventType type, DirectBuffer payload) {
        try {
            return game.accepts(player, type == EventType.HELD ? Event.Kind.HELD : Event.Kind.COMMAND, payload);
        } catch (Throwable e) {
            // The server logs this, and reports the input as refused.
            return false;
        }
    }
}
