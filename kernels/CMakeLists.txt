# The library: entry points built for the baseline processor, and one back end for each instruction set.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ cstddef OGEE_TARGETS_X86_64)
check_cxx_symbol_exists(__aarch64__ cstddef OGEE_TARGETS_AARCH64)

# The linker keeps one copy of an inline function, which may be the copy from a back end that this
# processor cannot run. So every build type is optimised, to inline them all, and none uses LTO.
function(ogee_kernel_defaults target)
  ogee_target_defaults(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${ogee_SOURCE_DIR}/include>)
  target_compile_options(${target} PRIVATE
    -O3 -fno-lto -fno-math-errno -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections
    $<$<BOOL:${OGEE_TARGETS_X86_64}>:-march=x86-64>)
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
endfunction()

get_directory_property(lto_settings VARIABLES)
list(FILTER lto_settings INCLUDE REGEX "^CMAKE_INTERPROCEDURAL_OPTIMIZATION")
foreach(setting IN LISTS lto_settings)
  set(${setting} OFF)
endforeach()

file(GLOB api_sources CONFIGURE_DEPENDS api/*.cpp)
file(GLOB backend_sources CONFIGURE_DEPENDS backend/*.cpp)

add_library(ogee ${api_sources})
add_library(ogee::ogee ALIAS ogee)
ogee_kernel_defaults(ogee)
target_compile_definitions(ogee PRIVATE OGEE_VERSION="${ogee_VERSION}")
target_link_libraries(ogee PRIVATE $<$<BOOL:${UNIX}>:m>)
# Windows hides symbols by itself, and MinGW warns of the attribute that asks for it.
target_compile_options(ogee PRIVATE $<$<BOOL:${MINGW}>:-Wno-attributes>)
# Before 1.0, a minor release may break the interface.
set_target_properties(ogee PROPERTIES
  VERSION ${ogee_VERSION} SOVERSION ${ogee_VERSION_MAJOR}.${ogee_VERSION_MINOR} DEFINE_SYMBOL OGEE_EXPORTS)

# Compiles backend/ over simd/<name>.hpp, with the options that follow the name.
function(ogee_backend name)
  add_library(ogee_${name} OBJECT ${backend_sources})
  ogee_kernel_defaults(ogee_${name})
  target_compile_options(ogee_${name} PRIVATE ${ARGN})
  target_compile_definitions(ogee_${name} PRIVATE OGEE_BACKEND=${name} OGEE_SIMD_HEADER="kernels/simd/${name}.hpp")
  target_link_libraries(ogee_${name} PRIVATE ogee_xsimd)
  # On Windows g++ aligns the stack to 16 bytes only, yet spills wider registers with aligned moves.
  if(WIN32 AND OGEE_TARGETS_X86_64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(ogee_${name} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()

  string(TOUPPER ${name} upper_name)
  target_compile_definitions(ogee PRIVATE OGEE_HAS_${upper_name})
  target_sources(ogee PRIVATE $<TARGET_OBJECTS:ogee_${name}>)
endfunction()

# g++ 12's vectoriser drops the rounding from (double)(float)x, on which the kernels rely.
ogee_backend(scalar -fno-tree-vectorize)
if(OGEE_TARGETS_X86_64)
  ogee_backend(avx2 -mavx2 -mfma -mf16c)
  ogee_backend(avx512 -mavx2 -mfma -mf16c -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
elseif(OGEE_TARGETS_AARCH64)
  ogee_backend(neon)
endif()
