# shellcheck shell=bash
# Sourced by the scripts: enters the checkout and puts the tools of install-deps on PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

conda_tools=${XDG_CACHE_HOME:-$HOME/.cache}/filecheck-lsp-dev
for tool in tree-sitter-cli nvim helix code-server nodejs; do
  [[ :$PATH: == *":$conda_tools/$tool/bin:"* ]] || PATH=$conda_tools/$tool/bin:$PATH
done

cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
# Relative paths let every checkout share one compiler cache.
export CCACHE_BASEDIR=$PWD

die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Prints the version of the newest LLVM that apt has installed, unless it is too old for the examples.
installed_llvm() {
  local version
  for version in {40..18}; do
    [[ ! -d /usr/lib/llvm-$version/bin ]] || { echo "$version" && return; }
  done
}

# Prints the calling script's opening comment.
usage() {
  sed -n '/^# shellcheck/q; 2,$s/^# \{0,1\}//p' "scripts/${0##*/}"
}

# run_steps PREFIX NAME...: calls PREFIX_NAME for each name. One failure does not hide the others.
run_steps() {
  local prefix=$1 name started status summary='' failed=0
  shift
  for name in "$@"; do
    if ! declare -F "${prefix}_$name" >/dev/null; then
      usage
      [[ $name == --help || $name == -h ]] && exit 0
      die "unknown name '$name'"
    fi
  done
  for name in "$@"; do
    echo "== $prefix: $name"
    started=$SECONDS
    # A subshell outside any condition, since a condition would turn off -e within the step.
    set +e
    (set -e && "${prefix}_$name")
    status=$?
    set -e
    if ((status == 0)); then status=ok; else status=FAILED failed=$((failed + 1)); fi
    summary+=$(printf '%-12s %-6s %4d s' "$name" "$status" $((SECONDS - started)))$'\n'
  done
  printf '\n%s%s: %d passed, %d failed\n' "$summary" "$prefix" $(($# - failed)) "$failed"
  ((failed == 0))
}
