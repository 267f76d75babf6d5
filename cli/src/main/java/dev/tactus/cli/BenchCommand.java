package dev.tactus.cli;

import picocli.CommandLine.Command;

@Command(
        name = "bench",
        description = "Measures latency, behaviour under loss, joining, or the hot path.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {BenchLatency.class, BenchLoss.class, BenchJoin.class, BenchMicro.class})
final class BenchCommand {}
