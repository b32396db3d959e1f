# A C project that uses ogee: the installed package, its sources with -DOGEE_CHECKOUT=<path>, or a clone of them with
# -DOGEE_GIT=<URL> -DOGEE_COMMIT=<hash>.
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
elseif(OGEE_GIT)
  include(FetchContent)
  FetchContent_Declare(ogee GIT_REPOSITORY ${OGEE_GIT} GIT_TAG ${OGEE_COMMIT})
  FetchContent_MakeAvailable(ogee)
else()
  find_package(ogee 0.1 REQUIRED)
endif()
