# shellcheck shell=bash
# What the scripts share: installing Debian's packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake make pkgconf libboost1.81-dev libcli11-dev libfmt-dev libspdlog-dev libncurses-dev
  libtelnet-dev libsqlite3-dev libsodium-dev libicu-dev libssh-dev libssl-dev libqrencode-dev)
# shellcheck disable=SC2034  # Used by the scripts that read this one.
test_packages=(catch2 python3 tmux netcat-openbsd inetutils-telnet putty-tools procps valgrind dpkg-dev file sqlite3
  iproute2 openssh-client dropbear-bin nginx-light chromium chromium-driver python3-selenium zbar-tools openssl
  fonts-dejavu-core python3-cryptography python3-jsonschema nlohmann-json3-dev)
# shellcheck disable=SC2034
lint_packages=(catch2 git clang-format-19 clang-tidy-22 shellcheck black pyflakes3 mypy node-typescript eslint
  nlohmann-json3-dev)
# shellcheck disable=SC2034
sanitize_packages=(catch2 python3 clang-19 libclang-rt-19-dev llvm-19)

say() { printf '%s\n' "$*" >&2; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

has_recent_boost() {
  local version
  version=$(sed -n 's/^#define BOOST_VERSION //p' /usr/include/boost/version.hpp 2>/dev/null)
  ((${version:-0} >= 108100))
}

# Installs those of the named packages that are missing. Without apt it does nothing, and a build that then
# fails lists them.
install_packages() {
  needed+=("$@")
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package; do
    if [[ $package == libboost* ]]; then has_recent_boost; else is_installed "$package"; fi || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Some packages are missing, and there is no sudo. As root, run:"
      say "  apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Installing${as_root:+ with sudo}, which may take a few minutes: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  # Later systems have no package of this name, and their usual Boost is new enough.
  if ! apt-cache show libboost1.81-dev >/dev/null 2>&1; then
    missing=("${missing[@]/libboost1.81-dev/libboost-dev}")
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >/dev/null </dev/null
}

list_needs() {
  command -v apt-get >/dev/null && return 0
  say "There is no apt here, so nothing was installed. Warren needs a C++20 compiler, CMake 3.25, Boost 1.81"
  say "or later, and your system's equivalents of these Debian packages:"
  say "  ${needed[*]}"
}

# build PRESET TARGET [CMAKE_OPTION...]. It keeps stdin and stdout free for the game, and shows progress
# only while there is something to compile.
#
# Files are compiled several at a time, which halves a first build. WARREN_UNITY=OFF compiles them one by one,
# which is faster after a small edit. The build folder keeps the choice, since changing it rebuilds everything.
build() {
  local preset=$1 target=$2 folder=$root/build log unity
  shift 2
  [[ $preset == release ]] || folder+=-$preset
  unity=${WARREN_UNITY:-$(sed -n 's/^CMAKE_UNITY_BUILD:.*=//p' "$folder/CMakeCache.txt" 2>/dev/null || true)}
  install_packages "${build_packages[@]}"
  if ! log=$(cd "$root" && cmake --preset "$preset" -DCMAKE_UNITY_BUILD="${unity:-ON}" "$@" 2>&1 </dev/null); then
    say "$log"
    list_needs
    exit 1
  fi
  (cd "$root" && cmake --build --preset "$preset" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)") \
    </dev/null | sed -u '/Built target/d' >&2
}

# Builds one program, and becomes it.
launch() {
  local program=$1
  shift
  # The tests need more packages, so a first build leaves them out.
  if [[ -x $root/build/$program || -x $root/build/warren-tests ]]; then
    build release "$program"
  else
    say "Building $program. The first time takes a few minutes."
    build release "$program" -DBUILD_TESTING=OFF
  fi
  exec "$root/build/$program" "$@"
}
