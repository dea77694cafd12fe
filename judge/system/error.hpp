#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace judge {

// A fault that ends the whole run with one message and exit code 2.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A program that exists cannot be started.
struct StartError : Error {
  StartError(std::string name, const std::string& cause)
      : Error("cannot start " + name + ": " + cause), program(std::move(name)) {}

  std::string program;
};

// A test's input or answer cannot be used. That test gets JE, and the run continues.
struct TestFileError : Error {
  using Error::Error;
};

}  // namespace judge
