// What the wrong solutions share: each is our analyser with one function changed.
#pragma once

#include <iostream>
#include <string>

#include "../fast/answer.hpp"

template <typename Mistaken>
void print_answers() {
  Mistaken analyser;
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << odds::answer(odds::QueryParser::parse(line), analyser) << '\n';
  }
}
