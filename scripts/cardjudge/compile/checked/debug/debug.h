// Under --debug, this wraps the libstdc++ header of the same name. Some of the library's checks
// scan a whole container on every call, which would give a correct program a TLE.
#include_next <debug/debug.h>

#ifdef _GLIBCXX_DEBUG

// Binary searches and heap operations are still checked on ranges of up to 64 elements.
#define CARDJUDGE_IF_SHORT(check, first, last, ...)      \
  if (std::distance(first, last) <= 64) {                \
    __glibcxx_check_##check(first, last, ##__VA_ARGS__); \
  }
#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper_pred
#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred
#define __glibcxx_requires_partitioned_lower(...) CARDJUDGE_IF_SHORT(partitioned_lower, __VA_ARGS__)
#define __glibcxx_requires_partitioned_upper(...) CARDJUDGE_IF_SHORT(partitioned_upper, __VA_ARGS__)
#define __glibcxx_requires_partitioned_lower_pred(...) \
  CARDJUDGE_IF_SHORT(partitioned_lower_pred, __VA_ARGS__)
#define __glibcxx_requires_partitioned_upper_pred(...) \
  CARDJUDGE_IF_SHORT(partitioned_upper_pred, __VA_ARGS__)
#define __glibcxx_requires_heap(...) CARDJUDGE_IF_SHORT(heap, __VA_ARGS__)
#define __glibcxx_requires_heap_pred(...) CARDJUDGE_IF_SHORT(heap_pred, __VA_ARGS__)

#endif
