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

// Messages through a pipe that several processes share. They take turns by passing one byte around
// in a second pipe. A socket that keeps messages apart would do, but macOS has none for long ones.
struct Queue {
  Queue();
  Pipe messages;  // Each starts with its length.
  Pipe turn;
};

// A worker's end of the queues. Like every wait in a worker, theirs throw Cancelled when the pool
// closes.
class WorkerChannel {
 public:
  WorkerChannel(const Queue& requests, const Queue& replies)
      : requests_(requests), replies_(replies) {}

  std::string receive();
  void send(std::string_view reply);

 private:
  const Queue& requests_;
  const Queue& replies_;
};

// Only one may exist at a time. While it does, a signal that ends the judge first ends the workers,
// and each of them its test.
class WorkerPool {
 public:
  WorkerPool(int workers, const std::function<void(WorkerChannel&)>& work);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // Calls `prepare` now, and no signal can come between that and the promise to clean up: a
  // separate process calls `clean_up` once the workers have ended, however the judge ends. The
  // judge waits for that process, unless it is killed outright. Call this at most once.
  void finally(const std::function<void()>& prepare, const std::function<void()>& clean_up);

  // It never waits: what the queue has no room for goes out during `receive`.
  void send(std::string_view request);

  // It waits a tenth of a second at most. Throws Error if a worker has died.
  std::optional<std::string> receive();

 private:
  std::optional<std::string> take_reply();

  Queue requests_, replies_;
  Pipe lifeline_;  // Only this process holds its write end, so the workers notice if it is killed.
  Pipe farewell_;  // The workers hold its write end too, so it ends when they all have.
  std::string unsent_, received_;
};

}  // namespace judge
