# The `ogee bench` command. It loads the rivals' adapters as modules, so no other command pays for them.
set(built_modules ${CMAKE_CURRENT_BINARY_DIR}/modules)
set(installed_modules ${CMAKE_INSTALL_LIBDIR}/ogee/rivals)
file(RELATIVE_PATH modules_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ogee/rivals)

add_library(ogee_bench STATIC
  command.cpp comparison.cpp contenders.cpp process.cpp table.cpp timing.cpp values.cpp workload.cpp)
ogee_target_defaults(ogee_bench)
target_link_libraries(ogee_bench
  PUBLIC CLI11::CLI11
  PRIVATE ogee::ogee ogee_proof benchmark::benchmark fmt::fmt ${CMAKE_DL_LIBS})
set_source_files_properties(contenders.cpp PROPERTIES COMPILE_DEFINITIONS
  "OGEE_BUILT_MODULES=\"${built_modules}\";OGEE_INSTALLED_MODULES=\"${modules_from_program}\"")

add_subdirectory(rivals)
