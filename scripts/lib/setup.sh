# Functions that install what the scripts need, or say how to. Sourced from the project's root.
# shellcheck shell=bash

fail() {
  echo "$*" >&2
  exit 1
}

step() {
  printf '\n== %s (%s)\n' "$*" "$(date +%T)"
}

has() {
  command -v "$1" > /dev/null
}

has cargo || fail "Alkkagi needs Rust 1.93 or later: install it from https://rustup.rs and run this again."

# shellcheck disable=SC2034 # used by the scripts that source this file
target_dir=${CARGO_TARGET_DIR:-$PWD/target}

# one_at_a_time COMMAND...: for installers, since CI runs two scripts at once.
one_at_a_time() {
  if has flock; then
    flock "${BASH_SOURCE[0]}" "$@"
  else
    "$@"
  fi
}

# install_packages WHAT PACKAGE...: the Debian packages that provide WHAT.
install_packages() {
  local what=$1 as_root=(env DEBIAN_FRONTEND=noninteractive)
  shift
  has apt-get || fail "Please install $what and run this again. (On Debian: $*)"
  if [ "$(id -u)" != 0 ]; then
    has sudo || fail "Please have $what installed and run this again: apt-get install $*"
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing $what: $*" >&2
  one_at_a_time "${as_root[@]}" apt-get update -qq || true # One unreachable source need not stop the rest.
  one_at_a_time "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" > /dev/null ||
    fail "Could not install $what. Run this as root, then try again: apt-get install $*"
}

# need COMMAND PACKAGE...
need() {
  has "$1" || install_packages "$@"
}

need_build_libraries() {
  [ "$(uname)" = Linux ] || return 0
  { has cc && pkg-config --exists alsa libudev; } 2> /dev/null ||
    install_packages "a C linker and the ALSA and udev headers" gcc libc6-dev pkg-config libasound2-dev libudev-dev
}

# The window loads these when it opens.
need_window_libraries() {
  [ "$(uname)" = Linux ] || return 0
  local known library
  known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2> /dev/null) || return 0
  for library in libX11.so libXi.so libxkbcommon.so libGL.so; do
    [[ $known == *"$library"* ]] ||
      { install_packages "X11 and OpenGL" libx11-6 libxi6 libxkbcommon0 libgl1 libgl1-mesa-dri && return; }
  done
}

# The stored pictures are drawn by Mesa on the processor, so that they are alike on every machine.
need_software_opengl() {
  [ "$(uname)" = Linux ] || { echo "The stored pictures are drawn and compared only on Linux." >&2 && return; }
  export LIBGL_ALWAYS_SOFTWARE=1
  local library
  for library in libEGL.so.1 libEGL_mesa.so.0 dri/swrast_dri.so; do
    compgen -G "/usr/lib*/$library" > /dev/null || compgen -G "/usr/lib/*/$library" > /dev/null ||
      { install_packages "Mesa's EGL" libegl1 libegl-mesa0 libgl1-mesa-dri && return; }
  done
}

# Debian keeps PostgreSQL's own programs off the PATH.
need_postgres() {
  has initdb && return
  compgen -G '/usr/lib/postgresql/*/bin/initdb' > /dev/null || install_packages PostgreSQL postgresql
  PATH=$PATH:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
}

need_proxies() {
  PATH=$PATH:/usr/sbin
  need nginx nginx-light
  need caddy caddy
}

# A certificate authority for tests.
need_pebble() {
  need pebble pebble
  need openssl openssl
  need curl curl
}

need_namespaces() {
  [ "$(uname)" = Linux ] || return 0
  PATH=$PATH:/usr/sbin
  need ip iproute2
  need nsenter util-linux
}

need_false_clock() {
  [ "$(uname)" != Linux ] || compgen -G '/usr/lib/*/faketime' > /dev/null || install_packages libfaketime libfaketime
}

need_accessibility_bus() {
  [ "$(uname)" = Linux ] || return 0
  need dbus-daemon dbus-daemon
  need busctl systemd
  [ -e /usr/share/dbus-1/services/org.a11y.Bus.service ] || install_packages AT-SPI at-spi2-core
}

need_lints() {
  { cargo fmt --version && cargo clippy --version; } > /dev/null 2>&1 || rustup component add rustfmt clippy
}

need_npm_packages() {
  need npm nodejs npm
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# What tests/browser drives the web client and the desktop game with.
need_browser_and_window() {
  need_window_libraries
  need_npm_packages
  [ -n "${CHROMIUM:-}" ] || has chromium-browser || need chromium chromium
  [ "$(uname)" = Linux ] || return 0
  need Xvfb xvfb
  need xdotool xdotool
  need import imagemagick
}

# WebKit and Firefox, with their WebDriver servers. Debian has no geckodriver.
need_other_browsers() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/alkkagi/geckodriver
  [ "$(uname)" = Linux ] || return 0
  need WebKitWebDriver webkit2gtk-driver
  has firefox || need firefox-esr firefox-esr
  PATH=$PATH:$prefix/bin
  if has geckodriver; then
    return
  elif has micromamba; then
    micromamba create -qy -p "$prefix" -c conda-forge geckodriver >&2
  else
    cargo install --locked --root "$prefix" geckodriver
  fi
}

# The three programs, built as `cargo test` builds them. `cargo build` would choose other features
# for some dependencies, and so compile them again.
build_programs() {
  cargo test --locked --no-run --quiet
}

# cargo_for TARGET ARGUMENT...: cargo, with a toolchain that has TARGET. Where rustup cannot add
# the target, conda-forge's Rust is used.
cargo_for() {
  local target=$1 version=1.93.1
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/alkkagi/rust-$version-$target
  shift
  if [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] ||
    { [ ! -d "$prefix/lib/rustlib/$target" ] && has rustup && one_at_a_time rustup target add "$target"; }; then
    cargo "$@"
    return
  fi
  has micromamba || fail "Please add Rust's $target target and run this again: rustup target add $target"
  # shellcheck disable=SC2016 # the inner shell expands them
  one_at_a_time bash -c '[ -d "$1/lib/rustlib/$2" ] || micromamba create -qy -p "$1" -c conda-forge "rust=$3" "rust-std-$2=$3"' \
    bash "$prefix" "$target" "$version" >&2
  PATH=$prefix/bin:$PATH cargo "$@"
}
