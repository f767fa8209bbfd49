#!/usr/bin/env bash
# Runs each fuzz test of the repository in turn, and names those that failed.
#
#   scripts/fuzz.sh [TIME [PATTERN [FLAG…]]]
#
# TIME is for each test, 10s by default. PATTERN selects by package or name, and
# the flags go to `go test`. Go keeps a failing input under the package's testdata.
set -euo pipefail
cd "$(dirname "$0")/.."

time=${1:-10s}
pattern=${2:-.}
shift $(($# < 2 ? $# : 2))

tests=$(grep -rEo --include='*_test.go' --exclude-dir=node_modules '^func Fuzz\w+' . | sed -E 's|/[^/]+:func | |' | sort | grep -E -- "$pattern") ||
  { echo "no fuzz test matches $pattern" >&2; exit 2; }

failed=()
while read -r package name; do
  printf '%s %s: ' "$package" "$name"
  if output=$(go test "$package" -run '^$' -fuzz "^$name\$" -fuzztime "$time" "$@" 2>&1); then
    echo "ok, $(grep -Eo 'execs: [0-9]+' <<<"$output" | tail -1)"
  else
    printf 'FAILED\n%s\n' "$output"
    failed+=("$name")
  fi
done <<<"$tests"

[ ${#failed[@]} -eq 0 ] || { echo "failed: ${failed[*]}"; exit 1; }
