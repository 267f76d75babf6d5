<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tactus</groupId>
    <artifactId>tactus-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tactus-metrics</artifactId>
  <description>Prometheus metrics for a server's monitor. A game adds this only if it serves them.</description>

  <properties>
    <module.name>dev.tactus.metrics</module.name>
    <prometheus.version>1.4.3</prometheus.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tactus</groupId>
      <artifactId>tactus-transport</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- So that a game which excludes it from the transport does not get it back here. -->
        <exclusion>
          <groupId>dev.tactus</groupId>
          <artifactId>tactus-testkit</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-instrumentation-jvm</artifactId>
      <version>${prometheus.version}</version>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exporter-httpserver</artifactId>
      <version>${prometheus.version}</version>
      <exclusions>
        <!-- The protobuf format, at 2 MiB. Every scraper reads the text formats. -->
        <exclusion>
          <groupId>io.prometheus</groupId>
          <artifactId>prometheus-metrics-exposition-formats</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
