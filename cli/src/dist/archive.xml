<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>distribution</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <!-- The layout is that of a checkout, so the manual's commands and links work in both. -->
  <files>
    <file>
      <source>../tactus</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../tactus.cmd</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/tactus.jar</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/third-party/THIRD-PARTY.txt</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE*</include>
        <include>tactus.conf</include>
        <include>docs/**</include>
        <include>deploy/**</include>
        <include>examples/*/*.conf</include>
        <include>examples/*/*.md</include>
        <include>examples/*/*.pro</include>
        <include>examples/*/pom.xml</include>
        <include>examples/*/src/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>runtime</scope>
      <excludes>
        <!-- The engine's jar holds the part that is used. -->
        <exclude>at.yawk.lz4:lz4-java</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>
