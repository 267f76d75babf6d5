/** A server's metrics and health, over HTTP. */
@NullMarked
package dev.tactus.cli.serve.monitor;

import org.jspecify.annotations.NullMarked;
