#!/usr/bin/env bash
# Usage: ./pixiw run lint [FILE...]      checks
#        ./pixiw run format [FILE...]    formats in place
#
# With no file named, it takes every file that git does not ignore. clang-tidy needs a finished build, reads
# a header through the sources that include it, and runs JOBS files at once (default: one per core).
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

mode=check
if [ "${1:-}" = --format ]; then
  mode=format
  shift
fi
if [ $# -eq 0 ]; then
  listed=$(git ls-files --cached --others --exclude-standard)
  mapfile -t files < <(grep -vxFf <(git ls-files --deleted) <<<"$listed")
else
  files=("$@")
fi

cpp=() sources=() python=() typed=() script=() shell=()
for file in "${files[@]}"; do
  if [ ! -e "$file" ] || [ -d "$file" ]; then
    echo "lint: $file is not a file; name files from the root of the checkout" >&2
    exit 2
  fi
  case $file in
    web/*.cpp) cpp+=("$file") ;; # Only Emscripten compiles these.
    *.cpp) cpp+=("$file") sources+=("$file") ;;
    *.hpp | *.h) cpp+=("$file") ;;
    tests/*.py) python+=("$file") ;;
    *.py | *.pyi) python+=("$file") typed+=("$file") ;;
    *.mjs | *.js | *.ts | *.css) script+=("$file") ;;
    *.sh | pixiw | .ci/run) shell+=("$file") ;;
  esac
done

# run COMMAND... -- FILE...: does nothing without files, and goes on after a failure.
failed=()
run() {
  local command=()
  while [ "$1" != -- ]; do command+=("$1") && shift; done
  shift
  [ $# -gt 0 ] || return 0
  echo "${command[*]}: $# files"
  "${command[@]}" "$@" || failed+=("${command[0]}")
}

if [ "$mode" = format ]; then
  run clang-format -i -- "${cpp[@]}"
  run ruff format -- "${python[@]}"
  run biome check --write -- "${script[@]}"
else
  run clang-format --dry-run --Werror -- "${cpp[@]}"
  run ruff format --check -- "${python[@]}"
  run ruff check -- "${python[@]}"
  run mypy --strict --ignore-missing-imports --cache-dir .cache/mypy -- "${typed[@]}"
  run biome ci -- "${script[@]}"
  run shellcheck -- "${shell[@]}"
  run tools/tidy.py -- "${sources[@]}"
fi

if [ ${#failed[@]} -gt 0 ]; then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi
