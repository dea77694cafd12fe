// The job slots: forked processes that take requests from one queue and answer on another.
//
// They are processes because each must adopt the orphans of its own test. They are forked while the
// judge is still small, because a child's peak memory figure starts from its parent's.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "system/file.hpp"

namespace judge {

// The cores that this process may use, by its affinity and its container's quota.
int usable_cores();

// A worker's end of the queues.
class WorkerChannel {
 public:
  explicit WorkerChannel(Descriptor socket) : socket_(std::move(socket)) {}

  // Waits for a request. Like every wait in a worker, it throws Cancelled when the pool closes.
  std::string receive();
  void send(std::string_view reply);

 private:
  Descriptor socket_;
};

// Only one may exist at a time. While it does, a signal that ends the judge first ends the workers,
// and each of them its test.
class WorkerPool {
 public:
  WorkerPool(int workers, const std::function<void(WorkerChannel&)>& work);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // False if the queue is full.
  bool try_send(std::string_view request);

  // Nothing after a tenth of a second without a reply. Throws Error if a worker has died.
  std::optional<std::string> receive();

 private:
  Descriptor socket_;
};

}  // namespace judge
