/** What a dedicated server needs beside its rooms: a settings file that it follows, a console, health and metrics. */
@NullMarked
package dev.tactus.hosting;

import org.jspecify.annotations.NullMarked;
