#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

namespace welkin {

/// Throws what `write_atomically` would throw before its first byte, and leaves nothing behind. Call it
/// before long work.
void check_writable(const std::filesystem::path& path);

/// Lets `write` fill a binary file beside `path`, then renames that into place. After any failure an
/// existing file is whole and no temporary is left, on Linux not even by a killed process. A link is
/// followed, and a device or pipe is written to directly.
///
/// Throws InputError for a missing or unwritable folder, a read-only file or a path that is a folder, and
/// MachineError for a full or failing disk.
void write_atomically(const std::filesystem::path& path, const std::function<void(std::ofstream&)>& write);
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// With its parents. Throws InputError if it cannot be, and MachineError for a full disk.
void make_folder(const std::filesystem::path& folder);

/// A path by which a child process too can open what this one has open, on Linux.
[[nodiscard]] std::filesystem::path descriptor_path(int descriptor);

/// Files that belong together. Each is written as by `write_atomically`, but none appears before `commit`.
class FileBatch {
 public:
  /// Several threads may add at once.
  void add(const std::filesystem::path& path, const std::function<void(std::ofstream&)>& write);
  /// For a file that another program writes. Returns the absolute path to give it.
  [[nodiscard]] std::filesystem::path reserve(const std::filesystem::path& path);
  void commit();

 private:
  class Temporary;
  friend void check_writable(const std::filesystem::path& path);
  std::vector<std::shared_ptr<Temporary>> files_;
  std::mutex adding_;
};

/// For a program that is about to end itself. While the lock is held, no batch is partly in place.
[[nodiscard]] std::unique_lock<std::mutex> hold_commits();

}  // namespace welkin
