<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tactus</groupId>
    <artifactId>tactus-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tactus-transport</artifactId>
  <description>Tactus over Aeron UDP: the one dependency that a game adds.</description>

  <properties>
    <module.name>dev.tactus.transport</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tactus</groupId>
      <artifactId>tactus-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- Only for a game's tests. Nothing in this module may use it, because a game can exclude it. -->
      <groupId>dev.tactus</groupId>
      <artifactId>tactus-testkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.aeron</groupId>
      <artifactId>aeron-client</artifactId>
      <version>${aeron.version}</version>
    </dependency>
    <dependency>
      <groupId>io.aeron</groupId>
      <artifactId>aeron-driver</artifactId>
      <version>${aeron.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Jazzer rewrites the classes of the JVM that it runs in, so its tests get one of their own. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>jazzer</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <id>fuzz</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>jazzer</groups>
              <redirectTestOutputToFile>true</redirectTestOutputToFile>
              <includes>
                <include>**/*FuzzTest.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <!-- A game names only this artifact, so its Javadoc has the API of the engine and the testkit too. -->
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <sourcepath>src/main/java;../engine/src/main/java;../testkit/src/main/java</sourcepath>
          <!-- The engine's sources name it, though the engine's jar does not. -->
          <additionalDependencies>
            <additionalDependency>
              <groupId>at.yawk.lz4</groupId>
              <artifactId>lz4-java</artifactId>
              <version>${lz4.version}</version>
            </additionalDependency>
          </additionalDependencies>
        </configuration>
      </plugin>
      <!-- Whatever this module needs at run time ships in every game, so each such jar is named here. -->
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <id>what-a-game-ships</id>
            <phase>verify</phase>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>Every game would have to ship this dependency.</message>
                  <excludes>
                    <exclude>*:*:*:*:compile</exclude>
                    <exclude>*:*:*:*:runtime</exclude>
                  </excludes>
                  <includes>
                    <include>dev.tactus:tactus-engine</include>
                    <include>dev.tactus:tactus-schema</include>
                    <include>dev.tactus:tactus-testkit</include>
                    <include>io.aeron:aeron-annotations</include>
                    <include>io.aeron:aeron-client</include>
                    <include>io.aeron:aeron-driver</include>
                    <include>org.agrona:agrona</include>
                    <include>com.typesafe:config</include>
                    <include>info.debatty:java-string-similarity</include>
                    <include>com.dynatrace.hash4j:hash4j</include>
                    <include>at.yawk.lz4:lz4-java</include>
                    <include>org.signal.forks:noise-java</include>
                    <include>com.nimbusds:srp6a</include>
                    <include>org.jspecify:jspecify</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
