# Each integration is optional, and uses the public headers only.
# A wheel holds what is installed with `DESTINATION ogee COMPONENT python`.

option(OGEE_BUILD_PYTHON "Build the Python package's extension" OFF)
if(OGEE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
