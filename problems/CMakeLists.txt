# Every folder with a problem.toml is a problem.
set(CMAKE_CXX_STANDARD 17)

file(GLOB manifests CONFIGURE_DEPENDS */problem.toml)
file(GLOB baselines CONFIGURE_DEPENDS */baseline.cpp)
foreach(manifest IN LISTS manifests)
  get_filename_component(folder "${manifest}" DIRECTORY)
  get_filename_component(name "${folder}" NAME)
  cardjudge_program(${name} bin "${folder}/main.cpp")
  install(TARGETS ${name})
  cardjudge_cpp_tests(${name} "${folder}")
  if("${folder}/baseline.cpp" IN_LIST baselines)
    cardjudge_baseline(${name} "${folder}/baseline.cpp")
  endif()
endforeach()

cardjudge_cpp_tests(common "${CMAKE_CURRENT_SOURCE_DIR}/common")
cardjudge_python_tests(problems)
