# Keep rules for ProGuard and R8. The annotation processor writes a file like this for each @State class.

# Typed messages and generated state read these.
-keepattributes Record,PermittedSubclasses,Signature,InnerClasses,EnclosingMethod,AnnotationDefault
-keepattributes RuntimeVisibleAnnotations,RuntimeVisibleTypeAnnotations
-keep @interface dev.tactus.game.* { *; }
-keep @interface **.Nullable

# A message can hold any record, enum or sealed interface, and peers compare their names. One that the game only
# receives is made by reflection alone. R8 keeps a nested record's simple name only with the class around it,
# and there is a rule for each depth of nesting up to four.
-keep class !dev.tactus.internal.**,** extends java.lang.Record { *; }
-keep enum * { public static final <fields>; public static **[] values(); public static ** valueOf(java.lang.String); }
-keep interface !dev.tactus.internal.**,**
-if class **$* extends java.lang.Record
-keep class <1>
-if class **$*$* extends java.lang.Record
-keep class <1>$<2>
-if class **$*$*$* extends java.lang.Record
-keep class <1>$<2>$<3>
-if class **$*$*$*$* extends java.lang.Record
-keep class <1>$<2>$<3>$<4>

# The engine asks by name whether a simulation has a save and a load of its own.
-keep interface dev.tactus.game.Simulation { *; }
-keepclassmembers class * implements dev.tactus.game.Simulation {
    void save(dev.tactus.game.StateWriter);
    void load(dev.tactus.game.StateReader);
}

# META-INF/services may name the game.
-keep class !dev.tactus.internal.**,** implements dev.tactus.game.Game { public <init>(); }

# Field updaters, and Agrona's queues and buffers, find fields by name. Padding fields are never read.
-keepclassmembers class dev.tactus.** { volatile <fields>; }
-keepclassmembers class org.agrona.** { <fields>; }
-keep class org.agrona.UnsafeApi { *; }

# LZ4 loads its codecs by name.
-keep class shaded.tactus.lz4.LZ4*JavaSafe* { public static ** INSTANCE; <init>(int); }

# What the libraries name and never load here, and reflection that these rules cover.
-dontwarn jdk.internal.misc.Unsafe
-dontwarn net.jcip.annotations.**
-dontwarn shaded.tactus.**
-dontwarn javax.xml.bind.DatatypeConverter
-dontnote com.typesafe.config.**,dev.tactus.internal.**,org.agrona.**,shaded.tactus.**

# ProGuard does not know that these take any arguments.
-dontwarn java.lang.invoke.MethodHandle,java.lang.invoke.VarHandle
