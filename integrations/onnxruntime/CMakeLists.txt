# A custom-op library. It needs ONNX Runtime's headers alone: the host supplies the functions.

# The library runs in the release of its headers and in all later ones. So these are old, and not the system's.
set(OGEE_ONNXRUNTIME_INCLUDE_DIR "" CACHE PATH "The folder of onnxruntime_cxx_api.h, 1.20 or later; empty to download it")
set(headers ${OGEE_ONNXRUNTIME_INCLUDE_DIR})
if(NOT headers)
  # ONNX Runtime's wheels hold no headers. These suit every platform. A conda package is a zip of archives.
  set(package onnxruntime-cpp-1.20.1-h641f3bf_0_cpu)
  FetchContent_Declare(onnxruntime
    URL https://conda.anaconda.org/conda-forge/linux-64/${package}.conda DOWNLOAD_NAME ${package}.zip
    URL_HASH SHA256=7f922be30f5aa09c14ca836f69dc31114d20fbcc44271eb7b4ee4a73c3693541)
  FetchContent_MakeAvailable(onnxruntime)
  set(headers ${onnxruntime_SOURCE_DIR}/include/onnxruntime/core/session)
  if(NOT EXISTS ${headers})
    file(ARCHIVE_EXTRACT INPUT ${onnxruntime_SOURCE_DIR}/pkg-${package}.tar.zst DESTINATION ${onnxruntime_SOURCE_DIR})
  endif()
endif()

ogee_engine_module(ogee_onnxruntime elementwise.cpp library.cpp softmax.cpp)
target_include_directories(ogee_onnxruntime SYSTEM PRIVATE ${headers})
target_compile_definitions(ogee_onnxruntime PRIVATE ORT_API_MANUAL_INIT)
install(TARGETS ogee_onnxruntime LIBRARY DESTINATION ogee COMPONENT python EXCLUDE_FROM_ALL)

# The download also holds the engine for Linux on x86-64, so the tests can run this in the oldest supported release.
if(onnxruntime_SOURCE_DIR)
  add_executable(ogee_onnxruntime_example EXCLUDE_FROM_ALL example.cpp)
  ogee_target_defaults(ogee_onnxruntime_example)
  target_include_directories(ogee_onnxruntime_example SYSTEM PRIVATE ${headers})
  target_link_libraries(ogee_onnxruntime_example PRIVATE ${onnxruntime_SOURCE_DIR}/lib/libonnxruntime.so)
endif()
