# Shared by the scripts beside it, which source it.
# shellcheck shell=bash disable=SC2034

set -euo pipefail

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/crateyard
# Debian keeps mkfs.fat, ip and debootstrap off a user's PATH, and Dolphin off root's.
PATH=$PATH:/usr/sbin:/sbin:/usr/games

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }
fail() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

# Prints the calling script's opening comment.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }
case ${1-} in -h | --help) usage; exit ;; esac

# Holds a lock on FILE until the script, or the subshell that calls this, ends.
lock() {
    mkdir -p "$(dirname "$1")"
    exec 9>"$1"
    flock 9
}

target_folder() { realpath -m "${CARGO_TARGET_DIR:-$repository/target}"; }

game_version() { sed -n 's/^version = "\(.*\)"$/\1/p' "$repository/Cargo.toml"; }

# The last commit's time in seconds, so that the same source gives the same files.
release_time() { echo "${SOURCE_DATE_EPOCH:-$(git -C "$repository" log -1 --format=%ct 2>/dev/null || date +%s)}"; }

# Prints the folder that holds the source of this compiler's `core`, installing it if need be.
rust_source() (
    cd "$repository"
    library=lib/rustlib/src/rust/library
    sysroot=$(rustc --print sysroot)
    version=$(rustc --version | cut -d ' ' -f 2)
    own=$cache/rust-src-$version
    found() { [ -f "$1/$library/Cargo.lock" ] && echo "$1/$library"; }

    found "$sysroot" || found "$own" && return
    lock "$own.lock"
    found "$own" && return
    say "installing rust-src $version"
    have rustup && rustup component add rust-src >&2 && found "$sysroot" && return
    for conda in micromamba mamba conda; do
        have "$conda" || continue
        # Made aside and then renamed, so that an interrupted install does not count.
        rm -rf "$own.partial" "$own"
        "$conda" create --yes --quiet --prefix "$own.partial" --override-channels \
            --channel conda-forge --no-deps "rust-src=$version" >&2 || continue
        mv "$own.partial" "$own"
        found "$own" && return
    done
    fail "the console builds need rust-src $version. Run: rustup component add rust-src"
)

# Runs cargo so that a stable compiler builds the standard library, for the consoles or Windows.
cross_cargo() {
    local source
    source=$(rust_source)
    # Flags meant for this machine, such as target-cpu=native, would break the other's code.
    (cd "$repository" && env -u RUSTFLAGS RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$source" cargo "$@")
}

# The first Dolphin that emulates the data cache.
dolphin_needed=2503
dolphin_tree=$cache/dolphin-root

# Whether a version such as "Dolphin 2503a-12" or "2503+dfsg-1" will do. "5.0-17995" will not.
dolphin_is_new_enough() {
    [[ $1 =~ (^|[[:space:]:])([0-9]{4})([^0-9]|$) ]] && ((10#${BASH_REMATCH[2]} >= dolphin_needed))
}

# Prints the path of the machine's own Dolphin, the one without menus, if it is new enough.
installed_dolphin() {
    local candidate
    for candidate in ${DOLPHIN:+"$DOLPHIN-nogui" "$DOLPHIN"} dolphin-emu-nogui; do
        have "$candidate" || continue
        dolphin_is_new_enough "$(timeout 20 "$candidate" --version 2>/dev/null)" || continue
        # Dolphin with menus lacks this option, and has no way to run without a screen.
        [[ $(timeout 20 "$candidate" --help 2>&1) = *--platform* ]] || continue
        command -v "$candidate"
        return
    done
    return 1
}

# Older ones may lack bcryptprimitives.dll, which Rust's standard library needs.
wine_needed=10
wine_tree=$cache/wine-root

# Whether a version such as "wine-10.0 (Debian 10.0~repack-6)" or "8.0~repack-4" will do.
wine_is_new_enough() { [[ $1 =~ ([0-9]+)\. ]] && ((10#${BASH_REMATCH[1]} >= wine_needed)); }

installed_wine() { have wine && wine_is_new_enough "$(timeout 20 wine --version 2>/dev/null)"; }

# A tree takes its name only when it is whole.
have_tree() { [ -d "$1/usr" ]; }

# Usage: exec_in_tree TREE PROGRAM [ARGUMENTS]
# The tree's programs and libraries are laid over the machine's in a mount namespace, which ends
# with the process. Everything else, such as files, the display and the sound server, is the user's.
# The last mount replaces `mount` itself.
exec_in_tree() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(--user --map-root-user)
    # shellcheck disable=SC2016
    exec unshare "${as_root[@]}" --mount sh -ec '
        for path in etc/alternatives etc/ld.so.cache usr; do
            mount --no-mtab --bind "$0/$path" "/$path"
        done
        exec "$@"' "$@"
}
