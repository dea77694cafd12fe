# Every folder with a problem.toml is a problem. Its main.cpp, or else its solution.cpp, goes to
# bin/. Beside a main.cpp, its solution.cpp goes to solution/, as C++11, for the tests and the benchmark.
set(CMAKE_CXX_STANDARD 17)

file(GLOB manifests CONFIGURE_DEPENDS */problem.toml)
file(GLOB programs CONFIGURE_DEPENDS */main.cpp */solution.cpp)
foreach(manifest IN LISTS manifests)
  get_filename_component(folder "${manifest}" DIRECTORY)
  get_filename_component(name "${folder}" NAME)
  if("${folder}/main.cpp" IN_LIST programs)
    cardjudge_program(${name} bin "${folder}/main.cpp")
  else()
    cardjudge_program(${name} bin "${folder}/solution.cpp")
  endif()
  install(TARGETS ${name})
  if("${folder}/solution.cpp" IN_LIST programs AND "${folder}/main.cpp" IN_LIST programs)
    cardjudge_program(solution-${name} solution "${folder}/solution.cpp")
    set_target_properties(solution-${name} PROPERTIES OUTPUT_NAME ${name} CXX_STANDARD 11)
    add_dependencies(baselines solution-${name})
  endif()
endforeach()

cardjudge_cpp_tests(problems)
cardjudge_python_tests(problems)
