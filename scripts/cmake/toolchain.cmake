# Warnings, sanitizers and static linking.
include(CheckCXXSourceRuns)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  if(CARDJUDGE_WERROR)
    add_compile_options(-Werror)
  endif()
endif()

if(CARDJUDGE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(CARDJUDGE_PORTABLE)
  add_compile_definitions(CARDJUDGE_PORTABLE)
endif()

find_package(Threads)
if(Threads_FOUND)
  link_libraries(Threads::Threads)
endif()

# A static program starts in about half the time. The check runs its test program as well as linking
# it, because with older C libraries a static program that uses threads links but then crashes.
# macOS does not support static linking.
set(CARDJUDGE_STATIC OFF)
if(NOT CARDJUDGE_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT CMAKE_CROSSCOMPILING)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${CMAKE_THREAD_LIBS_INIT})
  check_cxx_source_runs("#include <thread>\nint main() { std::thread([] {}).join(); }"
                        CARDJUDGE_STATIC_WORKS)
  unset(CMAKE_REQUIRED_LINK_OPTIONS)
  unset(CMAKE_REQUIRED_LIBRARIES)
  set(CARDJUDGE_STATIC ${CARDJUDGE_STATIC_WORKS})
endif()
