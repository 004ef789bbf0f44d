#pragma once

// Where the driver fails during a submit or a wait, wgpu-native 27 aborts, whatever callbacks are set.

namespace welkin::gpu {

/// For a program's handler of SIGABRT, which runs on the thread that aborts.
inline thread_local volatile bool is_in_fatal_call = false;

template <class Call>
void fatal_call(const Call& call) {
  is_in_fatal_call = true;
  call();
  is_in_fatal_call = false;
}

}  // namespace welkin::gpu
