/* Preloaded, this kills the program at the KILL_AT_STEP-th of its calls that put a file on the disk. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/types.h>

long syscall(long number, ...);

static void step(void) {
  static int steps = 0;
  if (++steps == atoi(getenv("KILL_AT_STEP"))) raise(SIGKILL);
}

ssize_t write(int file, const void* bytes, size_t size) {
  step();
  return syscall(SYS_write, file, bytes, size > 100 ? size / 2 : size);
}

int fsync(int file) {
  step();
  return (int)syscall(SYS_fsync, file);
}

int unlink(const char* path) {
  step();
  return (int)syscall(SYS_unlinkat, AT_FDCWD, path, 0);
}
