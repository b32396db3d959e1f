# shellcheck shell=bash
# CI steps that use ogee away from the checkout: from its packages, and through FetchContent.

# run_report PROGRAM FOLDER: makes a short report in FOLDER.
run_report() {
  (cd "$2" && "$1" report gelu --type f32 --tier standard --output report >/dev/null)
  grep -q '"libm"' "$2/report/report.json" || fail "$1 wrote no report, or did not find its rivals"
}

step_packages() (
  tools/run package
  away=$(mktemp --directory)
  trap 'rm -rf "$away" build/consumer-{archive,deb}' EXIT
  mkdir "$away/archive"
  tar --extract --file build/package/ogee-*.tar.gz --directory "$away/archive" --strip-components=1
  dpkg-deb --extract build/package/ogee_*.deb "$away/root"
  mv "$away/root/usr" "$away/deb"
  dpkg-deb --field build/package/ogee_*.deb Depends | grep libc6 || fail "the .deb does not name what it needs"
  for kind in archive deb; do
    run_cmake_consumer $kind -DCMAKE_PREFIX_PATH="$away/$kind"
    LD_DEBUG=files LD_DEBUG_OUTPUT=$away/loaded run_report "$away/$kind/bin/ogee" "$away/$kind"
  done
  refuse "the installed command loads files from the checkout" "$(grep -hF "$PWD/" "$away"/loaded.*)"
)

# Compiles everything again, as the sources have another path, so it runs only when named. It takes the last commit.
step_fetch() {
  need git
  run_cmake_consumer fetch -DOGEE_GIT="file://$PWD" -DOGEE_COMMIT="$(git rev-parse HEAD)" \
    -DOGEE_BUILD_TOOLS=ON -DOGEE_BUILD_BENCH=ON
  run_report "$PWD/build/consumer-fetch/_deps/ogee-build/tools/ogee" build/consumer-fetch
}
