package dev.tactus.internal.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.Still;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import org.agrona.DirectBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplerTest {
    @ParameterizedTest
    @ValueSource(classes = {AssertionError.class, StackOverflowError.class})
    void anInputOnWhichTheGameChokesIsRefusedAsByTheServer(Class<? extends Error> type)
            throws ReflectiveOperationException {
        Sampler<Simulation> sampler =
                new Sampler<>(new Choking(type.getConstructor().newInstance()), 1);

        assertThat(sampler.input(0, Event.Kind.COMMAND, new Still())).isNull();
    }

    private record Choking(Error error) implements Game<Simulation> {
        @Override
        public String id() {
            return "choking";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public Simulation create(Setup setup) {
            return new Still();
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            throw error;
        }
    }
}
