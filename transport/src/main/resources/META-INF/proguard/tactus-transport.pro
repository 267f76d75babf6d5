# Keep rules for ProGuard and R8, beside those of tactus-engine.

# Aeron loads its parts by name, and Tactus calls its internals through method handles.
-keep class io.aeron.*,io.aeron.driver.** { *; }
-dontnote io.aeron.**
-keep class * implements org.agrona.concurrent.IdleStrategy { public <init>(); }

# With this, ProGuard would reach Aeron's fields through superclasses that are not public.
-optimizations !field/generalization/class,!method/generalization/class

# The optional modules are found through META-INF/services.
-keep interface dev.tactus.internal.monitor.MetricsExporter
-keep class * implements dev.tactus.internal.monitor.MetricsExporter { public <init>(); }
-keep interface dev.tactus.internal.provider.ClusterProvider
-keep class * implements dev.tactus.internal.provider.ClusterProvider { public <init>(); }
