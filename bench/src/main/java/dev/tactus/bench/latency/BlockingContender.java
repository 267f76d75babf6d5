package dev.tactus.bench.latency;

import dev.tactus.config.Idle;
import dev.tactus.config.Threading;

/** A contender with one mode: network threads of its own, which block on their sockets. */
interface BlockingContender extends LatencyContender {
    @Override
    default Idle idle() {
        return Idle.SLEEP;
    }

    @Override
    default Threading threading() {
        return Threading.BACKGROUND;
    }

    @Override
    default int spinningThreads(int players) {
        return 0;
    }
}
