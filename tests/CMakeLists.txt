set(thinning 1)
if(CMAKE_CROSSCOMPILING)
  set(thinning 32)
endif()
set(OGEE_TEST_THINNING ${thinning} CACHE STRING "Divides the tests' sample counts, for emulators and sanitizers")

add_library(ogee_test_support STATIC
  support/direct.cpp support/guarded.cpp support/main.cpp support/samples.cpp support/subjects.cpp)
ogee_target_defaults(ogee_test_support)
target_link_libraries(ogee_test_support PUBLIC ogee_proof doctest::doctest)
target_compile_definitions(ogee_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
set_source_files_properties(support/samples.cpp PROPERTIES COMPILE_DEFINITIONS OGEE_TEST_THINNING=${OGEE_TEST_THINNING})
set_source_files_properties(known_cases.cpp PROPERTIES
  COMPILE_DEFINITIONS OGEE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# Builds a program from the named files, each of which is one test for CTest.
function(ogee_test_program program)
  add_executable(${program})
  ogee_target_defaults(${program})
  target_link_libraries(${program} PRIVATE ogee_test_support)
  foreach(name IN LISTS ARGN)
    target_sources(${program} PRIVATE ${name}.cpp)
    add_test(NAME ${name} COMMAND ${program} --source-file=*${name}.cpp)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endfunction()

ogee_test_program(ogee_tests accuracy backward cpp_interface float_state judge known_cases memory position prelu status)
ogee_test_program(ogee_rows_tests rows_accuracy rows_calls rows_fused rows_types)
# Its many templates take longer to optimise than to run.
set_source_files_properties(rows_types.cpp PROPERTIES COMPILE_OPTIONS -O1)
ogee_test_program(ogee_property_tests concurrency properties)
target_sources(ogee_property_tests PRIVATE support/random_call.cpp)
if(UNIX)
  target_sources(ogee_test_support PRIVATE support/child.cpp)
  ogee_test_program(ogee_first_call_tests first_call)
endif()
ogee_test_program(ogee_fused_tests dropout fused_calls gated_accuracy general mixed_types)
find_package(OpenMP QUIET)
target_link_libraries(ogee_fused_tests PRIVATE $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)

ogee_test_program(ogee_quantised_tests quantised)
add_test(NAME quantised_without_vbmi COMMAND ogee_quantised_tests)
set_tests_properties(quantised_without_vbmi PROPERTIES ENVIRONMENT OGEE_WITHOUT=vbmi)

if(TARGET ogee_mpfr)
  ogee_test_program(ogee_reference_tests reference)
  target_link_libraries(ogee_reference_tests PRIVATE ogee_mpfr)
endif()

if(TARGET ogee_cli AND NOT CMAKE_CROSSCOMPILING)
  ogee_test_program(ogee_command_tests command)
  add_library(ogee_audited MODULE support/audited.cpp)
  ogee_target_defaults(ogee_audited)
  add_dependencies(ogee_command_tests ogee_audited)
  target_compile_definitions(ogee_command_tests PRIVATE OGEE_AUDITED_PATH="$<TARGET_FILE:ogee_audited>"
    OGEE_CLI_PATH="$<TARGET_FILE:ogee_cli>" OGEE_STREAM_PATH="$<TARGET_FILE:ogee_stream>")
  add_dependencies(ogee_command_tests ogee_cli ogee_stream)
  if(OGEE_BUILD_BENCH)
    # That each form of operation runs in each type, not how fast.
    set(forms gelu,tanh_grad,bias_silu,swiglu_grad,prelu,prelu_grad,softmax,softmax_grad,logsumexp_grad,dropout_grad)
    add_test(NAME bench COMMAND ogee_cli bench ${forms} --type f32,f64,f16,bf16,int8,uint8 --tier standard,strict
      --size 100 --cols 10 --rounds 1 --errors timed)
    add_test(NAME bench_survey COMMAND ogee_cli bench ${forms} --survey --rounds 1)
  endif()
endif()

if(TARGET ogee_report AND NOT CMAKE_CROSSCOMPILING)
  ogee_test_program(ogee_report_tests report)
  target_link_libraries(ogee_report_tests PRIVATE ogee_report)
  target_compile_definitions(ogee_report_tests PRIVATE $<$<BOOL:${OGEE_BUILD_BENCH}>:OGEE_BUILD_BENCH>
    OGEE_CLI_PATH="$<TARGET_FILE:ogee_cli>" OGEE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  add_dependencies(ogee_report_tests ogee_cli)
endif()

# For `tools/run threads`: the entry points again, under TSan, with the library's own back ends, which keep no state
# but one atomic flag. Each of these is a program of its own, as first_call must be.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  get_target_property(sources ogee SOURCES)
  add_library(ogee_tsan STATIC EXCLUDE_FROM_ALL ${sources})
  ogee_kernel_defaults(ogee_tsan)
  target_compile_definitions(ogee_tsan PRIVATE $<TARGET_PROPERTY:ogee,COMPILE_DEFINITIONS>)
  target_compile_options(ogee_tsan PRIVATE -O1 PUBLIC -fsanitize=thread -g1)
  target_link_options(ogee_tsan INTERFACE -fsanitize=thread)

  add_executable(ogee_tsan_first_call EXCLUDE_FROM_ALL first_call.cpp)
  add_executable(ogee_tsan_calls EXCLUDE_FROM_ALL concurrency.cpp properties.cpp support/random_call.cpp)
  foreach(program ogee_tsan_first_call ogee_tsan_calls)
    ogee_target_defaults(${program})
    target_compile_options(${program} PRIVATE -O1)
    target_link_libraries(${program} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,ogee_tsan> ogee_test_support)
  endforeach()
  # The linters see these sources once already.
  set_target_properties(ogee_tsan ogee_tsan_first_call ogee_tsan_calls PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
