/** Joining and hosting: clients, servers, their options and what they report. */
@NullMarked
package dev.tactus.match;

import org.jspecify.annotations.NullMarked;
