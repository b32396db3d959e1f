# The function list as data. It needs the library alone, so that ogee_stream cross-compiles anywhere.
add_library(ogee_catalogue STATIC catalogue/catalogue.cpp catalogue/task.cpp catalogue/text.cpp catalogue/types.cpp)
ogee_target_defaults(ogee_catalogue)
target_include_directories(ogee_catalogue PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(ogee_catalogue PUBLIC ogee::ogee)

add_executable(ogee_stream stream/main.cpp)
ogee_target_defaults(ogee_stream)
target_link_libraries(ogee_stream PRIVATE ogee_catalogue)

# The reference, and the measurement of errors against it.
find_package(Threads REQUIRED)
add_library(ogee_proof STATIC
  accuracy/answers.cpp accuracy/bound.cpp accuracy/checksum.cpp accuracy/inputs.cpp accuracy/judge.cpp
  accuracy/local.cpp accuracy/measure.cpp accuracy/samples.cpp accuracy/sweep.cpp
  reference/precise.cpp reference/reference.cpp)
ogee_target_defaults(ogee_proof)
target_link_libraries(ogee_proof PUBLIC ogee_catalogue Threads::Threads)
if(TARGET ogee_mpfr)
  target_link_libraries(ogee_proof PRIVATE ogee_mpfr)
  set_source_files_properties(reference/precise.cpp PROPERTIES COMPILE_DEFINITIONS OGEE_HAS_MPFR)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # NaN and infinity must keep their meaning; without traps, the compiler may vectorise selections.
  target_compile_options(ogee_proof PRIVATE -fno-fast-math -fno-trapping-math -ffp-contract=off)
endif()

# The judging loop gets a clone for each vector width, where the toolchain can pick one at load time.
if(NOT CMAKE_CROSSCOMPILING)
  include(CheckCXXSourceRuns)
  check_cxx_source_runs([[
    __attribute__((target_clones("avx512f", "avx2", "default"))) static int zero() { return 0; }
    int main() { return zero(); }]] OGEE_HAS_TARGET_CLONES)
endif()
if(OGEE_HAS_TARGET_CLONES)
  set_source_files_properties(accuracy/judge.cpp PROPERTIES COMPILE_DEFINITIONS OGEE_HAS_TARGET_CLONES)
endif()

if(OGEE_BUILD_TOOLS)
  add_executable(ogee_cli
    cli/checksum.cpp cli/coverage.cpp cli/library.cpp
    cli/accuracy.cpp cli/eval.cpp cli/info.cpp cli/main.cpp cli/selection.cpp stream/process.cpp stream/runner.cpp)
  ogee_target_defaults(ogee_cli)
  set_target_properties(ogee_cli PROPERTIES OUTPUT_NAME ogee)
  target_link_libraries(ogee_cli PRIVATE ${CMAKE_DL_LIBS})
  # A user's kernel may spell its pointers as it likes.
  set_source_files_properties(cli/library.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fno-sanitize=function>)
  target_link_libraries(ogee_cli PRIVATE ogee_proof fmt::fmt CLI11::CLI11)
  if(OGEE_BUILD_BENCH)
    target_compile_definitions(ogee_cli PRIVATE OGEE_BUILD_BENCH)
    target_link_libraries(ogee_cli PRIVATE ogee_bench)
  endif()
  add_subdirectory(report)
  target_link_libraries(ogee_cli PRIVATE ogee_report)

  add_executable(ogee_function_table EXCLUDE_FROM_ALL manual/function_table.cpp)
  ogee_target_defaults(ogee_function_table)
  target_link_libraries(ogee_function_table PRIVATE ogee_report ogee_proof fmt::fmt)

  include(GNUInstallDirs)
  install(TARGETS ogee_cli RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
endif()
