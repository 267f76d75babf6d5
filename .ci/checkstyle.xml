<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
        "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules are for mistakes, and for what makes code hard to change. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="SuppressWarningsFilter"/>
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>

  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>

    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="OuterTypeFilename"/>
    <module name="PackageDeclaration"/>
    <module name="PackageName">
      <property name="format" value="^(?!.*\.(util|impl)(\.|$))[a-z]+(\.[a-z][a-z0-9]*)*$"/>
    </module>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>

    <module name="CovariantEquals"/>
    <module name="EqualsHashCode"/>
    <module name="EmptyStatement"/>
    <module name="FallThrough"/>
    <module name="NeedBraces"/>
    <module name="NoFinalizer"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
    <module name="UpperEll"/>
    <!-- A catch block may be empty only with a comment that says why. -->
    <module name="EmptyCatchBlock"/>
    <module name="MethodLength">
      <property name="max" value="100"/>
    </module>
    <module name="TodoComment">
      <property name="format" value="\b(TO[D]O|FIX[M]E)\b"/>
    </module>

    <module name="RegexpSinglelineJava">
      <property name="id" value="quietLibrary"/>
      <property name="format" value="\bSystem\.(out|err|exit)\b|\.printStackTrace\(\)"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="The library never prints or exits. Log through System.Logger."/>
    </module>
  </module>

  <module name="SuppressionSingleFilter">
    <property name="id" value="quietLibrary"/>
    <property name="files" value="[\\/]((cli|bench|examples[\\/][^\\/]+)[\\/]src[\\/]main|src[\\/]test)[\\/]"/>
  </module>
</module>
