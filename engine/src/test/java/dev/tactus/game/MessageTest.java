package dev.tactus.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MessageTest {
    private sealed interface Order extends Message {}

    private record Move(int[] ids, int x, int y) implements Order {
        Move {
            if (x < 0 || x >= 100) {
                throw new IllegalArgumentException("off the map");
            }
        }
    }

    private record Stop() implements Order {}

    private record Queue(List<Order> orders, @Nullable Order last) implements Order {}

    private record Say(String text, @Nullable String to, List<@Nullable Integer> marks, Stop[] stops)
            implements Order {}

    private record Aim(boolean fire, byte b, short s, char c, long l, float angle, double force, Stance stance)
            implements Order {}

    private enum Stance implements Order {
        HOLD,
        FLEE {}
    }

    private record Rules(int size, String map) implements Message {
        Rules() {
            this(64, "plains");
        }
    }

    /** The messages of an earlier version of the same game. */
    private interface Earlier {
        record Walk(int[] ids, int x, int y) implements Message {}

        record Rules(int size) implements Message {}
    }

    @RenamedFrom("Walk")
    private record March(int[] ids, int x, int y) implements Message {}

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void randomMessagesOfEveryKindComeBackAsTheyWere() {
        Set<Class<?>> seen = new HashSet<>();
        for (int i = 0; i < 500; i++) {
            Order order = Message.random(Order.class, random);
            byte[] bytes = Message.encode(order);
            seen.add(order.getClass());

            assertThat(isOrder(bytes)).isTrue();
            assertThat(Message.decode(bytes, Order.class))
                    .usingRecursiveComparison()
                    .isEqualTo(order);
            assertThat(isOrder(Arrays.copyOf(bytes, bytes.length - 1))).isFalse();
            assertThat(isOrder(Arrays.copyOf(bytes, bytes.length + 1))).isFalse();
        }
        assertThat(seen).hasSize(7);
    }

    @Test
    void aDamagedMessageIsRefusedOrIsAnotherValidOne() {
        int refused = 0;
        for (int i = 0; i < 3_000; i++) {
            byte[] bytes = Message.encode(Message.random(Order.class, random));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            if (isOrder(bytes)) {
                assertThat(isOrder(Message.encode(Message.decode(bytes, Order.class))))
                        .isTrue();
            } else {
                refused++;
            }
        }
        assertThat(refused).isBetween(1_500, 2_900);
    }

    @Test
    void theBytesOfAMessageNeverChange() {
        assertThat(HexFormat.of().formatHex(Message.encode(new Move(new int[] {1, -1}, 64, 0))))
                .isEqualTo("d5af" + "040201" + "8001" + "00");
    }

    @Test
    void aConstructorThatThrowsMakesAMessageMalformed() {
        byte[] bytes = Message.encode(new Move(new int[0], 1, 1));
        bytes[3] = 1;

        assertThat(isOrder(bytes)).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Message.decode(bytes, Order.class))
                .withMessageContaining("off the map");
    }

    @Test
    void aCountBeyondTheBytesAndEndlessNestingAreRefused() {
        String queue = HexFormat.of().formatHex(Message.encode(new Queue(List.of(), null)), 0, 2);

        assertThat(isOrder(HexFormat.of().parseHex(queue + "feffffff0f00"))).isFalse();
        assertThat(isOrder(HexFormat.of().parseHex((queue + "0002").repeat(31) + queue + "0000")))
                .isTrue();
        assertThat(isOrder(HexFormat.of().parseHex((queue + "0002").repeat(32) + queue + "0000")))
                .isFalse();
    }

    @Test
    void whatCannotBeSentIsNamed() {
        record Bad(Map<String, Integer> prices) implements Message {}

        assertThatIllegalArgumentException()
                .isThrownBy(() -> plainGame().withCommands(Bad.class))
                .withMessageContaining("Bad.prices cannot be sent");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Message.encode(new Queue(List.of(new Move(null, 0, 0)), null)))
                .withMessage("Cannot send Move.ids: it is null, and not marked @Nullable");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Message.encode(new Aim(true, (byte) 0, (short) 0, 'a', 0, Float.NaN, 0, Stance.HOLD)))
                .withMessageContaining("Aim.angle: it is NaN");
    }

    @Test
    void twoNamesWithOneTagAreRefused() {
        enum Clash implements Message {
            Aa,
            BB
        }

        assertThatIllegalArgumentException()
                .isThrownBy(() -> plainGame().withHeld(Clash.class))
                .withMessageContaining("Aa and BB have the same tag");
    }

    @Test
    void storedBytesSurviveARenameAndAnAddedComponent() {
        byte[] walk = Message.encode(new Earlier.Walk(new int[0], 3, 4));

        assertThat(Message.decode(walk, March.class).y()).isEqualTo(4);
        assertThat(Message.decode(Message.encode(new Earlier.Rules(32)), Rules.class))
                .isEqualTo(new Rules(32, "plains"));
    }

    @Test
    void noBytesGiveTheDefault() {
        assertThat(Message.decode(new byte[0], Rules.class)).isEqualTo(new Rules());
        assertThat(Message.decode(new byte[0], Queue.class)).isEqualTo(new Queue(List.of(), null));
        assertThat(Message.decode(new byte[0], Stance.class)).isEqualTo(Stance.HOLD);
    }

    @Test
    void aGameAcceptsAndSamplesJustItsDeclaredTypes() {
        Game<Simulation> game =
                plainGame().withCommands(Order.class).withHeld(Say.class).withJoinData(Rules.class);
        UnsafeBuffer stop = new UnsafeBuffer(Message.encode(new Stop()));
        UnsafeBuffer nothing = new UnsafeBuffer(new byte[0]);

        assertThat(game.accepts(0, Event.Kind.COMMAND, stop)).isTrue();
        assertThat(game.accepts(0, Event.Kind.COMMAND, nothing)).isFalse();
        assertThat(game.accepts(0, Event.Kind.HELD, stop)).isFalse();
        assertThat(game.accepts(0, Event.Kind.HELD, nothing)).isTrue();
        assertThat(game.acceptsJoin(stop)).isFalse();
        for (int i = 0; i < 100; i++) {
            assertThat(isOrder(game.sampleInput(0, Event.Kind.COMMAND, null, random)))
                    .isTrue();
            assertThat(game.acceptsJoin(new UnsafeBuffer(game.sampleJoinData(random))))
                    .isTrue();
        }
    }

    @Test
    void acceptingAnInputAgainAllocatesNothingAndItsNeighboursAreStillRefused() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Game<Simulation> game = plainGame().withCommands(Order.class);
        byte[] bytes = Message.encode(new Move(new int[] {1, 2}, 3, 4));
        UnsafeBuffer payload = new UnsafeBuffer(bytes);
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 10; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            boolean accepted = game.accepts(0, Event.Kind.COMMAND, payload);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            assertThat(accepted).isTrue();
        }

        assertThat(least).isZero();
        for (int i = 0; i < 128 * 32; i++) {
            // An odd zigzag number is negative, and so off the map.
            bytes[4] = (byte) (i % 128);
            bytes[5] = (byte) (i / 128);
            assertThat(game.accepts(0, Event.Kind.COMMAND, payload)).isEqualTo(bytes[5] % 2 == 0);
        }
    }

    @Test
    void nobodyJoinsWithoutDataIfItsTypeHasNoDefault() {
        record Team(int number) implements Message {
            Team {
                if (number < 1) {
                    throw new IllegalArgumentException();
                }
            }
        }
        UnsafeBuffer nothing = new UnsafeBuffer(new byte[0]);

        assertThat(plainGame().withJoinData(Team.class).acceptsJoin(nothing)).isFalse();
        assertThat(plainGame().withJoinData(Rules.class).acceptsJoin(nothing)).isTrue();
    }

    @Test
    void aDelegatingGameForwardsEveryMethod() {
        assertThat(Arrays.stream(DelegatingGame.class.getDeclaredMethods()).map(Method::getName))
                .containsAll(Arrays.stream(Game.class.getMethods())
                        .filter(method -> !Modifier.isStatic(method.getModifiers()))
                        .map(Method::getName)
                        .filter(name -> !name.startsWith("with"))
                        .toList());
    }

    private static Game<Simulation> plainGame() {
        return Game.of("test", 1, setup -> null);
    }

    private static boolean isOrder(byte[] bytes) {
        return Message.isValid(new UnsafeBuffer(bytes), Order.class);
    }
}
