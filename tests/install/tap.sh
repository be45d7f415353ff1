# shellcheck shell=bash
# A scratch folder, and reports in the Test Anything Protocol, for tests that are scripts.

source_dir=$(cd "$G_TEST_SRCDIR/.." && pwd)
build_dir=$(cd "$G_TEST_BUILDDIR/.." && pwd)
work=$(mktemp -d)
count=0
export source_dir build_dir
trap 'rm -rf "$work"; echo "1..$count"' EXIT
cd "$work" || exit

# expect WHAT COMMAND...: the command's output is shown only if it fails.
expect() {
  local what=$1
  shift
  count=$((count + 1))
  if "$@" >"$work/log" 2>&1; then
    echo "ok $count $what"
  else
    echo "not ok $count $what"
    sed 's/^/# /' "$work/log"
  fi
}
