# The `ogee bench` command. It loads the rivals' adapters as modules, so no other command pays for them.
set(built_modules ${CMAKE_CURRENT_BINARY_DIR}/modules)
set(installed_modules ${CMAKE_INSTALL_LIBDIR}/ogee/rivals)
file(RELATIVE_PATH modules_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ogee/rivals)

add_library(ogee_bench STATIC
  command.cpp comparison.cpp contenders.cpp errors.cpp exact.cpp operations.cpp ours.cpp
  ours_direct.cpp ours_quantised.cpp process.cpp survey.cpp table.cpp timing.cpp values.cpp workload.cpp)
ogee_target_defaults(ogee_bench)
target_link_libraries(ogee_bench
  PUBLIC CLI11::CLI11
  PRIVATE ogee::ogee ogee_proof benchmark::benchmark fmt::fmt ${CMAKE_DL_LIBS})
set_source_files_properties(contenders.cpp PROPERTIES COMPILE_DEFINITIONS
  "OGEE_BUILT_MODULES=\"${built_modules}\";OGEE_INSTALLED_MODULES=\"${modules_from_program}\"")

find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
  add_library(ogee_bench_openmp MODULE openmp.cpp)
  ogee_target_defaults(ogee_bench_openmp)
  set_target_properties(ogee_bench_openmp PROPERTIES
    PREFIX "" OUTPUT_NAME openmp LIBRARY_OUTPUT_DIRECTORY $<1:${built_modules}>)
  target_include_directories(ogee_bench_openmp PRIVATE ${ogee_SOURCE_DIR}/include)
  target_link_libraries(ogee_bench_openmp PRIVATE OpenMP::OpenMP_CXX)
  add_dependencies(ogee_bench ogee_bench_openmp)
  if(OGEE_BUILD_TOOLS)
    install(TARGETS ogee_bench_openmp LIBRARY DESTINATION ${installed_modules})
  endif()
endif()

add_subdirectory(rivals)
