# shellcheck shell=bash
# Sourced by the other scripts: moves to the project's root, and checks or installs what they need.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

BUILD_PACKAGES=(gcc libc6-dev pkg-config libwayland-dev libxkbcommon-dev)
WINDOW_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6)
TEST_PACKAGES=(xvfb xdotool xclip fonts-wqy-microhei fonts-noto-color-emoji)
readonly BUILD_PACKAGES WINDOW_PACKAGES TEST_PACKAGES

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

# Installs those of the named Debian packages that are missing. Other systems are only told.
install_packages() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's counterparts of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=() as_root=(env)
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo env)
    echo "Installing missing system packages: ${missing[*]}" >&2
    # Standard input and output belong to the game.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || echo "The package lists could not be updated; trying with the old ones." >&2
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

prepare_to_run() {
    check_rust
    install_packages "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" "$@"
}

prepare_to_test() {
    prepare_to_run "${TEST_PACKAGES[@]}"
}
