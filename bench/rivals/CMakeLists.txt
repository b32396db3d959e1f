# Each adapter is a module of its own for each back end, compiled for that instruction set. Within one
# program the linker would merge the copies of an inline function, and so mix the sets.
set(OGEE_RIVALS_DIR ${ogee_SOURCE_DIR}/build/rivals CACHE PATH "The folder that tools/install-rivals filled")
set(lib ${OGEE_RIVALS_DIR}/lib)

set(avx2_options -march=haswell)
# g++ 12 finds uninitialised values in its own AVX-512 headers, wherever a rival inlines them.
set(avx512_options -march=skylake-avx512 -mprefer-vector-width=512
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized$<SEMICOLON>-Wno-maybe-uninitialized>")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(x86 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(arm neon)
endif()

# Builds <name>.cpp for each of BACKENDS. An adapter that needs a conda PACKAGE is left out unless that
# is installed. A WRAPPER only calls into its library, so it is compiled once and linked for each.
function(ogee_rival name)
  cmake_parse_arguments(PARSE_ARGV 1 rival WRAPPER PACKAGE "BACKENDS;LIBRARIES;OPTIONS")
  if(rival_PACKAGE)
    file(GLOB record CONFIGURE_DEPENDS ${OGEE_RIVALS_DIR}/conda-meta/${rival_PACKAGE}-[0-9]*.json)
    if(NOT record MATCHES "/${rival_PACKAGE}-([^-/]+)-[^/]+$")
      foreach(backend IN LISTS rival_BACKENDS)
        file(REMOVE ${built_modules}/${backend}/${name}${CMAKE_SHARED_MODULE_SUFFIX})
      endforeach()
      return()
    endif()
    list(APPEND rival_OPTIONS "-DOGEE_PACKAGE_VERSION=\"${CMAKE_MATCH_1}\"")
  endif()

  foreach(backend IN LISTS rival_BACKENDS)
    set(module ogee_rival_${name}_${backend})
    set(objects ${module}_objects)
    set(instruction_set ${${backend}_options})
    if(rival_WRAPPER)
      set(objects ogee_rival_${name}_objects)
      unset(instruction_set)
    endif()

    if(NOT TARGET ${objects})
      add_library(${objects} OBJECT ${name}.cpp)
      ogee_target_defaults(${objects})
      set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
      target_compile_options(${objects} PRIVATE -O3 -DNDEBUG -ffp-contract=fast ${instruction_set} ${rival_OPTIONS})
      target_include_directories(${objects} SYSTEM PRIVATE ${OGEE_RIVALS_DIR}/include ${OGEE_RIVALS_DIR}/include/eigen3)
      target_link_libraries(${objects} PRIVATE ogee_xsimd)
    endif()

    add_library(${module} MODULE $<TARGET_OBJECTS:${objects}>)
    set_target_properties(${module} PROPERTIES
      PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY $<1:${built_modules}/${backend}>)
    target_link_libraries(${module} PRIVATE ${rival_LIBRARIES})
    add_dependencies(ogee_bench_rivals ${module})
    if(OGEE_BUILD_TOOLS AND NOT rival_PACKAGE)
      install(TARGETS ${module} LIBRARY DESTINATION ${installed_modules}/${backend})
    endif()
  endforeach()
endfunction()

add_custom_target(ogee_bench_rivals)
add_dependencies(ogee_bench ogee_bench_rivals)

ogee_rival(copy BACKENDS scalar ${x86} ${arm})
ogee_rival(libm BACKENDS scalar ${x86} ${arm})
ogee_rival(xsimd BACKENDS ${x86} ${arm})
ogee_rival(eigen PACKAGE eigen BACKENDS ${x86})
if(TARGET ogee_rival_eigen_avx512_objects)
  # Only its bf16 code uses this, and the adapter asks the processor first.
  target_compile_options(ogee_rival_eigen_avx512_objects PRIVATE -mavx512bf16)
endif()
ogee_rival(highway PACKAGE libhwy BACKENDS ${x86} OPTIONS -DHWY_DISABLE_PCLMUL_AES)
ogee_rival(sleef PACKAGE sleef BACKENDS ${x86} LIBRARIES ${lib}/libsleef.so)
ogee_rival(onednn WRAPPER PACKAGE onednn BACKENDS ${x86} LIBRARIES ${lib}/libdnnl.so)
ogee_rival(xnnpack WRAPPER PACKAGE libtorch BACKENDS ${x86} LIBRARIES ${lib}/libtorch_cpu.so ${lib}/libc10.so)
ogee_rival(pytorch WRAPPER PACKAGE libtorch BACKENDS ${x86} LIBRARIES ${lib}/libtorch_cpu.so ${lib}/libc10.so)
# ggml's kernels cannot find its base library themselves, so the module must load it.
ogee_rival(ggml PACKAGE ollama BACKENDS ${x86} OPTIONS -fopenmp-simd
  LIBRARIES -Wl,--no-as-needed ${lib}/ollama/libggml-base.so)
if(TARGET ogee_rival_ggml_avx2)
  target_link_libraries(ogee_rival_ggml_avx2 PRIVATE ${lib}/ollama/libggml-cpu-haswell.so)
  target_link_libraries(ogee_rival_ggml_avx512 PRIVATE ${lib}/ollama/libggml-cpu-skylakex.so)
endif()

# conda's libraries need its newer C++ runtime, and a process can load only one. This folder, which
# holds nothing else, joins the program's search path in the build tree.
set(runtime ${CMAKE_CURRENT_BINARY_DIR}/runtime)
file(REMOVE_RECURSE ${runtime})
if(x86 AND EXISTS ${lib}/libstdc++.so.6)
  file(MAKE_DIRECTORY ${runtime})
  file(CREATE_LINK ${lib}/libstdc++.so.6 ${runtime}/libstdc++.so.6 SYMBOLIC)
  target_link_directories(ogee_bench INTERFACE ${runtime})
endif()
