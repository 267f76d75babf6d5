/** The files of a match: checksummed SBE records, as docs/internals/files.md describes. */
@NullMarked
package dev.tactus.internal.file;

import org.jspecify.annotations.NullMarked;
