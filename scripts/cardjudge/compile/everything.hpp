// The header that is precompiled for sources that start by including <bits/stdc++.h>.
#include <bits/stdc++.h>

// g++ defers instantiating a header's templates to the end of each compilation. Much of that time
// goes on std::string, which the header itself uses. Evaluating string operations here puts their
// instantiations into the precompiled header.
#if defined(_GLIBCXX_STRING) && __cpp_lib_constexpr_string >= 201907L && !defined(__clang__)
static_assert([](auto... __letters) {
  return (... && [](auto __c) {
    const decltype(__c) __text[2] = {};
    std::basic_string __a(__text, 1), __b(__text), __d(__text, __text + 1);
    __a += __b, __a.push_back(__c), __a.reserve(100), __a = __b, __a.insert(0, __b);
    __a.erase(0, 0), __a.resize(3), __a = std::move(__d), __a = __text + __b + __text;
    return __a.compare(__b) == 0;
  }(__letters));
}('0', L'0', u8'0', u'0', U'0'));
#endif
