/** What a cluster's servers agree on: who they are, which of them has each room, and who is banned. */
@NullMarked
package dev.tactus.internal.cluster.record;

import org.jspecify.annotations.NullMarked;
