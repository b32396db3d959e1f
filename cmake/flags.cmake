# Compiler settings for ogee's own targets. None of them reaches a parent project or a consumer.

if(MSVC)
  message(FATAL_ERROR "ogee needs a compiler with GCC-style options. On Windows, use MinGW.")
endif()
# Each processor has its own back ends, so a universal build would be left with the portable one alone.
if(CMAKE_OSX_ARCHITECTURES MATCHES ";")
  message(FATAL_ERROR "ogee builds for one architecture at a time. Join the libraries with lipo.")
endif()

# Removes inherited fast-math options from this directory and those below it. Overriding them is not
# enough: on a link line they add start-up code that makes the whole process flush subnormals.
function(ogee_drop_fast_math)
  set(fast_math "-Ofast|-ffast-math|-funsafe-math-optimizations|-ffp-model=(fast|aggressive)")
  get_directory_property(variables VARIABLES)
  list(FILTER variables INCLUDE REGEX "^CMAKE_(CXX|EXE_LINKER|SHARED_LINKER|MODULE_LINKER)_FLAGS")
  foreach(variable IN LISTS variables)
    string(REGEX REPLACE "${fast_math}" "" flags "${${variable}}")
    set(${variable} "${flags}" PARENT_SCOPE)
  endforeach()
  foreach(property COMPILE_OPTIONS LINK_OPTIONS)
    get_directory_property(flags ${property})
    string(REGEX REPLACE "${fast_math}" "" flags "${flags}")
    set_property(DIRECTORY PROPERTY ${property} ${flags})
  endforeach()
endfunction()
ogee_drop_fast_math()

# For every target: C++20, warnings, IEEE arithmetic as written, and includes from the repository root.
function(ogee_target_defaults target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PRIVATE ${ogee_SOURCE_DIR})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion $<$<BOOL:${OGEE_WERROR}>:-Werror>
    -fno-fast-math -ffp-contract=off)
endfunction()
