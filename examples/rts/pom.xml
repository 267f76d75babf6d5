<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>rts</artifactId>
  <version>1.0</version>
  <description>A battle of 10,000 units on Tactus. Play it and print its costs with: mvn -q compile exec:exec</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tactus</groupId>
      <artifactId>tactus-transport</artifactId>
      <version>0.2.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <!-- Fails the build on clocks, unseeded randomness and other calls that would cause a desync. -->
      <plugin>
        <groupId>de.thetaphi</groupId>
        <artifactId>forbiddenapis</artifactId>
        <version>3.10</version>
        <configuration>
          <signaturesArtifacts>
            <signaturesArtifact>
              <groupId>dev.tactus</groupId>
              <artifactId>tactus-engine</artifactId>
              <version>0.2.0</version>
              <type>jar</type>
              <path>dev/tactus/forbidden-apis.txt</path>
            </signaturesArtifact>
          </signaturesArtifacts>
        </configuration>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <!-- Agrona's buffers need this in every JVM that runs Tactus. -->
            <argument>--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>rts.Main</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
