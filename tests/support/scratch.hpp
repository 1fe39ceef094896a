#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

namespace warren::test {

/// A new folder, which goes with this.
class Scratch {
public:
    Scratch() {
        if (mkdtemp(path_.data()) == nullptr) {
            throw std::system_error{errno, std::generic_category(), path_};
        }
    }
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
    std::string path_ = std::filesystem::temp_directory_path() / "warren-test-XXXXXX";
};

}  // namespace warren::test
