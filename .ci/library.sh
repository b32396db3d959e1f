# shellcheck shell=bash
# CI steps that examine the library as it ships: its objects, its installed files and programs that link it.

# Installs the library alone into build/static/prefix and build/shared/prefix.
install_libraries() {
  [[ ! -v libraries_installed ]] || return 0
  local kind
  local -A shared=([static]=OFF [shared]=ON)
  for kind in static shared; do
    configure $kind -DBUILD_SHARED_LIBS="${shared[$kind]}" -DCMAKE_INSTALL_LIBDIR=lib \
      -DOGEE_BUILD_TESTS=OFF -DOGEE_BUILD_TOOLS=OFF -DOGEE_BUILD_BENCH=OFF
    compile $kind
    rm -rf build/$kind/prefix
    cmake --install build/$kind --prefix build/$kind/prefix >/dev/null
  done
  libraries_installed=1
}

# link_with_pkg_config KIND PROGRAM: builds tests/consumer/PROGRAM.c into build/KIND/PROGRAM.
link_with_pkg_config() {
  need gcc pkgconf
  local lib=$PWD/build/$1/prefix/lib flags
  flags=$(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs ogee)
  # shellcheck disable=SC2086 # pkg-config prints a list of words
  gcc -std=c99 -Wall -Wextra -Wpedantic -Werror "tests/consumer/$2.c" -o "build/$1/$2" $flags \
    -Wl,--gc-sections,-rpath,"$lib"
}

# refuse PROBLEM FINDINGS: fails if there are any.
refuse() { [[ -z $2 ]] || fail "$1:"$'\n'"$2"; }

# Baseline code must never reach a back end's instructions, through a merged function or at start-up.
step_objects() {
  install_libraries
  configure_neon
  compile neon ogee
  local tree objects symbols sections
  for tree in static neon; do
    objects=(build/"$tree"/kernels/CMakeFiles/ogee_*.dir/backend/*.o)
    symbols=$(nm --defined-only --demangle --print-file-name "${objects[@]}")
    sections=$(readelf --wide --section-headers "${objects[@]}")
    # A weak symbol may be merged with any other object's copy, a user's too, unless it names its back end.
    # Tables hold no instructions, and are meant to be shared. nm leaves the most nested names mangled.
    refuse "back ends define weak symbols that other objects could share" \
      "$(grep ' [WVu] ' <<<"$symbols" | grep -Ev 'ogee_(\w+)\.dir/.* [WVu] .*(\b\1::|N4ogee[0-9]\1)| [Vu] ogee::tables::')"
    refuse "back ends have static initialisers" "$(grep -E '\.(init_array|ctors)' <<<"$sections")"
  done
}

step_exports() {
  install_libraries
  local library=build/shared/prefix/lib/libogee.so dynamic declared
  dynamic=$(readelf --dynamic $library)
  declared=$(gcc -E -P -Iinclude include/ogee/ogee.h | grep -oP '\bogee_\w+(?=\()' | sort)
  diff <(echo "$declared") <(nm --dynamic --defined-only --just-symbols $library | sort) ||
    fail "the exported symbols (>) are not those that ogee.h declares (<)"
  grep -E 'SONAME.*\[libogee\.so\.[0-9]' <<<"$dynamic" || fail "the soname has no version"
  refuse "the library needs more than the C and C++ runtimes" \
    "$(grep NEEDED <<<"$dynamic" | grep -Ev '\[(libc|libm|libstdc\+\+|libgcc_s|ld-linux.*)\.so')"
}

# run_cmake_consumer TREE [CMAKE_OPTION...]
run_cmake_consumer() {
  project_dir=tests/consumer configure "consumer-$1" -DCMAKE_BUILD_TYPE=Release --no-warn-unused-cli "${@:2}"
  compile "consumer-$1"
  "build/consumer-$1/consumer"
}

step_consumers() {
  install_libraries
  local kind symbols
  for kind in static shared; do
    run_cmake_consumer $kind -DCMAKE_PREFIX_PATH="$PWD/build/$kind/prefix"
    link_with_pkg_config $kind consumer
    build/$kind/consumer
  done
  run_cmake_consumer fast-math -DOGEE_CHECKOUT="$PWD" -DBUILD_SHARED_LIBS=ON

  link_with_pkg_config static one_function
  symbols=$(nm --demangle build/static/one_function)
  refuse "a static program that calls GELU alone carries other functions" "$(grep -iE 'softplus|relu' <<<"$symbols")"
}

step_examples() {
  need gcc pkgconf python3
  install_libraries
  PKG_CONFIG_PATH=build/static/prefix/lib/pkgconfig pkg-config --cflags --libs ogee | xargs tools/manual/examples.py
}

step_dispatch() {
  need qemu-user
  install_libraries
  link_with_pkg_config static consumer
  local cpu chosen
  local -A expected=([Nehalem]=scalar [Haswell]=avx2 [Haswell,-xsave]=scalar)
  for cpu in "${!expected[@]}"; do
    chosen=$(qemu-x86_64 -cpu "$cpu,check=off" build/static/consumer)
    say "$cpu chose $chosen"
    [[ $chosen == "${expected[$cpu]}" ]] || fail "$cpu should choose ${expected[$cpu]}"
  done
}

step_overhead() {
  need gdb
  install_libraries
  link_with_pkg_config static one_function
  gdb --batch --nx --command=.ci/call_overhead.gdb build/static/one_function
}

stripped_size() { strip -o build/stripped "$1" && wc -c <build/stripped; }

step_size() {
  install_libraries
  link_with_pkg_config static one_function
  local limit=4000000 library program
  library=$(stripped_size build/shared/prefix/lib/libogee.so)
  program=$(stripped_size build/static/one_function)
  say "Stripped, the shared library has $library bytes, and a static program that calls GELU alone has $program"
  ((library < limit)) || fail "the shared library must stay under $limit bytes"
}
