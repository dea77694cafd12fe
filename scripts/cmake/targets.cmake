# Functions with which problems/ and judge/ declare their programs and tests.
enable_testing()
include(GoogleTest)
if(CARDJUDGE_TESTS)
  find_package(GTest QUIET)
  if(GTest_FOUND)
    # A GoogleTest built for another standard library is also found, but fails to link.
    set(CMAKE_REQUIRED_LIBRARIES GTest::GTest GTest::Main)
    set(CMAKE_CXX_STANDARD 17)
    check_cxx_source_runs("#include <gtest/gtest.h>\nTEST(A, B) { EXPECT_EQ(1, 1); }"
                          CARDJUDGE_GTEST_WORKS)
    unset(CMAKE_REQUIRED_LIBRARIES)
    set(GTest_FOUND ${CARDJUDGE_GTEST_WORKS})
  endif()
  find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
endif()

# Adds a program in the given directory of the build tree, linked statically if that works.
function(cardjudge_program name folder)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  if(CARDJUDGE_STATIC)
    target_link_options(${name} PRIVATE -static)
  endif()
endfunction()

# Baselines are the programs that scripts/bench.py compares ours with. They get the same flags.
add_custom_target(baselines)
function(cardjudge_baseline name source)
  cardjudge_program(${name}_baseline baseline EXCLUDE_FROM_ALL "${source}")
  set_target_properties(${name}_baseline PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(baselines ${name}_baseline)
endfunction()

# Builds one GoogleTest program from every *_test.cpp under a top-level directory. Further arguments
# are libraries to link. Each test's name starts with the directory of its source, as in
# problems/bridgepts/Suite.Test.
function(cardjudge_cpp_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*_test.cpp")
  if(NOT GTest_FOUND OR NOT sources)
    return()
  endif()
  add_executable(${folder}_test ${sources})
  # Use a unity build, because GoogleTest's headers take longer to compile than most test files.
  set_target_properties(${folder}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
  if(NOT CARDJUDGE_ALL_TESTS)
    # -Og overrides the earlier -O flag. Here -O2 adds more compile time than it saves in run time.
    target_compile_options(${folder}_test PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Og>)
  endif()
  target_link_libraries(${folder}_test PRIVATE GTest::GTest GTest::Main ${ARGN})
  foreach(source IN LISTS sources)
    get_filename_component(place "${source}" DIRECTORY)
    file(RELATIVE_PATH place "${PROJECT_SOURCE_DIR}" "${place}")
    gtest_add_tests(TARGET ${folder}_test SOURCES "${source}" TEST_PREFIX ${place}/ TEST_LIST tests)
    set_tests_properties(${tests} PROPERTIES LABELS cpp TIMEOUT 600)
  endforeach()
endfunction()

# Adds a CTest test for each *_test.py under a top-level directory, labelled with that directory's
# name. Files in a directory named long are added only with CARDJUDGE_ALL_TESTS.
function(cardjudge_python_tests folder)
  if(NOT Python3_FOUND)
    return()
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
       "${PROJECT_SOURCE_DIR}/${folder}/*_test.py")
  set(environment "PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts:${PROJECT_SOURCE_DIR}/${folder}/tests"
                  "CARDJUDGE_BUILD_DIR=${PROJECT_BINARY_DIR}" "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/no-config")
  if(CARDJUDGE_ALL_TESTS)
    list(APPEND environment CARDJUDGE_ALL_TESTS=1)
  else()
    list(FILTER files EXCLUDE REGEX /long/)
  endif()
  foreach(file IN LISTS files)
    get_filename_component(module "${file}" NAME_WE)
    get_filename_component(parent "${PROJECT_SOURCE_DIR}/${file}" DIRECTORY)
    add_test(NAME ${file} COMMAND Python3::Interpreter -B -m unittest -v ${module}
             WORKING_DIRECTORY "${parent}")
    set_tests_properties(${file} PROPERTIES LABELS ${folder} TIMEOUT 3600 ENVIRONMENT "${environment}")
    # CTest starts the highest cost first. The judge's tests mostly wait, so others run beside them.
    if(folder STREQUAL "judge")
      set_tests_properties(${file} PROPERTIES COST 1000)
    endif()
  endforeach()
endfunction()
