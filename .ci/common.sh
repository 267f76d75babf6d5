# What the scripts here share. It leaves them in the checkout's root, with a scratch directory outside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

temporary=$(mktemp -d)
trap 'rm -rf "$temporary"' EXIT
scratch="$temporary/with a space"
mkdir "$scratch"
# Default keys go here, and not to the user's data directory.
export XDG_DATA_HOME="$scratch/data"

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Copies a directory's sources, without what was built from them.
copy() {
    mkdir -p "$2"
    tar -C "$1" --exclude=target --exclude=.git -cf - . | tar -C "$2" -xf -
}

# Lists the default Java's home, and each other in /usr/lib/jvm from 17 on, one a line.
java_homes() {
    local default home
    default=$(dirname "$(dirname "$(realpath "$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java")")")")
    echo "$default"
    realpath -q /usr/lib/jvm/*/ | sort -u | while read -r home; do
        if [ "$home" != "$default" ] && grep -qsE '^JAVA_VERSION="(1[7-9]|[2-9][0-9])' "$home/release"; then
            echo "$home"
        fi
    done
}
