// A test program that misbehaves in the way that its first argument names. In case the judge fails
// to stop it, it limits itself to 20 s, 1 GiB of touched memory and 4 processes at once.
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <map>
#include <string>
#include <thread>

namespace {

constexpr unsigned kLifeSeconds = 20;
constexpr std::size_t kMebibyte = 1 << 20;
constexpr std::size_t kMaxMebibytes = 1024;

void burn(double cpu_seconds) {
  for (timespec used{};
       static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9 < cpu_seconds;) {
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  }
}

void rest(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

char* reserve(std::size_t bytes, int access = PROT_READ | PROT_WRITE) {
  void* const memory = mmap(nullptr, bytes, access, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (memory == MAP_FAILED) std::_Exit(99);
  return static_cast<char*>(memory);
}

void touch(double mebibytes) {
  const std::size_t bytes =
      std::min(static_cast<std::size_t>(mebibytes), kMaxMebibytes) * kMebibyte;
  volatile char* const memory = reserve(bytes);
  for (std::size_t offset = 0; offset < bytes; offset += 4096) {
    memory[offset] = 1;
  }
}

int recurse(int kibibytes) {
  std::array<char, 1024> frame;
  volatile char* volatile const bytes = frame.data();  // So that no compiler shrinks the frame.
  bytes[0] = 1;
  return kibibytes == 0 ? 0 : recurse(kibibytes - 1) + bytes[0];
}

void in_child(const std::function<void()>& work) {
  if (fork() != 0) return;
  alarm(kLifeSeconds);
  work();
  std::_Exit(0);
}

void wait_for_children() {
  while (wait(nullptr) > 0) {
  }
}

void flood(int stream) {
  const std::string text(4096, 'x');
  while (write(stream, text.data(), text.size()) > 0) {
  }
}

// Leaves two children and a grandchild, all holding standard output.
void leave_children(bool in_own_session) {
  in_child([] { rest(kLifeSeconds); });
  in_child([=] {
    if (in_own_session) setsid();
    in_child([] { rest(kLifeSeconds); });
    rest(kLifeSeconds);
  });
  rest(0.05);
}

void grow() {
  touch(kMaxMebibytes);
  rest(kLifeSeconds);
}

void spawn_repeatedly(double mebibytes) {
  touch(mebibytes);
  std::string name = "true";
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  for (int count = 0; count < 300; ++count) {
    pid_t child = 0;
    posix_spawnp(&child, name.c_str(), nullptr, nullptr, arguments.data(), arguments.data() + 1);
    wait_for_children();
  }
}

void with_two_children(const std::function<void()>& work) {
  in_child(work);
  in_child(work);
  wait_for_children();
}

}  // namespace

int main(int argc, char** argv) {
  alarm(kLifeSeconds);
  const double amount = argc > 2 ? std::atof(argv[2]) : 0;
  const std::map<std::string, std::function<void()>> ways = {
      {"nothing", [] {}},
      {"burn", [=] { burn(amount); }},
      {"sleep", [=] { rest(amount); }},
      {"ignore-sigterm", [] { std::signal(SIGTERM, SIG_IGN), burn(kLifeSeconds); }},
      {"burn-in-threads",
       [=] {
         std::thread other(burn, amount);
         burn(amount);
         other.join();
       }},
      {"burn-in-children", [=] { with_two_children([=] { burn(amount); }); }},
      {"burn-in-orphan",
       [] {
         in_child([] { setsid(), in_child([] { burn(kLifeSeconds); }); }), rest(kLifeSeconds);
       }},
      {"leave-children", [=] { leave_children(amount > 0); }},
      {"leave-children-and-hang", [=] { leave_children(amount > 0), rest(kLifeSeconds); }},
      {"recurse", [=] { recurse(static_cast<int>(amount) * 1024); }},
      {"touch", [=] { touch(amount); }},
      {"grow", grow},
      {"grow-after-main-thread", [] { std::thread(grow).detach(), pthread_exit(nullptr); }},
      {"touch-in-children", [=] { with_two_children([=] { touch(amount), rest(kLifeSeconds); }); }},
      {"share-with-children", [=] { touch(amount), with_two_children([] { rest(0.2); }); }},
      {"touch-and-spawn", [=] { spawn_repeatedly(amount); }},
      {"reserve-terabytes", [] { reserve(std::size_t{4} << 40, PROT_NONE), rest(0.05); }},
      {"abort", [] { std::abort(); }},
      {"flood-output", [] { flood(STDOUT_FILENO); }},
      {"flood-errors", [] { flood(STDERR_FILENO); }},
  };
  ways.at(argc > 1 ? argv[1] : "")();
  std::puts("ok");
}
