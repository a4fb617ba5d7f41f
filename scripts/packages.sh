# Debian's names for what xplay needs, and a way to install those that are missing. Other scripts source this file.

# A linker, a Vulkan driver that works without a GPU, and the libraries behind the window.
RUN_PACKAGES=(gcc libc6-dev libvulkan1 mesa-vulkan-drivers libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon0
    libxkbcommon-x11-0 libfontconfig1)
# A display with a window manager and a message bus, a way to type and click in it, and an outside reader of models.
TEST_PACKAGES=("${RUN_PACKAGES[@]}" xvfb openbox xdotool dbus assimp-utils)

# Does nothing on a system without apt.
install_missing() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Some system packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing system packages with apt-get: ${missing[*]}" >&2
    # One unreachable source must not stop the install, which says so itself if it lacks a package.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "${missing[@]}" >&2
}
