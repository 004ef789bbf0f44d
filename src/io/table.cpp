#include "io/table.hpp"

#include <algorithm>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/text_file.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

constexpr int kMaxTitleLines = 100;

std::string column_name(std::string_view heading) {
  std::string name;
  for (const char c : to_lower(without_byte_order_mark(heading))) {
    const bool divides_words = std::string_view(" \t\n_-()[]").find(c) != std::string_view::npos;
    if (!divides_words) {
      name += c;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name;
}

std::vector<std::string> column_names(const std::vector<std::string>& header,
                                      const std::vector<ColumnSpec>& columns) {
  std::vector<std::string> names(header.size());
  std::ranges::transform(header, names.begin(), column_name);
  for (const ColumnSpec& spec : columns) {
    if (!spec.alias.empty() && std::ranges::count(names, spec.name) == 0)
      std::ranges::replace(names, spec.alias, spec.name);
  }
  return names;
}

std::vector<std::string> missing_columns(const std::vector<std::string>& header,
                                         const std::vector<ColumnSpec>& columns) {
  const std::vector<std::string> names = column_names(header, columns);
  std::vector<std::string> missing;
  for (const ColumnSpec& spec : columns) {
    if (spec.required && std::ranges::count(names, spec.name) == 0) missing.push_back(spec.name);
  }
  return missing;
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) text.append(item).append(separator);
  if (!items.empty()) text.resize(text.size() - separator.size());
  return text;
}

/// A scanner that stands at the header. Trying each separator on each line settles both at once.
CsvScanner find_header(std::string_view text, const std::string& file_name,
                       const std::vector<ColumnSpec>& columns) {
  const std::vector<std::string> required = missing_columns({}, columns);
  std::vector<std::string> fewest_missing = required;
  std::size_t best_line = 0;
  for (const char separator : {',', ';', '\t'}) {
    CsvScanner scanner(text, separator);
    for (int line = 0; line <= kMaxTitleLines && !scanner.at_end(); ++line, scanner.skip_line()) {
      const CsvRecord record = CsvScanner(scanner).next();
      std::vector<std::string> missing = missing_columns(record.cells, columns);
      if (missing.empty()) return scanner;
      if (missing.size() < fewest_missing.size()) {
        fewest_missing = std::move(missing);
        best_line = record.line;
      }
    }
  }
  if (best_line == 0) {
    throw InputError(
        formatted("{}: no header found; expected UTF-8 text with a line that names the columns {}, divided "
                  "by commas, semicolons or tabs",
                  file_name, join(required, ", ")));
  }
  throw InputError(formatted("{}, line {}: the header lacks {}; it needs the columns {}", file_name,
                             best_line, join(fewest_missing, ", "), join(required, ", ")));
}

/// How many cells there are up to the last that is not empty.
std::size_t filled_width(const std::vector<std::string>& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

}  // namespace

Table::Table(std::string_view text, std::string file_name, const std::vector<ColumnSpec>& columns)
    : file_name_(std::move(file_name)) {
  text = without_byte_order_mark(text);
  if (trim(text).empty()) throw InputError(formatted("{}: the file is empty", file_name_));

  CsvScanner scanner = find_header(text, file_name_, columns);
  name_columns(scanner.next().cells, columns);
  while (!scanner.at_end()) {
    const CsvRecord record = scanner.next();
    if (!record.fault.empty())
      throw InputError(formatted("{}, line {}: {}", file_name_, record.line, record.fault));
    if (filled_width(record.cells) > 0) add_row(record.cells, record.line);
  }
  if (lines_.empty()) throw InputError(formatted("{}: there is a header, but no rows below it", file_name_));
  decimal_mark_ = vote_decimal_mark(scanner.separator());
}

Table Table::read(const std::filesystem::path& path, const std::vector<ColumnSpec>& columns) {
  return {read_text_file(path, kMaxBytes), path.string(), columns};
}

void Table::name_columns(const std::vector<std::string>& header, const std::vector<ColumnSpec>& columns) {
  names_ = column_names(header, columns);
  headings_ = header;
  for (const ColumnSpec& spec : columns) {
    if (const auto index = find(spec.name)) headings_[*index] = spec.name;
  }
}

void Table::add_row(const std::vector<std::string>& cells, std::size_t line) {
  lines_.push_back(line);
  // With a cell too many or too few, those after it would be read under the wrong names.
  const bool too_many = filled_width(cells) > names_.size();
  if (too_many || cells.size() < filled_width(names_)) {
    throw InputError(formatted("{}: the row has {} cells, but the header has {}; {}", where(row_count() - 1),
                               cells.size(), names_.size(),
                               too_many ? "put quotes round a cell with a separator or decimal comma in it"
                                        : "give a cell for each column"));
  }
  if (row_count() * names_.size() > kMaxCells) {
    throw InputError(formatted("{}: the table has more than {} cells; split it", file_name_, kMaxCells));
  }
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (i < cells.size()) cell_text_ += cells[i];
    cell_starts_.push_back(static_cast<std::uint32_t>(cell_text_.size()));
  }
}

char Table::vote_decimal_mark(char separator) const {
  int lead_of_commas = 0;
  for (std::size_t row = 0; row < row_count(); ++row) {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const auto cell = read_csv_number(text(row, i));
      if (cell && cell->mark != 0 && !cell->may_be_grouped) lead_of_commas += cell->mark == ',' ? 1 : -1;
    }
  }
  // Spreadsheets separate with semicolons where the comma is taken for decimals.
  return lead_of_commas > 0 || (lead_of_commas == 0 && separator == ';') ? ',' : '.';
}

std::optional<std::size_t> Table::find(std::string_view name) const {
  if (std::ranges::count(names_, name) > 1) {
    throw InputError(formatted("{}: more than one column is called {}; keep one", file_name_, name));
  }
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) return std::nullopt;
  return found - names_.begin();
}

std::size_t Table::column(std::string_view name) const {
  if (const auto index = find(name)) return *index;
  throw InputError(formatted("{}: the header lacks {}", file_name_, name));
}

std::string_view Table::text(std::size_t row, std::size_t column) const {
  const std::size_t cell = row * names_.size() + column;
  return std::string_view(cell_text_).substr(cell_starts_[cell], cell_starts_[cell + 1] - cell_starts_[cell]);
}

double Table::number(std::size_t row, std::size_t column, double lowest, double highest) const {
  const std::string_view cell = text(row, column);
  const auto error = [&](std::string_view reason) {
    return InputError(
        formatted("{}: {} {}", where(row, column), cell.empty() ? "the cell" : quote(cell), reason));
  };
  if (cell.empty()) throw error("is empty, but needs a number");
  const std::optional<CsvNumber> parsed = read_csv_number(cell);
  if (!parsed)
    throw error("is not a finite number; write it like -1234.5, with no unit or thousands separator");
  if (!parsed->is_clear_with(decimal_mark_)) {
    throw error(formatted(
        "is ambiguous, as this file's decimal mark is '{}'; use that mark, and no thousands separator",
        decimal_mark_));
  }
  if (parsed->value < lowest || parsed->value > highest) {
    if (highest == std::numeric_limits<double>::infinity())
      throw error(formatted("must be at least {}", lowest));
    throw error(formatted("must be from {} to {}", lowest, highest));
  }
  return parsed->value;
}

std::string Table::where(std::size_t row) const { return formatted("{}, line {}", file_name_, lines_[row]); }

std::string Table::where(std::size_t row, std::size_t column) const {
  return formatted("{}, column {}", where(row), names_[column]);
}

std::vector<std::size_t> Table::columns_to_repeat(std::span<const NumberColumn> added) const {
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    bool blank = headings_[i].empty();
    for (std::size_t row = 0; blank && row < row_count(); ++row) blank = text(row, i).empty();
    const auto replaces = [&](const NumberColumn& other) { return column_name(other.name) == names_[i]; };
    if (!blank && std::ranges::none_of(added, replaces)) kept.push_back(i);
  }
  return kept;
}

void Table::write(std::ostream& out, std::span<const NumberColumn> added) const {
  const std::vector<std::size_t> kept = columns_to_repeat(added);
  std::vector<std::string> cells;
  cells.reserve(kept.size() + added.size());
  for (const std::size_t i : kept) cells.push_back(csv_text_cell(headings_[i]));
  for (const NumberColumn& other : added) cells.push_back(csv_text_cell(other.name));
  out << join(cells, ",") << '\n';

  for (std::size_t row = 0; row < row_count(); ++row) {
    cells.clear();
    for (const std::size_t i : kept) {
      const auto cell = read_csv_number(text(row, i));
      cells.push_back(cell && cell->is_clear_with(decimal_mark_) ? cell->plain : csv_text_cell(text(row, i)));
    }
    for (const NumberColumn& other : added) cells.push_back(formatted("{:.10g}", other.values.at(row)));
    out << join(cells, ",") << '\n';
  }
}

}  // namespace welkin
