package dev.tactus.cli.match;

import dev.tactus.Tactus;
import dev.tactus.arena.ArenaGame;
import dev.tactus.arena.bot.ArenaBot;
import dev.tactus.arena.bot.BotPlan;
import dev.tactus.arena.bot.BotReport;
import dev.tactus.cli.output.Output;
import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.match.ClientOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs bots that play on one server, each on its own thread. One thread controls the group. */
public final class BotRunner implements AutoCloseable {
    private final String address;
    private final Output output;
    private final boolean verbose;
    private final List<Member> members = new ArrayList<>();
    private final Queue<ArenaBot> playing = new ConcurrentLinkedQueue<>();
    private final BotConnectLimiter connectLimiter = new BotConnectLimiter();
    private volatile boolean stopping;

    /** A bot, with the log of its first player and the reports of all. */
    private record Member(BotLog log, CompletableFuture<List<BotReport>> report) {}

    /**
     * An empty group.
     *
     * @param verbose whether to print each bot's events, or only its failures
     */
    public BotRunner(String address, Output output, boolean verbose) {
        this.address = address;
        this.output = output;
        this.verbose = verbose;
    }

    /** A plan whose inputs follow from the bot's name and the {@code seed} setting. */
    public static BotPlan plan(String name, Settings settings) {
        return BotPlan.of(31 * settings.get(Settings.SEED).orElse(0L) + name.hashCode());
    }

    /** Starts a bot and returns at once. {@link #totals} rethrows any exception from the bot's thread. */
    public void start(ClientOptions options, BotPlan plan) {
        List<BotLog> logs = options.localNames().stream()
                .map(name -> new BotLog(name, address, output, verbose))
                .toList();
        String threadName = "bot-" + (members.size() + 1);
        members.add(new Member(
                logs.get(0),
                CompletableFuture.supplyAsync(
                        () -> play(options, plan, logs), task -> new Thread(task, threadName).start())));
    }

    /** How many bots were started. */
    public int size() {
        return members.size();
    }

    /** How many bots are in the match now. */
    public long live() {
        return members.stream()
                .filter(member -> member.log().hasJoined() && !member.report().isDone())
                .count();
    }

    /** Whether every bot has either joined or finished. */
    public boolean haveConnected() {
        return members.stream()
                .allMatch(member -> member.log().hasJoined() || member.report().isDone());
    }

    /** Whether every bot has left. A bot that threw makes the others leave. */
    public boolean areDone() {
        return members.stream().allMatch(member -> member.report().isDone());
    }

    /** Makes every bot stand still, wait for its outstanding inputs and leave. */
    public void stop() {
        stopping = true;
        playing.forEach(ArenaBot::stop);
    }

    /** Waits for every bot, and adds up their reports. */
    public BotTotals totals() {
        try {
            return new BotTotals(members.stream()
                    .flatMap(member -> member.report().join().stream())
                    .toList());
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Stops the bots and waits until they have released everything. */
    @Override
    public void close() {
        stop();
        members.forEach(
                member -> member.report().handle((report, failure) -> true).join());
    }

    private List<BotReport> play(ClientOptions options, BotPlan plan, List<BotLog> logs) {
        try (BotConnectLimiter.Permit permit = connectLimiter.acquire();
                ArenaBot bot = new ArenaBot(
                        plan,
                        System::nanoTime,
                        logs,
                        listener -> Tactus.join(address, ArenaGame.INSTANCE, options, listener))) {
            logs.get(0).whenAdmitted(permit::onAdmitted);
            playing.add(bot);
            if (stopping) {
                bot.stop();
            }
            bot.run();
            if (bot.report().status().reason() == Reason.UNREACHABLE) {
                permit.onUnreachable();
            }
            for (int local = 0; local < logs.size(); local++) {
                logs.get(local).onDone(bot.reports().get(local));
            }
            return bot.reports();
        } catch (RuntimeException | Error e) {
            stop();
            throw e;
        }
    }
}
