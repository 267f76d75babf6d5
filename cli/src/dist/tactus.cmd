@echo off
rem Runs the tactus command. JAVA_HOME picks the JVM, and JAVA_OPTS adds options for it.
setlocal DisableDelayedExpansion

rem No variable here starts with TACTUS_, since those are settings.
set "launch_java=java.exe"
if defined JAVA_HOME set "launch_java=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if not exist "%launch_java%" goto nojava
if not defined JAVA_HOME for %%j in (java.exe) do if "%%~$PATH:j"=="" goto nojava

rem The JVM's own warnings must not get among the JSON lines.
"%launch_java%" -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr %JAVA_OPTS% -jar "%~dp0tactus.jar" %*
exit /b %ERRORLEVEL%

:nojava
echo tactus: cannot find "%launch_java%". Install Java 17 or newer, or point JAVA_HOME at one. 1>&2
exit /b 1
