#pragma once

#include <string>
#include <vector>

#include "common/frame.hpp"

namespace warren::ui {

/// `text` as a QR code with its light border, two rows of modules to a line. None if it is too long for one.
[[nodiscard]] std::vector<Line> qrCodeOf(const std::string& text, Style extra = Style::Plain);

}  // namespace warren::ui
