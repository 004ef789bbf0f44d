// Whatever ends a command that writes, it says so, and the files of an earlier run are as they were.

#include <csignal>
#include <map>

#include "program.hpp"
#include "support/data.hpp"

namespace welkin::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

class Failing : public Cli {
 protected:
  Failing() {
    std::filesystem::create_directory(path("out"));
    for (const char* name :
         {"a.png", "a.mp4", "a.toml", "0.exr", "sky.hdr", "cycle.json", "coverage.exr", "manifest.json"})
      write(std::string("out/") + name, "earlier");
    earlier_ = written();
  }

  /// `ending` is a pattern for the last line of standard error.
  void expect_failure(const std::string& arguments, const std::string& before, int status,
                      const std::string& ending) const {
    SCOPED_TRACE(before + " welkin " + arguments);
    const Outcome outcome = run(arguments + "; exit $?", before);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, MatchesRegex("(.*\n)?welkin: [^\n]*" + ending + "[^\n]*\n"));
    EXPECT_EQ(written(), earlier_);
  }

  /// Those that draw on WebGPU.
  static std::vector<std::string> gpu_commands() {
    const std::string sky = " --backend gpu --sky gradient --quality low --size 16x8";
    return {"render -o out/a.png" + sky,
            "bake --target three -o out" + sky,
            "bake --cycle --target three -o out --backend gpu --quality low",
            "sequence --from 0 --to 1 --frames 3 -o out/#.exr" + sky,
            "sequence --from 0 --to 1 --frames 3 -o out/a.mp4" + sky,
            "channels --scene examples/lamp.toml --exact --backend gpu --size 16x8 -o out"};
  }

 private:
  [[nodiscard]] std::map<std::string, std::size_t> written() const {
    std::map<std::string, std::size_t> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path("out"))) {
      if (entry.is_regular_file()) files[entry.path().string()] = std::hash<std::string>{}(read_file(entry));
    }
    return files;
  }

  std::map<std::string, std::size_t> earlier_;
};

// Pictures, frames, videos and bakes are tested with their commands.
TEST_F(Failing, OnAFullDisk) {
  // The first of the channels fit, in two blocks of 512 bytes.
  const std::string lamp = "channels --scene examples/lamp.toml --exact --size 64x36 --threads 1 -o ";
  expect_failure(lamp + "out", "ulimit -f 2;", 3, "cannot write 'out/");
  expect_failure(lamp + "out/0.exr", "ulimit -f 2;", 3, "cannot write 'out/0.exr'");
  expect_failure("bake --cycle --target three --sky gradient -o out", "ulimit -f 2;", 3,
                 "cannot write 'out/");
  output(lamp + "set.exr");
  expect_failure("diff set.exr set.exr --csv /dev/full", "", 3, "No space");
  for (const char* command :
       {"scene", "almanac --input examples/sites.csv", "light --sky gradient --backend cpu"})
    expect_failure(command + std::string(" >/dev/full"), "", 3, "cannot write to standard output");
}

TEST_F(Failing, AtCtrlC) {
  // The program has begun once it opens its scene. A shell's background job would pass on that it is deaf.
  static_cast<void>(std::signal(SIGINT, SIG_DFL));
  const auto stopped_by = [](const std::string& signal) {
    return "rm -f pipe; mkfifo pipe; sh -c '(echo version = 1 >pipe; sleep 0.2; kill -" + signal +
           " $$) & exec \"$@\"' sh";
  };
  const std::string slow = " --scene pipe --backend reference --samples 1000000 --threads 1 --size 64x32";
  for (const char* command : {"render -o out/a.png", "bake --target three -o out",
                              "sequence --from 0 --to 1 --frames 3 -o out/a.mp4"})
    expect_failure(command + slow, stopped_by("INT"), 128 + SIGINT, "interrupted");
  expect_failure("fit --threads 1 --scene pipe --rays examples/measurements.csv -o out/a.toml",
                 stopped_by("INT"), 128 + SIGINT, "interrupted");
}

TEST_F(Failing, WithoutAnAdapter) {
  for (const std::string& command : gpu_commands())
    expect_failure(command, "VK_DRIVER_FILES=absent.json", 3, "WebGPU");
}

#ifdef WELKIN_FAULTY_DRIVER
TEST_F(Failing, WhenTheGpuIsLostOrFull) {
  write(
      "driver.json",
      R"({"file_format_version": "1.0.1", "ICD": {"api_version": "1.4.0", "library_path": ")" WELKIN_FAULTY_DRIVER
      "\"}}");
  const auto with = [](const std::string& fault) {
    return "VK_DRIVER_FILES=./driver.json WELKIN_TEST_FAULT='" + fault + "'";
  };
  EXPECT_THAT(run("render --backend gpu --sky gradient --size 8x8 -o fine.png", with("none")).err,
              HasSubstr("Wrote"));
  for (const std::string& command : gpu_commands()) {
    expect_failure(command, with("vkQueueSubmit 1"), 3, "the GPU was lost");
    expect_failure(command, with("vkCreateBuffer 5"), 3, "memory");
  }
  expect_failure(gpu_commands().front(), with("vkWaitSemaphores 1"), 3, "the GPU was lost");
  expect_failure(gpu_commands().front(), with("vkAllocateMemory 1"), 3, "memory");
  expect_failure(gpu_commands().front(), with("vkCreateImage 1"), 3, "memory");
}
#endif

}  // namespace
}  // namespace welkin::test
