# Each dependency is taken from the system if it is there, and otherwise downloaded at a pinned release.
include(FetchContent)

# Further arguments go to FetchContent_Declare.
function(ogee_declare_release name repository tag sha256)
  FetchContent_Declare(${name}
    URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz URL_HASH SHA256=${sha256} ${ARGN})
endfunction()

# Defines an imported target over a library's headers alone, which also suits a cross build. To use a
# particular copy, set OGEE_<NAME>_INCLUDE_DIR.
function(ogee_header_library name target header repository tag sha256)
  string(TOUPPER OGEE_${name}_INCLUDE_DIR installed)
  find_path(${installed} ${header})
  set(include_dirs ${${installed}})
  if(NOT include_dirs)
    message(STATUS "${name} is not installed: fetching ${tag}")
    # The named subfolder does not exist, so the library's own build is left out.
    ogee_declare_release(${name} ${repository} ${tag} ${sha256} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    find_path(fetched ${header} PATHS ${${name}_SOURCE_DIR} PATH_SUFFIXES include
      NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
    set(include_dirs ${fetched})
  endif()
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${include_dirs})
endfunction()

# Not xsimd's own CMake package: Debian's links a library that does not exist.
ogee_header_library(xsimd ogee_xsimd xsimd/xsimd.hpp xtensor-stack/xsimd 14.2.0
  21e841ab684b05331e81e7f782431753a029ef7b7d9d6d3ddab837e7782a40ee)

if(OGEE_BUILD_TOOLS OR OGEE_BUILD_BENCH)
  find_package(fmt 9 CONFIG QUIET)
  if(NOT TARGET fmt::fmt)
    ogee_header_library(fmt fmt::fmt fmt/format.h fmtlib/fmt 11.2.0
      bc23066d87ab3168f27cef3e97d545fa63314f5c79df5ea444d41d56f962c6af)
    target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
  endif()

  if(NOT TARGET CLI11::CLI11)
    ogee_header_library(cli11 CLI11::CLI11 CLI/CLI.hpp CLIUtils/CLI11 v2.5.0
      17e02b4cddc2fa348e5dbdbb582c59a3486fa2b2433e70a0c3bacb871334fd55)
  endif()
endif()

if(OGEE_BUILD_TOOLS)
  if(NOT TARGET nlohmann_json::nlohmann_json)
    ogee_header_library(json nlohmann_json::nlohmann_json nlohmann/json.hpp nlohmann/json v3.11.2
      d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
  endif()

  # Chart.js 3, for the report's page. Its source archives hold no built copy, so the download is Debian's package.
  find_file(OGEE_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js NO_CMAKE_FIND_ROOT_PATH)
  set(ogee_chart_js ${OGEE_CHART_JS})
  if(NOT ogee_chart_js)
    message(STATUS "Chart.js is not installed: fetching 3.9.1")
    set(deb libjs-chart.js_3.9.1+~0.2.1-2_all.deb)
    set(package debian/pool/main/n/node-chart.js/${deb})
    FetchContent_Declare(chart_js URL https://deb.debian.org/${package} https://archive.debian.org/${package}
      URL_HASH SHA256=16456ab02ad662f480ae3f4d0769a069f69133d0a957821925bbdd648ae5390a DOWNLOAD_NO_EXTRACT ON)
    FetchContent_MakeAvailable(chart_js)
    set(ogee_chart_js ${chart_js_SOURCE_DIR}/usr/share/javascript/chart.js/chart.min.js)
    if(NOT EXISTS ${ogee_chart_js})
      foreach(archive ${deb} data.tar.xz)
        file(ARCHIVE_EXTRACT INPUT ${chart_js_SOURCE_DIR}/${archive} DESTINATION ${chart_js_SOURCE_DIR})
      endforeach()
    endif()
  endif()
endif()

if(OGEE_BUILD_TESTS)
  if(NOT TARGET doctest::doctest)
    ogee_header_library(doctest doctest::doctest doctest/doctest.h doctest/doctest v2.4.12
      73381c7aa4dee704bd935609668cf41880ea7f19fa0504a200e13b74999c2d70)
  endif()
endif()

if(OGEE_BUILD_TOOLS OR OGEE_BUILD_TESTS OR OGEE_BUILD_BENCH)
  find_package(Threads REQUIRED)

  find_path(OGEE_MPFR_INCLUDE_DIR mpfr.h)
  find_library(OGEE_MPFR_LIBRARY mpfr)
  find_library(OGEE_GMP_LIBRARY gmp)
  if(OGEE_MPFR_INCLUDE_DIR AND OGEE_MPFR_LIBRARY AND OGEE_GMP_LIBRARY)
    add_library(ogee_mpfr INTERFACE IMPORTED)
    target_include_directories(ogee_mpfr INTERFACE ${OGEE_MPFR_INCLUDE_DIR})
    target_link_libraries(ogee_mpfr INTERFACE ${OGEE_MPFR_LIBRARY} ${OGEE_GMP_LIBRARY})
  else()
    message(STATUS "MPFR is not installed: f64 cannot be judged, and the tests will not check the reference")
  endif()
endif()

if(OGEE_BUILD_BENCH AND NOT TARGET benchmark::benchmark)
  find_package(benchmark CONFIG QUIET)
  if(NOT benchmark_FOUND)
    block()
      set(BUILD_SHARED_LIBS OFF)
      set(BENCHMARK_ENABLE_TESTING OFF)
      set(BENCHMARK_ENABLE_INSTALL OFF)
      set(BENCHMARK_ENABLE_WERROR OFF)
      ogee_declare_release(benchmark google/benchmark v1.9.4
        b334658edd35efcf06a99d9be21e4e93e092bd5f95074c1673d5c8705d95c104 SYSTEM)
      FetchContent_MakeAvailable(benchmark)
    endblock()
  endif()
endif()
