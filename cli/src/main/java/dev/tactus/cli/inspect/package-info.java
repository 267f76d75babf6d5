/** The inspect command. The SBE schemas give every layout, and the code here only says what nests in what. */
@NullMarked
package dev.tactus.cli.inspect;

import org.jspecify.annotations.NullMarked;
