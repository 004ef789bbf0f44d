#include "signals.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <thread>

#include "core/format.hpp"
#include "gpu/fatal_call.hpp"
#include "io/atomic_file.hpp"
#include "program.hpp"

namespace welkin::cli {
namespace {

// A handler may post to a semaphore, but take no lock.
sem_t signal_arrived;
std::atomic<int> arrived_signal;

/// A second one ends the program at once.
void note_signal(int number) {
  static_cast<void>(std::signal(number, SIG_DFL));
  arrived_signal = number;
  sem_post(&signal_arrived);
}

/// Past std::cerr, which would first wait for standard output.
void say_last(std::string_view message) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
}

/// Any other abort goes on when this returns.
void explain_abort(int /*number*/) {
  if (!gpu::is_in_fatal_call) return;
  say_last(
      "welkin: the GPU was lost, or ran out of memory, while it worked; no file was left half written. Try "
      "again, or with a lower --quality or --size\n");
  _exit(kMachineFailed);
}

/// By the signal itself, or a shell's loop would go on to its next command.
void end_when_signalled() {
  while (sem_wait(&signal_arrived) != 0) {
  }
  const auto lock = hold_commits();
  // A terminal's line has a progress bar on it.
  if (isatty(STDERR_FILENO) != 0) say_last("\n");
  say_last(formatted("welkin: {}; no file was left half written\n",
                     arrived_signal == SIGINT ? "interrupted" : "terminated"));
  static_cast<void>(std::raise(arrived_signal));
}

}  // namespace

void handle_signals() {
  // A write past the limit on file sizes then fails like any other, and its temporary is removed.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  static_cast<void>(std::signal(SIGABRT, explain_abort));
  sem_init(&signal_arrived, 0, 0);
  std::thread(end_when_signalled).detach();
  for (const int number : {SIGINT, SIGTERM}) {
    // A shell has its background jobs ignore Ctrl-C.
    if (std::signal(number, note_signal) == SIG_IGN) static_cast<void>(std::signal(number, SIG_IGN));
  }
}

}  // namespace welkin::cli
