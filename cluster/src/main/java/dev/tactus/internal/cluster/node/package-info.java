/** One server's part in its cluster: its listing, where logins and rooms go, bans, draining and stored worlds. */
@NullMarked
package dev.tactus.internal.cluster.node;

import org.jspecify.annotations.NullMarked;
