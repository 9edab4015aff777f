#pragma once

// A guest is another project's code in this process, which starts parallel regions of its own.

namespace esidh::parallel {

/// Starts the workers of a guest's regions of this size, and leaves them on the CPUs that the calling thread
/// may use. Returns how many threads such a region has.
int gather_for_guest(int threads);

/// Makes this the calling thread's default number of threads in OpenMP, until the end of a scope.
class GuestThreads {
 public:
  explicit GuestThreads(int threads);
  GuestThreads(const GuestThreads&) = delete;
  GuestThreads& operator=(const GuestThreads&) = delete;
  ~GuestThreads();

 private:
  int original_;
};

}  // namespace esidh::parallel
