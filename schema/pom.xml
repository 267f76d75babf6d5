<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tactus</groupId>
    <artifactId>tactus-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tactus-schema</artifactId>
  <description>The formats of the wire and of files, and the codecs generated from them.</description>

  <properties>
    <module.name>dev.tactus.schema</module.name>
    <sbe.schema>wire.xml</sbe.schema>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>generate-codecs</id>
            <configuration>
              <arguments combine.children="append">
                <argument>${project.basedir}/src/main/sbe/files.xml</argument>
                <argument>${project.basedir}/src/main/sbe/takeover.xml</argument>
                <argument>${project.basedir}/src/main/sbe/relay.xml</argument>
                <argument>${project.basedir}/src/main/sbe/query.xml</argument>
                <argument>${project.basedir}/src/main/sbe/path.xml</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
