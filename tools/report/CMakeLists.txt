# `ogee report` and `ogee compare`.

# The page goes into the program as one string, so that an installed copy needs no other file.
block()
  set(parts index.html style.css plot.js charts.js page.js)
  list(TRANSFORM parts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/page/)
  foreach(part IN LISTS parts ogee_chart_js)
    cmake_path(GET part FILENAME name)
    file(READ ${part} ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part})
  endforeach()
  string(CONFIGURE "${index.html}" page @ONLY)
  file(CONFIGURE OUTPUT page.inc CONTENT [[R"ogee_page(@page@)ogee_page"]] @ONLY)
endblock()

add_library(ogee_report STATIC
  command.cpp compare.cpp curve.cpp files.cpp json.cpp markdown.cpp page.cpp tables.cpp)
ogee_target_defaults(ogee_report)
target_include_directories(ogee_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ogee_report PUBLIC CLI11::CLI11 PRIVATE ogee_proof fmt::fmt nlohmann_json::nlohmann_json)
# None of this is hot, and optimising it would take longer than it ever runs.
target_compile_options(ogee_report PRIVATE -O0 -Wno-overlength-strings)
# Errors then say where in the file they are.
target_compile_definitions(ogee_report PRIVATE JSON_DIAGNOSTICS=1)

if(OGEE_BUILD_BENCH)
  target_sources(ogee_report PRIVATE errors.cpp machine.cpp measure.cpp)
  target_compile_definitions(ogee_report PRIVATE
    OGEE_BUILD_BENCH OGEE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  target_link_libraries(ogee_report PRIVATE ogee_bench)
endif()
