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

# pip_install_ogee PYTHON TREE: builds the Python package in build/TREE, and installs it.
pip_install_ogee() {
  need g++ cmake ninja-build ccache libxsimd-dev
  # With the compiler's name and options of build/release, whose kernels ccache then shares.
  CXX=${CXX:-c++} "$1" -m pip install --quiet --disable-pip-version-check --root-user-action=ignore \
    --no-build-isolation -Cbuild-dir="build/$2" \
    -Ccmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache -Ccmake.define.OGEE_WERROR="${OGEE_WERROR:-OFF}" .
}

# Builds the Python package in build/python, and installs it into the environment build/torch. PyTorch comes from
# conda-forge, whose CPU build is gigabytes smaller than PyPI's.
install_python_package() {
  local prefix=$PWD/build/torch requirements=integrations/python/requirements.txt
  local pip=("$prefix/bin/python" -m pip install --quiet --disable-pip-version-check --root-user-action=ignore)
  if [[ ! -d $prefix/conda-meta ]]; then
    command -v micromamba >/dev/null || fail "PyTorch comes from conda-forge, which needs micromamba"
    say "Installing with micromamba into build/torch: Python 3.12 and PyTorch 2.13"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      python=3.12 pip numpy=2.5 'pytorch=2.13.0=cpu_mkl*'
  fi
  say "Installing with pip into build/torch: $requirements, and ogee"
  "${pip[@]}" --requirement="$requirements"
  pip_install_ogee "$prefix/bin/python" python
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
