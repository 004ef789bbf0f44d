// Every snippet and command line of the manual. Those in C++ are checked by building this program.

#include "snippets.hpp"

#include <map>
#include <regex>
#include <set>

#include "cli/program.hpp"
#if WELKIN_HAS_GPU
#include "gpu/error_scope.hpp"
#include "gpu/machine.hpp"
#endif

namespace welkin::test {
namespace {

using testing::HasSubstr;

std::string place_of(const PagePart& part) { return part.page + ':' + std::to_string(part.line); }

std::vector<PagePart> snippets_in(const std::string& language) {
  std::vector<PagePart> parts = page_parts();
  std::erase_if(parts, [&](const PagePart& part) { return part.language != language; });
  EXPECT_FALSE(parts.empty()) << language;
  return parts;
}

/// The first group of each match.
std::vector<std::string> matches(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

/// What follows "welkin " on the lines of a part that are for a shell, up to a comment or a redirection.
std::vector<std::string> command_lines(const PagePart& part) {
  static const std::regex continued(R"( *\\\n *)");
  static const std::regex fenced(R"((?:^|\n)welkin ([^\n]*))");
  static const std::regex indented(R"(\n    (?:taskset \S+ \S+ )?(?:build/bin/)?welkin ([^\n]*))");
  static const std::regex tail(" +[#>|] .*");
  std::vector<std::string> lines =
      matches(std::regex_replace(part.text, continued, " "), part.language == "sh" ? fenced : indented);
  for (std::string& line : lines) line = std::regex_replace(line, tail, "");
  return lines;
}

TEST(Manual, SomethingChecksEveryLanguage) {
  const std::set<std::string> here = {"prose", "cpp", "wgsl", "toml", "sh"};
  const std::set<std::string> by_test_install = {"cmake", "c", "python"};
  const std::map<std::string, std::set<std::string>> elsewhere = {
      {"docs/install.md", by_test_install},
      {"docs/c.md", by_test_install},
      {"docs/python.md", by_test_install},
      {"docs/day-cycle-bake.md", {"js"}},  // By tools/engines/cycle-three.test.mjs.
      {"docs/web.md", {"ts"}},             // By web/tests/package.test.mjs.
  };
  for (const PagePart& part : page_parts()) {
    EXPECT_TRUE(here.contains(part.language) ||
                (elsewhere.contains(part.page) && elsewhere.at(part.page).contains(part.language)))
        << place_of(part) << ": nothing checks a snippet in '" << part.language << "'";
  }
}

#if WELKIN_HAS_GPU
TEST(Manual, ItsShadersCompileWithTheMaterials) {
  for (const PagePart& part : snippets_in("wgsl")) {
    const std::string code = part.text + GpuMaterials::wgsl(1);
    const WGPUShaderSourceWGSL wgsl = {.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                       .code = gpu::to_wgpu(code)};
    const WGPUShaderModuleDescriptor descriptor = {.nextInChain = &wgsl.chain};
    gpu::checked(device().handle(), "compile " + place_of(part), [&] {
      wgpuShaderModuleRelease(wgpuDeviceCreateShaderModule(device().handle(), &descriptor));
    });
  }
}
#endif

/// In a folder with the files that the manual takes its reader to have.
class ManualsReader : public Cli {
 protected:
  ManualsReader() {
    std::filesystem::create_directory(path("maps"));
    output("render --sky gradient --backend cpu --size 8x4 -o maps/albedo.jpg");
    output("render --sky gradient --backend cpu --size 8x4 -o maps/lights.png");
    std::filesystem::copy_file(path("maps/lights.png"), path("maps/heights.png"));
    for (const char* name : {"day.cube", "dusk.cube", "night.cube"})
      write(name, "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    write("dusk.toml", "version = 1\n");
    write("house.glb", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "buffers": [{"byteLength": 36,
                   "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  }

  /// The parser names the first word that it does not know, before the command runs.
  [[nodiscard]] std::string refusal_with_unknown_end(const std::string& line) const {
    return run(line + " --the-end", "SLURM_CPUS_PER_TASK=1 &&").err;
  }
};

TEST_F(ManualsReader, LoadsItsScenes) {
  for (const PagePart& part : snippets_in("toml")) {
    write("page.toml", part.text.starts_with("version") ? part.text : "version = 1\n" + part.text);
    EXPECT_EQ(run("scene --scene page.toml").err, "") << place_of(part);
  }
}

TEST_F(ManualsReader, RunsItsCheapCommandsAndParsesTheRest) {
  // These take seconds, or need a GPU, a display or the reader's own data.
  const std::regex costly(
      "^(bake|bench|channels|diff|fit|inspect|sequence|view) |--(weather|metar|epw|model|terrain|from) |"
      "air.toml|mountain-sunrise|broken-sunset");
  const std::regex size(" --size \\S+");
  int runs = 0;
  for (const PagePart& part : page_parts()) {
    for (std::string line : command_lines(part)) {
      SCOPED_TRACE(part.page + ": welkin " + line);
      if (std::regex_search(line, costly)) {
        EXPECT_THAT(refusal_with_unknown_end(line), HasSubstr("no option '--the-end'"));
        continue;
      }
      if (line.starts_with("render")) line = std::regex_replace(line, size, "") + " --size 16x8";
      if (std::regex_search(line, std::regex("^(render|light|probe) ")))
        line += " --quality low --backend cpu";
      const Outcome outcome = run(line);
      EXPECT_EQ(outcome.status, 0) << outcome.err;
      ++runs;
    }
  }
  EXPECT_GT(runs, 20);
}

TEST_F(ManualsReader, FindsTheOptionsThatItsSentencesName) {
  const std::regex quoted("`welkin ([a-z]+ [^`]*)`");
  for (const PagePart& part : snippets_in("prose")) {
    for (const std::string& line : matches(part.text, quoted)) {
      // A sentence may end a command before an option's value.
      EXPECT_THAT(refusal_with_unknown_end(line),
                  testing::AnyOf(HasSubstr("no option '--the-end'"), HasSubstr("needs a value")))
          << part.page << ": welkin " << line;
    }
  }
}

}  // namespace
}  // namespace welkin::test
