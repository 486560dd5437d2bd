// A fork at each step of the drop-in library's first call, where it sets up what later calls share.
// The steps are its allocations and its readings of the environment, on any thread. Each is tried in a fresh process.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

using Size = const int &;
extern "C" void dgemm_(const char *, const char *, Size, Size, Size, const double &, const double *, Size,
                       const double *, Size, const double &, double *, Size);

enum Outcome { PASSED, FAILED, NO_SUCH_STEP };

static std::atomic<int> steps_left;
static std::atomic<bool> is_at_step, has_returned;

// Holds up the chosen step while the main thread forks.
static void step() {
  if (--steps_left == 0) is_at_step = true, usleep(3000);
}

#define NEXT(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

extern "C" {
void *__libc_malloc(size_t);
void *malloc(size_t bytes) noexcept { return step(), __libc_malloc(bytes); }
char *getenv(const char *name) noexcept { return step(), NEXT(getenv)(name); }
int posix_memalign(void **memory, size_t alignment, size_t bytes) noexcept {
  return step(), NEXT(posix_memalign)(memory, alignment, bytes);
}
}

// Large enough to start the library's threads.
static bool multiply() {
  const int n = 320;
  const std::vector<double> a(n * n, 1);
  std::vector<double> c(n * n);
  dgemm_("N", "N", n, n, n, 1, a.data(), n, a.data(), n, 0, c.data(), n);
  return c == std::vector<double>(n * n, n);
}

template <class Body> int in_child(Body body) {
  const pid_t child = fork();
  if (child == 0) alarm(20), std::_Exit(body());
  int status = -1;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : FAILED;
}

static int fork_at(int number) {
  bool is_right = false;
  std::thread first([&] { steps_left = number, is_right = multiply(), has_returned = true; });
  while (!is_at_step && !has_returned) usleep(50);
  const int outcome = is_at_step ? in_child([] { return multiply() ? PASSED : FAILED; }) : NO_SUCH_STEP;
  first.join();
  return is_right ? outcome : FAILED;
}

int main() {
  setenv("DEVBLAS_DEVICE", "cpu", 1), setenv("DEVBLAS_NUM_THREADS", "3", 1);
  int number = 0, outcome;
  do outcome = in_child([next = ++number] { return fork_at(next); });
  while (outcome == PASSED);
  std::printf("first_call: %s at step %d\n", outcome == FAILED ? "a child hung or was wrong" : "it ended", number);
  return outcome == NO_SUCH_STEP && number > 5 ? 0 : 1;
}
