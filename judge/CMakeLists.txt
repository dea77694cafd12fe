set(CMAKE_CXX_STANDARD 20)
# The judge mostly waits for system calls, and compiles sooner at -O2. The problems gain from -O3.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
list(FILTER sources EXCLUDE REGEX "(/main|_test|/(baseline|testing)/[^/]*)\\.cpp$")
add_library(judge_core STATIC ${sources})
target_include_directories(judge_core PUBLIC .)
# The standard headers cost more to compile than these files do, so they are compiled in two batches.
# A file's folder decides its batch, so adding a file never moves another file.
set_target_properties(judge_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  if(source MATCHES "/judge/(system|run|text)/[^/]*$")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP running)
  else()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP rest)
  endif()
endforeach()

add_executable(judge main.cpp)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(judge PRIVATE judge_core)
target_compile_definitions(judge PRIVATE CARDJUDGE_VERSION="${PROJECT_VERSION}")
if(CARDJUDGE_STATIC AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Not the C library too, since wordexp looks users up through it.
  target_link_options(judge PRIVATE -static-libstdc++ -static-libgcc)
endif()
install(TARGETS judge)

cardjudge_baseline(spawn_loop baseline/spawn_loop.cpp)
cardjudge_baseline(scanf_compare baseline/scanf_compare.cpp)

cardjudge_cpp_tests(judge judge_core)
if(CARDJUDGE_TESTS)
  # Its size and its crashes are what the tests measure, so it is never sanitized.
  cardjudge_program(misbehave test testing/misbehave.cpp)
  if(CARDJUDGE_SANITIZE)
    target_compile_options(misbehave PRIVATE -fno-sanitize=all)
    target_link_options(misbehave PRIVATE -fno-sanitize=all)
  endif()
  cardjudge_python_tests(judge)
endif()
