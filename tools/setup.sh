# shellcheck shell=bash
# Installing what is missing, and the build trees. Sourced from the repository root by tools/run and .ci/run.

say() { printf '== %s\n' "$*" >&2; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# need PACKAGE...: installs the Debian packages that are missing.
need() {
  if ! command -v apt-get >/dev/null; then
    say "No apt here, so assuming the equivalents of: $*"
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt: ${missing[*]}"
  if ((EUID)); then
    command -v sudo >/dev/null || fail "no sudo here; as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" update
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# Puts the pinned Python tools on PATH.
need_python() {
  local venv=$PWD/build/venv pins=(tools/requirements.txt tools/coefficients/requirements.txt)
  if ! cat "${pins[@]}" | cmp -s - "$venv/pins"; then
    need python3-venv
    say "Installing with pip into build/venv: ${pins[*]}"
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check "${pins[@]/#/--requirement=}"
    cat "${pins[@]}" >"$venv/pins"
  fi
  PATH=$venv/bin:$PATH
}

# [project_dir=DIR] configure TREE [CMAKE_OPTION...]: sets up build/TREE. ccache lets trees share their kernels.
configure() {
  need g++ cmake ninja-build ccache libxsimd-dev libfmt-dev libcli11-dev doctest-dev libbenchmark-dev libmpfr-dev \
    nlohmann-json3-dev libjs-chart.js
  cmake -S "${project_dir:-.}" -B "build/$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DOGEE_WERROR="${OGEE_WERROR:-OFF}" "${@:2}" >&2
}

configure_neon() {
  need g++-aarch64-linux-gnu qemu-user
  configure neon --toolchain cmake/aarch64-linux-gnu.cmake -DOGEE_BUILD_TOOLS=OFF -DOGEE_BUILD_BENCH=OFF
}

# compile TREE [TARGET...]
compile() {
  say "Building build/$1"
  cmake --build "build/$1" ${2:+--target "${@:2}"} >&2
}

# run_tests TREE [CTEST_OPTION...]
run_tests() {
  compile "$1"
  ctest --test-dir "build/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --no-tests=error "${@:2}"
}
