#include "client/files.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace warren::client {

void writeFile(const std::string& path, std::string_view text, IfExists ifExists) {
    std::FILE* file = std::fopen(path.c_str(), ifExists == IfExists::Fail ? "wxe" : "we");
    if (file == nullptr) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + path};
    }
    int reason = std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : errno;
    if (std::fclose(file) != 0 && reason == 0) {
        reason = errno;
    }
    if (reason != 0) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        throw std::system_error{reason, std::generic_category(), "cannot write " + path};
    }
}

void makeFolder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) {
        throw std::system_error{error, "cannot make the folder " + path};
    }
}

}  // namespace warren::client
