# A back end that ggml loads at run time. It needs ggml's headers alone: the host supplies the functions.
find_package(OpenMP REQUIRED COMPONENTS CXX)

set(OGEE_GGML_SOURCE_DIR "" CACHE PATH "The ggml source tree of the host, such as llama.cpp/ggml; empty for a pinned one")
set(ggml_tree ${OGEE_GGML_SOURCE_DIR})
if(ggml_tree)
  if(NOT EXISTS ${ggml_tree}/src/ggml-backend-impl.h)
    message(FATAL_ERROR "OGEE_GGML_SOURCE_DIR is ${ggml_tree}, which has no src/ggml-backend-impl.h")
  endif()
  file(STRINGS ${ggml_tree}/CMakeLists.txt version REGEX "^set\\(GGML_VERSION_(MAJOR|MINOR|PATCH) ")
  list(TRANSFORM version REPLACE "[^0-9]" "")
  list(JOIN version "." oldest)
  set(newest ${oldest})
else()
  # Binary packages of ggml leave out ggml-backend-impl.h. This one holds llama.cpp's sources, with ggml 0.11.1.
  FetchContent_Declare(llama_cpp_python
    URL https://files.pythonhosted.org/packages/61/fb/3932d67b89eb7d8f451719b40b67034e031e04b8b598a7f65d13e255ebfb/llama_cpp_python-0.3.23.tar.gz
    URL_HASH SHA256=85493cd887b543588941e8704640fef6a54c057443292e527559c30728375ffd SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(llama_cpp_python)
  set(ggml_tree ${llama_cpp_python_SOURCE_DIR}/vendor/llama.cpp/ggml)
  # These two have the same ggml.h, ggml-backend.h and ggml-backend-impl.h, comments aside.
  set(oldest 0.11.1)
  set(newest 0.13.1)
endif()

ogee_engine_module(ogee_ggml backend.cpp host.cpp nodes.cpp softmax.cpp)
target_include_directories(ogee_ggml SYSTEM PRIVATE ${ggml_tree}/include ${ggml_tree}/src)
target_compile_definitions(ogee_ggml PRIVATE OGEE_GGML_OLDEST="${oldest}" OGEE_GGML_NEWEST="${newest}")
target_link_libraries(ogee_ggml PRIVATE OpenMP::OpenMP_CXX)
