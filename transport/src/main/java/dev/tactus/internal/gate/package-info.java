/** What decides which datagrams and connections may reach Aeron. It opens no socket and reads no clock. */
@NullMarked
package dev.tactus.internal.gate;

import org.jspecify.annotations.NullMarked;
