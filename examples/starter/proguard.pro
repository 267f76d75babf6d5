# Shrinks the fat jar: mvn -Pshrink package
-injars target/race-all.jar(!META-INF/versions/**,!META-INF/maven/**)
-outjars target/shrunk/race.jar
-libraryjars <java.home>/jmods(!**.jar;!module-info.class)

-keep class starter.Race { public static void main(java.lang.String[]); }

# The rules of Tactus, and those that it generated for the @State class. R8 finds them by itself.
-include jar:file:target/race-all.jar!/META-INF/proguard/tactus-engine.pro
-include jar:file:target/race-all.jar!/META-INF/proguard/tactus-transport.pro
-include jar:file:target/race-all.jar!/META-INF/proguard/starter.Race.pro
