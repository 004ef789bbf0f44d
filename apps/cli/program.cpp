#include "program.hpp"

#include <algorithm>
#include <exception>
#include <iostream>
#include <new>

#include "parser.hpp"
#include "signals.hpp"
#include "software_driver.hpp"
#include "welkin/error.hpp"

namespace welkin::cli {
namespace {

/// One line, even where the message repeats a name with a line break in it.
int fail(int status, std::string message) {
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, ' ');
  std::cerr << "welkin: " << message << '\n';
  return status;
}

int finish(int status) {
  return std::cout.flush() ? status : fail(kMachineFailed, "cannot write to standard output");
}

}  // namespace

std::vector<Command> all_commands() {
  return {
      render_command(),  view_command(),  bake_command(),  sequence_command(), almanac_command(),
      light_command(),   probe_command(), fit_command(),   channels_command(), diff_command(),
      inspect_command(), scene_command(), bench_command(), devices_command(),
  };
}

int run_program(std::span<char* const> words, const std::vector<Command>& commands) {
  handle_signals();
  offer_software_driver();
  try {
    dispatch(commands, words);
    return finish(0);
  } catch (const FoundDifferences&) {
    return finish(kDifferent);
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kMachineFailed, "out of memory; try a smaller --size, or smaller files");
  } catch (const std::exception& error) {
    return fail(kMachineFailed, error.what());
  }
}

}  // namespace welkin::cli
