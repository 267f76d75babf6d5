/** The bench and tune commands: their options, tables and reports. The measuring is in the bench module. */
@NullMarked
package dev.tactus.cli.bench;

import org.jspecify.annotations.NullMarked;
