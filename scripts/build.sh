# shellcheck shell=bash
# Builds the project, with all the set-up that this takes. Sourced, not run. Only stderr is written to.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# build FOLDER "TARGET..." [CMAKE OPTION...]: configures if there are options or no build yet, then builds.
build() {
  local folder=$1 targets
  read -ra targets <<<"$2"
  shift 2
  mkdir -p "$folder" || return
  (
    flock 9 # several copies may start at once
    if (($# > 0)) || [[ ! $folder/.configured -nt $root/scripts/packages.sh ]]; then
      # The libraries may be there without being packages, so it is worth going on.
      install_packages "${build_packages[@]}" || echo "ktour: trying to build with what is here" >&2
      local first=()
      if [[ ! -e $folder/CMakeCache.txt ]]; then
        first=(-DKTOUR_TESTS=OFF)
        if command -v ninja >/dev/null; then first+=(-G Ninja); fi
      fi
      cmake -S "$root" -B "$folder" --log-level=WARNING "${first[@]}" "$@" >&2 || exit
      touch "$folder/.configured"
    fi
    cmake --build "$folder" --target "${targets[@]}" --parallel "$(nproc)" |
      { grep --line-buffered -vE '^ninja: no work|Re-checking globbed|Built target' >&2 || true; }
    exit "${PIPESTATUS[0]}"
  ) 9>"$folder/.lock" </dev/null
}
