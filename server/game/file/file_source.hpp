#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include "common/interface.hpp"

namespace warren::game {

constexpr std::size_t kMegabyte = std::size_t{1} << 20U;
constexpr std::size_t kLargestFile = 4 * kMegabyte;
constexpr std::size_t kLargestGame = 16 * kMegabyte;

/// A file that cannot be read. `what()` is the reason alone.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Where a game's files come from.
class FileSource : public Interface {
public:
    /// The file's bytes, cut off a little past `kLargestFile`. Throws `FileError`.
    [[nodiscard]] virtual std::string read(const std::string& path) const = 0;
    /// The same for every path that leads to one file.
    [[nodiscard]] virtual std::string identity(const std::string& path) const = 0;
};

/// Cut off a little past `largest`. Throws `FileError`.
[[nodiscard]] std::string readFile(const std::string& path, std::size_t largest);

class DiskFiles final : public FileSource {
public:
    [[nodiscard]] std::string read(const std::string& path) const override;
    [[nodiscard]] std::string identity(const std::string& path) const override;
};

class MemoryFiles final : public FileSource {
public:
    explicit MemoryFiles(std::map<std::string, std::string> bytesByPath) : files_{std::move(bytesByPath)} {}

    [[nodiscard]] std::string read(const std::string& path) const override;
    [[nodiscard]] std::string identity(const std::string& path) const override;

private:
    std::map<std::string, std::string> files_;
};

/// Where `relative` leads from the folder that holds `file`.
[[nodiscard]] std::string pathBeside(const std::string& file, const std::string& relative);

}  // namespace warren::game
