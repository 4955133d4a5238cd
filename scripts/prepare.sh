# shellcheck shell=bash
# Sourced by the other scripts: moves to the project's root, and checks or installs what they need.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

BUILD_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libwayland-dev libxkbcommon-dev)
WINDOW_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6)
TEST_PACKAGES=(xvfb xdotool x11-utils xclip fonts-wqy-microhei fonts-noto-color-emoji iproute2 nftables util-linux telnet
    netcat-openbsd zbar-tools)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}
readonly CACHE BUILD_PACKAGES WINDOW_PACKAGES TEST_PACKAGES

# Every build names the whole workspace, since one package alone resolves other features and builds Bevy again.
readonly OPTIMIZED=(--workspace --release --locked)
# shellcheck disable=SC2034 # The scripts that source this one use it.
readonly CHECKED=("${OPTIMIZED[@]}" --config .cargo/test.toml)

# shellcheck disable=SC2034
readonly WINDOWS=x86_64-pc-windows-gnu
VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# shellcheck disable=SC2034
readonly VERSION

check_rust() {
    local wanted have
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    if ! command -v cargo >/dev/null; then
        echo "Vis-à-vis needs Rust $wanted or later. Get it from https://rustup.rs" >&2
        exit 1
    fi
    have=$(rustc --version | cut -d ' ' -f 2)
    if [[ $(printf '%s\n' "$wanted" "$have" | sort -V | head -n 1) != "$wanted" ]]; then
        echo "Vis-à-vis needs Rust $wanted or later, and this is $have. Run: rustup update" >&2
        exit 1
    fi
}

as_root() {
    if ((EUID == 0)); then env "$@"; else sudo env "$@"; fi
}

# Standard input and output belong to the game.
refresh_package_lists() {
    as_root apt-get update -qq </dev/null >&2 || echo "The package lists could not be updated; trying with the old ones." >&2
}

# Installs those of the named Debian packages that are missing. Other systems are only told.
install_packages() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's counterparts of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing system packages: ${missing[*]}" >&2
    refresh_package_lists
    as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Puts a server's program on the PATH without installing its package, which would start it on this
# computer's real network. The tests run it on loopback, or inside namespaces of their own.
unpack_server() {
    local program=$1 package=$2 folder=$CACHE/visavis-test-servers/$2 libraries
    PATH=$PATH:$folder/usr/bin:$folder/usr/sbin
    command -v apt-get >/dev/null || return 0
    if ! command -v "$program" >/dev/null; then
        refresh_package_lists
        if ! apt-cache show "$package" >/dev/null 2>&1; then
            echo "This system has no package $package, which some tests need." >&2
            return 0
        fi
        mkdir -p "$folder"
        (cd "$folder" && rm -f ./*.deb && apt-get download -qq "$package" && dpkg-deb --extract ./*.deb .) </dev/null >&2
    fi
    [[ -d $folder ]] || return 0
    mapfile -t libraries < <(dpkg-deb --field "$folder"/*.deb Depends | tr ',' '\n' | awk '$1 ~ /^lib/ { print $1 }')
    install_packages "${libraries[@]}"
}

# The page for browsers is WebAssembly. Where rustup cannot fetch that target, conda-forge has a compiler with it.
prepare_wasm() {
    local target=wasm32-unknown-unknown prefix=$CACHE/visavis-wasm/rust
    [[ -z ${VISAVIS_WASM_RUST:-} && ! -d $(rustc --print target-libdir --target $target) ]] || return 0
    if [[ ! -x $prefix/bin/cargo ]]; then
        if rustup target add $target </dev/null >&2 2>/dev/null; then
            return 0
        fi
        if ! micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge rust=1.96.0 \
            "rust-std-$target=1.96.0" </dev/null >&2; then
            echo "The page for browsers is left out. It needs: rustup target add $target" >&2
            return 0
        fi
    fi
    export VISAVIS_WASM_RUST=$prefix
}

# Puts axe-core, which finds what keeps people from using a page, where the tests look for it.
fetch_axe() {
    local version=4.10.3
    local folder=$CACHE/visavis-axe/$version
    export VISAVIS_AXE=$folder/package/axe.min.js
    [[ ! -f $VISAVIS_AXE ]] || return 0
    command -v npm >/dev/null || install_packages npm
    mkdir -p "$folder"
    (cd "$folder" && tar -xzf "$(npm pack --silent "axe-core@$version")")
}

# Sets the variable to the first of the programs that is here. If none is, it is empty, and the tests name what they skip.
# A snap does not count, since it cannot start in the tests' namespaces.
find_browser() {
    local variable=$1 package=$2 program path
    shift 2
    for program in "$@"; do
        path=$(command -v "$program") || continue
        if [[ $path != /snap/* ]] && ! grep -qI /snap/bin "$path"; then
            export "$variable=$path"
            return 0
        fi
    done
    # On Ubuntu these packages are missing, or install snaps.
    if grep -qsx ID=debian /etc/os-release; then
        install_packages "$package"
        export "$variable=$1"
    else
        echo "Tests that need $package are skipped: none of these is here, other than as a snap: $*" >&2
        export "$variable="
    fi
}

add_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1"
}

# For the relay as it is packaged for Linux, statically linked. Sets STATIC to that target.
prepare_static() {
    STATIC=$(uname -m)-unknown-linux-musl
    install_packages musl-tools
    add_target "$STATIC"
    export "CC_${STATIC//-/_}=musl-gcc"
}

# For building the Windows programs on Linux.
prepare_windows() {
    install_packages gcc-mingw-w64-x86-64 zip
    add_target "$WINDOWS"
}

prepare_to_run() {
    check_rust
    install_packages "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" "$@"
    prepare_wasm
}

prepare_to_test() {
    prepare_to_run "${TEST_PACKAGES[@]}"
    # The tests with windows, browsers and routers run on Linux only.
    [[ $(uname) == Linux ]] || return 0
    find_browser VISAVIS_CHROMIUM chromium chromium google-chrome chromium-browser
    find_browser VISAVIS_FIREFOX firefox-esr firefox-esr firefox
    find_browser VISAVIS_WEBKIT webkit2gtk-driver WebKitWebDriver
    PATH=$PATH:/usr/sbin:/sbin
    unpack_server turnserver coturn
    unpack_server miniupnpd miniupnpd-nftables
    unpack_server caddy caddy
    unpack_server ngircd ngircd
    fetch_axe
}
