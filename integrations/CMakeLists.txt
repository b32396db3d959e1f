# Each integration is optional, and uses the public headers only.
# A wheel holds what is installed with `DESTINATION ogee COMPONENT python`.

option(OGEE_BUILD_PYTHON "Build the Python package's extension" OFF)
if(OGEE_BUILD_PYTHON)
  add_subdirectory(python)
endif()

# A module that an engine loads. It carries its own copy of a static ogee, and keeps that copy's names to itself.
function(ogee_engine_module target)
  add_library(${target} MODULE ${ARGN})
  ogee_target_defaults(${target})
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_link_libraries(${target} PRIVATE ogee::ogee)
  target_link_options(${target} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL,--gc-sections>")
  install(TARGETS ${target} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endfunction()

option(OGEE_BUILD_ONNXRUNTIME "Build the custom-op library for ONNX Runtime" OFF)
if(OGEE_BUILD_ONNXRUNTIME)
  add_subdirectory(onnxruntime)
endif()

option(OGEE_BUILD_GGML "Build the back end for ggml" OFF)
if(OGEE_BUILD_GGML)
  add_subdirectory(ggml)
endif()
