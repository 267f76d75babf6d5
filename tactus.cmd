@echo off
rem Runs the tactus command. In a checkout it builds first if the sources have changed.
rem JAVA_HOME picks the JDK, and JAVA_OPTS adds options for the JVM.
setlocal DisableDelayedExpansion

rem No variable here starts with TACTUS_, since those are settings.
set "launch_java=java.exe"
if defined JAVA_HOME set "launch_java=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if not exist "%launch_java%" goto nojava
if not defined JAVA_HOME for %%j in (java.exe) do if "%%~$PATH:j"=="" goto nojava

rem This option came with Java 17.
"%launch_java%" --enable-native-access=ALL-UNNAMED -version >nul 2>nul
if errorlevel 1 goto oldjava

rem Java's command line loses characters outside the system's code page. A folder's short name has none, and the
rem arguments go through a variable.
set "launch_root=%~sdp0"
set launch_arguments=%*

set "launch_jar=%launch_root%tactus.jar"
if not exist "%launch_root%pom.xml" goto run
set "launch_build="
pushd "%launch_root%"
for /f "usebackq" %%b in (`call "%launch_java%" -XX:TieredStopAtLevel^=1 cli\src\dist\CheckoutBuild.java`) do set "launch_build=%%b"
popd
set "launch_jar=%launch_root%target\launcher\%launch_build%\tactus.jar"
if not exist "%launch_jar%" goto nobuild

:run
if not exist "%launch_jar%" goto nojar

rem The output is UTF-8, so the console must be too while the command runs. chcp would swallow piped input.
set "launch_code_page="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul 2^>nul') do set "launch_code_page=%%p"
if defined launch_code_page chcp 65001 <nul >nul

rem The JVM's own warnings must not get among the JSON lines.
"%launch_java%" -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr -Dtactus.arguments=launch_arguments %JAVA_OPTS% -jar "%launch_jar%"
set "launch_status=%ERRORLEVEL%"
if defined launch_code_page chcp %launch_code_page% <nul >nul
exit /b %launch_status%

:nojava
echo tactus: cannot find "%launch_java%". Install Java 17 or newer, or point JAVA_HOME at one. 1>&2
exit /b 1

:oldjava
echo tactus: "%launch_java%" is too old or does not start. Install Java 17 or newer, or point JAVA_HOME at one. 1>&2
"%launch_java%" -version
exit /b 1

:nobuild
echo tactus: the build failed. It needs a JDK, and Maven 3.8 or newer. 1>&2
exit /b 1

:nojar
echo tactus: "%~dp0" has neither tactus.jar nor the sources. Run this script where it was unpacked, and do not copy it. 1>&2
exit /b 1
