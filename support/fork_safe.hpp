#pragma once

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <type_traits>
#include <utility>
#include <vector>

// State that threads share, and that a forked child can go on using.
//
// Only the forking thread lives on in a child. If another was holding a std::mutex or initialising a
// function's static variable, the child would wait for it for ever, and std::call_once would start again on
// what that thread had left half made.

namespace esidh::support {

/// A mutex that a forked child finds free. What it guards must be sound at every instant, since the fork can
/// stop its holder anywhere.
class ForkSafeMutex {
 public:
  void lock() {
    const pid_t process = ::getpid();
    while (holder_.exchange(process) == process) holder_.wait(process);
  }
  void unlock() {
    holder_ = 0;
    holder_.notify_all();
  }

 private:
  std::atomic<pid_t> holder_ = 0;  ///< It is the process of the thread that holds the mutex, or 0.
};

/// A value that the first thread to ask for it makes, while the others wait. A child that was forked
/// meanwhile makes its own, and so does the next thread to ask if making it throws.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  /// `make` returns the value.
  template <class Make>
  const T& get(Make make) const {
    if (value_ == nullptr) {
      const std::lock_guard making(mutex_);
      if (value_ == nullptr) value_ = new T(make());
    }
    return *value_;
  }

 private:
  mutable ForkSafeMutex mutex_;
  mutable std::atomic<const T*> value_ = nullptr;
};

/// A value that one thread at a time may change. A child that was forked in the middle of a change leaves
/// that value alone, and starts from a new one.
template <class T>
class Guarded {
 public:
  Guarded() = default;
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() { delete value_.load(); }

  /// Returns what `use` gives for the value. `make` returns a new value, if there is none.
  template <class Make, class Use>
  auto with(Make make, Use use) const {
    const std::lock_guard lock(mutex_);
    // The value is out of its place while it is in use, so a child does not find it.
    const auto put_back = [&](T* value) { value_ = value; };
    T* const taken = value_.exchange(nullptr);
    const std::unique_ptr<T, decltype(put_back)> value(taken != nullptr ? taken : new T(make()), put_back);
    return use(*value);
  }

 private:
  mutable ForkSafeMutex mutex_;
  mutable std::atomic<T*> value_ = nullptr;
};

/// The values that were last asked for, which threads share.
template <class T>
class LatestFew {
 public:
  using Value = std::shared_ptr<const T>;

  explicit LatestFew(std::size_t most) : most_(most) {}

  /// It is null if none matches.
  template <class Matches>
  [[nodiscard]] Value find(Matches matches) const {
    return all_.with(empty, [&](const std::vector<Value>& all) {
      const auto found = std::ranges::find_if(all, [&](const Value& each) { return matches(*each); });
      return found == all.end() ? nullptr : *found;
    });
  }

  /// Makes this the latest, in the place of any that matches.
  template <class Matches>
  Value keep(Value value, Matches matches) const {
    all_.with(empty, [&](std::vector<Value>& all) {
      std::erase_if(all, [&](const Value& each) { return matches(*each); });
      if (all.size() == most_) all.erase(all.begin());
      all.push_back(value);
    });
    return value;
  }

 private:
  static std::vector<Value> empty() { return {}; }

  std::size_t most_;
  Guarded<std::vector<Value>> all_;
};

/// What the lambda `make` returned the first time that it was given here. The value is never destroyed, so a
/// thread can still use it while the process exits.
template <class Make>
const auto& once_per_process(Make make) {
  static_assert(std::is_class_v<Make>, "each value needs a type of its own, as a lambda has");
  union Kept {
    constexpr Kept() : lazy() {}
    ~Kept() {}  // NOLINT(modernize-use-equals-default): the default would be deleted.
    Lazy<decltype(make())> lazy;
  };
  static constinit Kept kept;
  return kept.lazy.get(make);
}

/// A list that only grows and is never destroyed. Threads may add to it and search it at once.
template <class T>
class KeptList {
 public:
  const T& add(T item) {
    auto* const node = new Node{std::move(item), head_};
    while (!head_.compare_exchange_weak(node->next, node)) {
    }
    return node->item;
  }

  /// The latest item that matches, or null.
  template <class Matches>
  const T* find(Matches matches) const {
    for (const Node* node = head_; node != nullptr; node = node->next) {
      if (matches(node->item)) return &node->item;
    }
    return nullptr;
  }

 private:
  struct Node {
    T item;
    const Node* next;
  };

  std::atomic<const Node*> head_ = nullptr;
};

}  // namespace esidh::support
