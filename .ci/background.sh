# For a script that starts programs in the background. Source it after common.sh.
# Each job gets a process group, so that it ends with all its children when the script does.
set -m

# A script may replace this. It gets the exit status.
at_exit() { :; }

finish() {
    local status=$? job
    for job in $(jobs -p); do
        kill -- "-$job" 2>/dev/null || true
    done
    wait 2>/dev/null
    at_exit "$status"
    rm -rf "$temporary"
}
trap finish EXIT

# await WHAT PID COMMAND...: waits up to five minutes for the command to succeed, while that process lives.
await() {
    local what=$1 process=$2 until=$((SECONDS + 300))
    shift 2
    until "$@"; do
        kill -0 "$process" 2>/dev/null && [ "$SECONDS" -lt "$until" ] || fail "$what did not start"
        sleep 0.2
    done
}
