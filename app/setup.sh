# shellcheck shell=bash
# Set-up that app/run, tests/run and .ci/run share. All that it prints goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SAVELOUPE_BUILD_DIR:-$root/build}

# install_packages LIST...: installs the Debian packages in the lists that are missing.
install_packages() {
  local wanted missing as_root=()
  mapfile -t wanted < <(grep -hv '^#' "$@")

  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    [ -e "$build/build.ninja" ] ||
      echo "Saveloupe needs your system's equivalents of these Debian packages: ${wanted[*]}" >&2
    return 0
  fi

  mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}" | sort -u) \
    <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u))
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing the missing packages: ${missing[*]}" >&2
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 || echo "Trying with the package lists as they are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure [MESON OPTION...]: sets up the build folder, unless that has been done.
configure() {
  [ -e "$build/build.ninja" ] || meson setup "$@" "$build" "$root" >&2
}

# compile TARGET...: builds them, and says nothing if they are up to date.
compile() {
  [[ $(ninja -C "$build" -n "$@" 2>&1) == *"no work to do"* ]] || ninja -C "$build" "$@" >&2
}
