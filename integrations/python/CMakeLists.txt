# The extension, and the modules that generate.py writes from its catalogue. With ogee/, they make up the package.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module NumPy)

set(package ${CMAKE_CURRENT_BINARY_DIR}/ogee)
file(GLOB sources CONFIGURE_DEPENDS extension/*.cpp)
python_add_library(ogee_python MODULE ${sources})
ogee_target_defaults(ogee_python)
target_compile_definitions(ogee_python PRIVATE Py_LIMITED_API=0x030B0000)
target_link_libraries(ogee_python PRIVATE ogee::ogee Python::NumPy)
# The library's symbols stay private, so that another copy of ogee in the process cannot stand in for them.
target_link_options(ogee_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(ogee_python PROPERTIES
  OUTPUT_NAME _core SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY $<1:${package}> CXX_VISIBILITY_PRESET hidden)

add_custom_command(
  OUTPUT ${package}/_functions.py ${package}/torch/_functions.py
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${package}
  DEPENDS ogee_python generate.py ogee/_catalogue.py
  VERBATIM)
add_custom_target(ogee_python_functions ALL DEPENDS ${package}/_functions.py)

install(TARGETS ogee_python LIBRARY DESTINATION ogee COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${package}/_functions.py DESTINATION ogee COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${package}/torch/_functions.py DESTINATION ogee/torch COMPONENT python EXCLUDE_FROM_ALL)
