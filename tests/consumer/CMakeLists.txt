# A C project that uses ogee: the installed package, or with -DOGEE_CHECKOUT=<path> its sources.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C)

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE ogee::ogee)

if(OGEE_CHECKOUT)
  # Set after the program is added, so that only ogee inherits them.
  add_compile_options(-ffast-math)
  add_link_options(-ffast-math)
  string(APPEND CMAKE_SHARED_LINKER_FLAGS " -Ofast")
  add_subdirectory(${OGEE_CHECKOUT} ogee)
else()
  find_package(ogee 0.1 REQUIRED)
endif()
