# shellcheck shell=bash
# The Debian packages that the scripts need, and their installation. Sourced, not run.
# shellcheck disable=SC2034  # the lists are for the scripts that source this file

build_packages=(g++ cmake ninja-build pkgconf libtbb-dev libboost-program-options-dev libspdlog-dev libfmt-dev
  libgmp-dev libzstd-dev libxxhash-dev libicu-dev libarchive-dev libcadical-dev nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev python3-numpy python3-networkx nauty zstd parallel)
python_packages=(python3-dev python3-numpy python3-pybind11 python3-setuptools python3-wheel python3-pip python3-venv)
lint_packages=(git clang clang-format clang-tidy shellcheck flake8 mypy)

# Installs those of the named packages that are missing. Where it cannot, it names them and fails.
install_packages() {
  local package installed missing=() as_root=()
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "ktour: there is no apt here. Install your system's equivalents of: $*" >&2
    return 1
  fi
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "ktour: there is no sudo here. Ask for these packages: ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "ktour: installing ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  "${apt[@]}" update </dev/null >&2 || true  # one broken source need not stop the rest
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >/dev/null
}
