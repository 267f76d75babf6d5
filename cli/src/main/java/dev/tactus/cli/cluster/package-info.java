/** The command that looks at a cluster, and moves its rooms. */
@NullMarked
package dev.tactus.cli.cluster;

import org.jspecify.annotations.NullMarked;
