/** Copies rooms from a primary to a standby, over one link for each pair. It runs on the server's network thread. */
@NullMarked
package dev.tactus.internal.cluster.replication;

import org.jspecify.annotations.NullMarked;
