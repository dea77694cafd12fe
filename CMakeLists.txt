cmake_minimum_required(VERSION 3.18)
project(
  cardjudge
  VERSION 3.0.0
  DESCRIPTION "Card and board game solutions, and a fast local judge"
  LANGUAGES CXX)

option(CARDJUDGE_TESTS "Build the tests, if GoogleTest is installed" ON)
option(CARDJUDGE_ALL_TESTS "Add the long checks to the tests" OFF)
option(CARDJUDGE_WERROR "Treat warnings as errors" OFF)
option(CARDJUDGE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CARDJUDGE_PORTABLE "Compile only the portable paths, without Linux's calls or vectors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(scripts/cmake/toolchain.cmake)
include(scripts/cmake/targets.cmake)

add_subdirectory(problems)
if(UNIX)
  add_subdirectory(judge)
  cardjudge_python_tests(scripts)
endif()

# make builds the targets that it is given one after another, so the scripts give it just this one.
set(CARDJUDGE_WANTED "" CACHE STRING "The targets that the target `wanted` stands for")
add_custom_target(wanted)
foreach(name IN LISTS CARDJUDGE_WANTED)
  if(TARGET ${name})
    add_dependencies(wanted ${name})
  endif()
endforeach()

include(scripts/cmake/packaging.cmake)
