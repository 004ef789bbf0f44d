#pragma once

namespace welkin::cli {

/// From here on, Ctrl-C, a request to terminate and wgpu-native's abort end the program with a message.
void handle_signals();

}  // namespace welkin::cli
