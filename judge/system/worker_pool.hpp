// The workers: forked processes that take requests from one queue and send replies on another.
//
// They are processes and not threads, because each must adopt the orphans of the test that it runs.
// They are forked while the judge is still small, because a child's reported peak memory is at
// least its parent's size.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "system/file.hpp"

namespace judge {

// A message queue on a pipe that several processes share. A second pipe holds one byte and acts as
// a lock: a worker reads the byte to acquire it, and writes the byte back to release it. A
// SOCK_SEQPACKET socket would need no lock, but macOS has no such socket for long messages.
struct Queue {
  Queue();
  Pipe messages;  // Each message starts with its length.
  Pipe lock;
};

// A worker's end of the queues. `receive` and `send` block, and throw Cancelled if the pool shuts
// down meanwhile.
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

// Only one pool may exist at a time. While it exists, a fatal signal such as SIGINT first stops the
// workers, which kill their running tests, and only then ends the judge.
class WorkerPool {
 public:
  WorkerPool(int workers, const std::function<void(WorkerChannel&)>& work);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // Calls `prepare`, then forks a process that calls `clean_up` after all workers have exited,
  // however the judge ends. Fatal signals are blocked between the two steps, so Ctrl-C cannot skip
  // the cleanup. The judge waits for that process before it exits, unless it gets SIGKILL. Call
  // this at most once.
  void register_cleanup(const std::function<void()>& prepare,
                        const std::function<void()>& clean_up);

  // Buffers a request without blocking. Later calls of `receive` write it to the queue.
  void send(std::string_view request);

  // Returns the next reply, or nullopt if no whole reply has arrived. Waits 0.1 s at most. Throws
  // Error if a worker has died.
  std::optional<std::string> receive();

 private:
  std::optional<std::string> take_reply();

  Queue requests_, replies_;
  Pipe lifeline_;  // Only this process holds its write end, so the workers notice if it is killed.
  // The judge and the workers hold its write end, so the cleanup process reads end-of-file once all
  // of them have closed it.
  Pipe cleanup_trigger_;
  std::string unsent_, received_;
};

}  // namespace judge
