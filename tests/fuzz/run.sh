#!/usr/bin/env bash
# shellcheck disable=SC2016
# Usage: ./pixiw run fuzz SECONDS [NAME...]
#
# Fuzzes the named parsers, or all, each for so long and JOBS at once (default: one per core). Logs and the
# inputs that broke a parser go to OUT (default: build-fuzz/runs). Keep each such input in corpus/.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
program=${PROGRAM:-$here/../../build-fuzz/tests/welkin_fuzz}
seconds=${1:?Give the seconds for each parser}
shift
names=("$@")
[ $# -gt 0 ] || mapfile -t names < <(ls "$here/corpus")
mkdir -p "${OUT:=$here/../../build-fuzz/runs}"
cd "$OUT"
# Mutations seldom spell a key or an option by themselves.
grep -oh '^| `[a-z-][^` ]*' "${DOCS:-$here/../../docs}"/{scene-keys,command-line}.md | sed 's/^| `\(.*\)/"\1"/; s/\[\]/[0]/' >words

# In a child process, so that it goes on after a finding.
fuzz() {
  mkdir -p "$1/corpus" "$1/findings"
  cd "$1"
  case $1 in scene | options) words=(-dict=../words) ;; *) words=() ;; esac
  "$program" "--target=$1" "-max_total_time=$seconds" -max_len=4096 -timeout=30 -rss_limit_mb=4096 -fork=1 \
    -ignore_crashes=1 -artifact_prefix=findings/ "${words[@]}" corpus "$here/corpus/$1" >log 2>&1
  echo "$1: $(grep '^#' log | tail -n 1)"
  grep -q '^#' log && [ -z "$(ls findings)" ]
}
export -f fuzz
export here program seconds
printf '%s\n' "${names[@]}" | xargs -n 1 -P "${JOBS:-$(nproc)}" bash -c 'fuzz "$0"'
