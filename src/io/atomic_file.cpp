#include "io/atomic_file.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <random>
#include <string>
#include <system_error>

#include "core/format.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const fs::path& path, std::string_view cause) {
  return formatted("cannot write '{}': {}", path.string(), cause);
}

/// Streams keep no cause of their own; the C library under them leaves it in errno.
std::error_code stream_error() { return {errno, std::generic_category()}; }

[[noreturn]] void throw_path_error(const fs::path& path, const std::error_code& error) {
  const std::string message = cannot_write(path, error.message());
  for (const std::errc mendable :
       {std::errc::permission_denied, std::errc::operation_not_permitted, std::errc::read_only_file_system,
        std::errc::no_such_file_or_directory, std::errc::filename_too_long, std::errc::invalid_argument,
        std::errc::too_many_symbolic_link_levels}) {
    if (error == mendable) throw InputError(message + "; choose a path that can be written");
  }
  throw MachineError(message);
}

/// The file that `path` names once links are followed.
fs::path resolve_target(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::current_path() / path, error);
  if (error) throw_path_error(path, error);
  if (!target.has_filename() || fs::is_directory(target, error)) {
    throw InputError(cannot_write(path, "it is a folder; give the name of a file"));
  }
  if (!fs::is_directory(target.parent_path(), error)) {
    throw InputError(cannot_write(
        path, formatted("there is no folder '{}'; create it first", path.parent_path().string())));
  }
  // A rename would replace a file that its owner has protected.
  if (fs::exists(target, error) && !std::ofstream(target, std::ios::app)) {
    throw_path_error(path, stream_error());
  }
  return target;
}

/// A file without a name, which the system frees however the process ends. Few systems can make one.
class Nameless {
 public:
  explicit Nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): no other call makes one.
    descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  }
  Nameless(const Nameless&) = delete;
  Nameless(Nameless&&) = delete;
  Nameless& operator=(const Nameless&) = delete;
  Nameless& operator=(Nameless&&) = delete;
  ~Nameless() {
#ifdef O_TMPFILE
    if (descriptor_ >= 0) close(descriptor_);
#endif
  }

  [[nodiscard]] fs::path path() const { return descriptor_path(descriptor_); }
  [[nodiscard]] bool is_usable() const { return descriptor_ >= 0 && std::ofstream(path()); }

  [[nodiscard]] bool link_to([[maybe_unused]] const fs::path& name) const {
#ifdef O_TMPFILE
    return linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
    return false;
#endif
  }

 private:
  int descriptor_ = -1;
};

bool is_device_or_pipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

void fill(const fs::path& file, const fs::path& asked, const std::function<void(std::ofstream&)>& write) {
  std::ofstream stream(file, std::ios::binary);
  if (!stream) throw_path_error(asked, stream_error());
  try {
    write(stream);
    stream.close();
  } catch (const std::exception&) {
    // A library's own exception for a failed write gives way to ours, which names the right file.
    if (stream) throw;
  }
  if (!stream) throw MachineError(cannot_write(asked, stream_error().message()));
}

}  // namespace

/// An empty file beside the target, removed unless it has replaced it.
class FileBatch::Temporary {
 public:
  explicit Temporary(const fs::path& path)
      : asked_(path),
        target_(resolve_target(path)),
        nameless_(target_.parent_path()),
        is_named_(!nameless_.is_usable()) {
    std::random_device random;
    name_ = target_.parent_path() / formatted(".welkin-{:08x}{:08x}.tmp", random(), random());
    if (is_named_ && !std::ofstream(name_)) throw_path_error(asked_, stream_error());
  }
  Temporary(const Temporary&) = delete;
  Temporary(Temporary&&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  Temporary& operator=(Temporary&&) = delete;
  ~Temporary() {
    std::error_code ignored;
    fs::remove(name_, ignored);
  }

  [[nodiscard]] fs::path path() const { return is_named_ ? name_ : nameless_.path(); }

  /// The last step that needs room on the disk.
  void take_name() {
    std::error_code error;
    // Some file systems make nameless files, and then refuse to link them.
    if (!is_named_ && !nameless_.link_to(name_)) fs::copy_file(nameless_.path(), name_, error);
    if (error) throw_path_error(asked_, error);
    is_named_ = true;
  }

  void replace_target() const {
    std::error_code error;
    const fs::file_status old = fs::status(target_, error);
    if (fs::exists(old)) fs::permissions(name_, old.permissions(), error);
    fs::rename(name_, target_, error);
    if (error) throw_path_error(asked_, error);
  }

 private:
  fs::path asked_;
  fs::path target_;
  Nameless nameless_;
  bool is_named_;
  fs::path name_;
};

void FileBatch::add(const fs::path& path, const std::function<void(std::ofstream&)>& write) {
  if (is_device_or_pipe(path)) {
    fill(path, path, write);
    return;
  }
  auto temporary = std::make_shared<Temporary>(path);
  fill(temporary->path(), path, write);
  const std::scoped_lock lock(adding_);
  files_.push_back(std::move(temporary));
}

fs::path FileBatch::reserve(const fs::path& path) {
  if (is_device_or_pipe(path)) return fs::absolute(path);
  return files_.emplace_back(std::make_shared<Temporary>(path))->path();
}

std::unique_lock<std::mutex> hold_commits() {
  static std::mutex committing;
  return std::unique_lock(committing);
}

void FileBatch::commit() {
  const auto lock = hold_commits();
  for (const auto& file : files_) file->take_name();
  for (const auto& file : files_) file->replace_target();
  files_.clear();
}

fs::path descriptor_path(int descriptor) {
  std::error_code ignored;
  return "/proc" / fs::read_symlink("/proc/self", ignored) / "fd" / std::to_string(descriptor);
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) return;
  const std::string message = formatted("cannot make the folder '{}': {}", folder.string(), error.message());
  if (error == std::errc::no_space_on_device) throw MachineError(message);
  throw InputError(message);
}

void check_writable(const fs::path& path) {
  if (!is_device_or_pipe(path)) const FileBatch::Temporary trial(path);
}

void write_atomically(const fs::path& path, const std::function<void(std::ofstream&)>& write) {
  FileBatch batch;
  batch.add(path, write);
  batch.commit();
}

void write_atomically(const fs::path& path, std::string_view bytes) {
  write_atomically(path, [&](std::ofstream& stream) { stream << bytes; });
}

}  // namespace welkin
