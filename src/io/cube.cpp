// Adobe's Cube LUT Specification 1.0, and the keywords that DaVinci Resolve adds to it.

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/text_file.hpp"
#include "welkin/error.hpp"
#include "welkin/grade_file.hpp"

namespace welkin {
namespace {

/// Video levels put black at 64 and white at 940, of 1023.
double full_from_video(double level) { return (level * 1023 - 64) / (940 - 64); }

class CubeReader {
 public:
  CubeReader(std::string_view text, std::string_view name) : name_(name) {
    text = without_byte_order_mark(text);
    while (!text.empty()) {
      ++line_;
      const std::string_view line = take_line(text);
      const std::string_view content = line.substr(0, line.find('#'));
      if (content.size() > kLongestLine)
        refuse(formatted("the line is longer than {} bytes, so this is no .cube file", kLongestLine));
      read(split_words(content));
    }
  }

  Grade finish(std::string path) && {
    if (rows_needed() == 0)
      throw InputError(formatted("{}: it has no LUT_1D_SIZE or LUT_3D_SIZE, so it is no .cube file", name_));
    if (rows_ < rows_needed()) {
      refuse(formatted("the table ends after {} rows; {} calls for {}", rows_, sizes(), rows_needed()));
    }
    if (video_in_) {
      GradeTable& first = curves_.size > 0 ? curves_ : cube_;
      for (Rgb* end : {&first.domain_min, &first.domain_max})
        *end = {full_from_video(end->r), full_from_video(end->g), full_from_video(end->b)};
    }
    if (video_out_) {
      for (float& value : (cube_.size > 0 ? cube_ : curves_).rgb) value = full_from_video(value);
    }
    try {
      return {std::move(curves_), std::move(cube_), std::move(path)};
    } catch (const InputError& error) {
      throw InputError(formatted("{}: {}", name_, error.what()));
    }
  }

 private:
  static constexpr std::size_t kLongestLine = 65'536;
  using Words = std::vector<std::string_view>;

  [[noreturn]] void refuse(const std::string& problem) const {
    throw InputError(formatted("{}, line {}: {}", name_, line_, problem));
  }

  [[nodiscard]] int rows_needed() const { return curves_.size + cube_.size * cube_.size * cube_.size; }

  [[nodiscard]] std::string sizes() const {
    std::string first = curves_.size > 0 ? formatted("LUT_1D_SIZE {}", curves_.size) : "";
    if (cube_.size == 0) return first;
    return formatted("{}{}LUT_3D_SIZE {}", first, first.empty() ? "" : " with ", cube_.size);
  }

  [[nodiscard]] double number(std::string_view word) const {
    const std::optional<CsvNumber> read = read_csv_number(word);
    if (!read || std::abs(read->value) > std::numeric_limits<float>::max())
      refuse(formatted("{} is not a number such as 0.25", quote(word)));
    return read->value;
  }

  /// Those after a keyword.
  [[nodiscard]] glm::dvec3 arguments(const Words& words, int count) const {
    if (std::cmp_not_equal(words.size(), count + 1))
      refuse(formatted("{} takes {} number{}", words.front(), count, count > 1 ? "s" : ""));
    glm::dvec3 numbers(0);
    for (int i = 0; i < count; ++i) numbers[i] = number(words[i + 1]);
    return numbers;
  }

  void read_size(const Words& words, GradeTable& table, int largest) const {
    const double size = arguments(words, 1).x;
    if (table.size > 0) refuse(formatted("{} is given twice", words.front()));
    if (size < 2 || size > largest || size != std::floor(size))
      refuse(formatted("{} is {}; it must be a whole number from 2 to {}", words.front(), words[1], largest));
    table.size = static_cast<int>(size);
  }

  void read_range(const Words& words, GradeTable& table) const {
    const glm::dvec3 range = arguments(words, 2);
    if (range.y <= range.x) refuse(formatted("{} must end above its start", words.front()));
    table.domain_min = to_rgb(glm::dvec3(range.x));
    table.domain_max = to_rgb(glm::dvec3(range.y));
  }

  void read_keyword(const Words& words, const std::string& keyword) {
    if (keyword == "lut_1d_size") {
      read_size(words, curves_, kMaxGradeCurveSize);
    } else if (keyword == "lut_3d_size") {
      read_size(words, cube_, kMaxGradeCubeSize);
    } else if (keyword == "lut_1d_input_range") {
      read_range(words, curves_);
    } else if (keyword == "lut_3d_input_range") {
      read_range(words, cube_);
    } else if (keyword == "domain_min") {
      domain_min_ = to_rgb(arguments(words, 3));
    } else if (keyword == "domain_max") {
      domain_max_ = to_rgb(arguments(words, 3));
    } else if (keyword == "lut_in_video_range") {
      video_in_ = true;
    } else if (keyword == "lut_out_video_range") {
      video_out_ = true;
    } else {
      refuse(formatted(
          "{} is no keyword of a .cube file, which is UTF-8 text with TITLE, LUT_1D_SIZE, LUT_3D_SIZE, their "
          "domains, and rows of three numbers",
          quote(words.front())));
    }
  }

  /// Adobe's domain is that of the file's input, whichever table takes it.
  void start_rows() {
    if (rows_needed() == 0) refuse("the rows start before LUT_1D_SIZE or LUT_3D_SIZE");
    GradeTable& first = curves_.size > 0 ? curves_ : cube_;
    first.domain_min = domain_min_.value_or(first.domain_min);
    first.domain_max = domain_max_.value_or(first.domain_max);
  }

  void read_row(const Words& words) {
    if (rows_ == 0) start_rows();
    if (rows_ == rows_needed()) refuse(formatted("a row too many; {} calls for {}", sizes(), rows_needed()));
    if (words.size() != 3)
      refuse(formatted("the row has {} values; it must have three, divided by spaces", words.size()));
    GradeTable& table = rows_++ < curves_.size ? curves_ : cube_;
    for (const std::string_view word : words) table.rgb.push_back(static_cast<float>(number(word)));
  }

  void read(const Words& words) {
    if (words.empty()) return;
    const std::string first = to_lower(words.front());
    const bool is_row = first.find_first_of("0123456789+-.") == 0 || first.starts_with("\u2212");
    if (is_row || (rows_ > 0 && words.size() == 3)) {
      read_row(words);
    } else if (!first.starts_with("title")) {
      read_keyword(words, first);
      if (rows_ > 0) refuse(formatted("{} must come before the rows", words.front()));
    }
  }

  std::string_view name_;
  std::size_t line_ = 0;
  int rows_ = 0;
  GradeTable curves_;
  GradeTable cube_;
  std::optional<Rgb> domain_min_;
  std::optional<Rgb> domain_max_;
  bool video_in_ = false;
  bool video_out_ = false;
};

}  // namespace

Grade parse_grade(std::string_view cube, std::string_view name) { return CubeReader(cube, name).finish({}); }

Grade read_grade(const std::filesystem::path& path) {
  const std::string name = path.string();
  CubeReader reader(read_text_file(path, kMaxGradeFileBytes), name);
  return std::move(reader).finish(std::filesystem::weakly_canonical(path).string());
}

}  // namespace welkin
