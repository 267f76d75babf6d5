/** Reports a server to Agones, through the REST interface of the SDK server that runs beside it in its pod. */
@NullMarked
package dev.tactus.internal.cluster.agones;

import org.jspecify.annotations.NullMarked;
