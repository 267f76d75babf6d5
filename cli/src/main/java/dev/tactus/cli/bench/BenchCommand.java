package dev.tactus.cli.bench;

import picocli.CommandLine.Command;

@Command(
        name = "bench",
        description =
                "Measures latency, behaviour under loss, joining, scale, leaks, files, signals, failover, the relay, migration, or the hot path.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            BenchLatency.class,
            BenchLoss.class,
            BenchJoin.class,
            BenchScale.class,
            BenchSoak.class,
            BenchFiles.class,
            BenchSignals.class,
            BenchFailover.class,
            BenchRelay.class,
            BenchMigration.class,
            BenchMicro.class
        })
public final class BenchCommand {}
