/** The cluster's records on etcd, through jetcd. */
@NullMarked
package dev.tactus.internal.cluster.etcd;

import org.jspecify.annotations.NullMarked;
