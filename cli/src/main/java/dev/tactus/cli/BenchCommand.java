package dev.tactus.cli;

import picocli.CommandLine.Command;

@Command(
        name = "bench",
        description = "Measures latency, behaviour under loss, joining, files, or the hot path.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {BenchLatency.class, BenchLoss.class, BenchJoin.class, BenchFiles.class, BenchMicro.class})
final class BenchCommand {}
