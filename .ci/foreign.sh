# Where the Javas of other platforms are, and how to start them. Source it after common.sh.
WINDOWS_JAVA=17.0.18

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tactus-ci
windows_java_home=$cache/windows-java-$WINDOWS_JAVA
arm_root=$cache/arm64-java-17

apt_install() {
    local root=()
    [ "$#" -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || root=(sudo)
    step "${root[@]}" apt-get update -q
    step "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
}

# No program outlasts this, even if the script is killed.
limited() {
    timeout --foreground -k 10 400 "$@"
}

# Starts a Windows of this run's own, so that nothing is left of an earlier one. Its server stays up between programs.
start_wine() {
    export WINEPREFIX=$temporary/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    unset DISPLAY
    mkdir "$WINEPREFIX"
    wineserver -p60
    limited wineboot -i >"$temporary/wine.log" 2>&1 || fail "Wine did not start: $(cat "$temporary/wine.log")"
}

# Ends that Windows, and never the user's own.
stop_wine() {
    if [ -d "$temporary/wine" ]; then
        WINEPREFIX=$temporary/wine wineserver -k -w || true
    fi
}

# Runs a command in the Windows shell. Wine can hand a pipe to a program's children, but not a file.
windows_shell() {
    JAVA_HOME="Z:${windows_java_home//\//\\}" limited wine cmd /c "$@" 2> >(cat >&2) | cat
}

# Makes arm_java_home, whose bin/java is a script that runs the arm64 Java under emulation.
make_arm_java() {
    arm_java_home=$temporary/arm64
    mkdir -p "$arm_java_home/bin"
    printf '#!/usr/bin/env bash\nexec qemu-aarch64 -L %q %q "$@"\n' "$arm_root" \
        "$arm_root/usr/lib/jvm/java-17-openjdk-arm64/bin/java" >"$arm_java_home/bin/java"
    chmod +x "$arm_java_home/bin/java"
}
