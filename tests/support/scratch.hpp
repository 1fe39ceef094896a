#pragma once

#include <filesystem>
#include <string>

#include "server/runtime/secrets.hpp"

namespace warren::test {

/// A new folder, which goes with this.
class Scratch {
public:
    Scratch() { std::filesystem::create_directories(path_); }
    Scratch(const Scratch&) = delete;
    Scratch(Scratch&&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    Scratch& operator=(Scratch&&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string path() const { return path_; }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() / ("warren-test-" + randomCode(12));
};

}  // namespace warren::test
