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
        },
        footer = {
            "%nAll but micro follow the settings tick-rate and seed if they are set. An option "
                    + "replaces its value in every row.",
            "%nAn invalid row, such as one that was measured on a busy machine, gives exit status 1. "
                    + "There are two exceptions: a row of another contender than Tactus on anything but plain "
                    + "loopback, and the row at which scale finds its limit."
        })
public final class BenchCommand {}
