#pragma once

#include <span>
#include <string_view>

namespace warren::net {

struct PageFile {
    std::string_view name;
    /// Changes when the content does.
    std::string_view version;
    std::string_view content;
};

/// The files of client/web/, which cmake/EmbedPage.cmake builds in.
[[nodiscard]] std::span<const PageFile> pageFiles();

}  // namespace warren::net
