/** The benchmark of standbys, takeovers and moves, with real servers and real etcd. */
@NullMarked
package dev.tactus.bench.failover;

import org.jspecify.annotations.NullMarked;
