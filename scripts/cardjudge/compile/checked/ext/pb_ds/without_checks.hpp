// Includes the libstdc++ header named by CARDJUDGE_HEADER with debug checks off. GNU's ordered set,
// hash table and heap validate their whole structure on every operation. That finds no bug in the
// user's code, and gives the program a TLE.

// These come first, so that the standard containers keep their checks.
#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <string>
#include <vector>

#pragma push_macro("_GLIBCXX_DEBUG")
#pragma push_macro("_GLIBCXX_DEBUG_ONLY")
#pragma push_macro("_GLIBCXX_DEBUG_ASSERT")
#undef _GLIBCXX_DEBUG
#undef _GLIBCXX_DEBUG_ONLY
#undef _GLIBCXX_DEBUG_ASSERT
#define _GLIBCXX_DEBUG_ONLY(statement)
#define _GLIBCXX_DEBUG_ASSERT(condition)

#include_next CARDJUDGE_HEADER

#undef CARDJUDGE_HEADER
#pragma pop_macro("_GLIBCXX_DEBUG")
#pragma pop_macro("_GLIBCXX_DEBUG_ONLY")
#pragma pop_macro("_GLIBCXX_DEBUG_ASSERT")
