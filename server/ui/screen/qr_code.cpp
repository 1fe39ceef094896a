#include "server/ui/screen/qr_code.hpp"

#include <qrencode.h>

#include <array>
#include <memory>
#include <span>

namespace warren::ui {

std::vector<Line> qrCodeOf(const std::string& text, Style extra) {
    // The standard asks for four. Phones read two, and with four a usual link would not fit 24 rows.
    constexpr int kQuietZone = 2;
    constexpr std::array<std::string_view, 4> kBlocks{" ", "\u2580", "\u2584", "\u2588"};
    const std::unique_ptr<QRcode, void (*)(QRcode*)> code{
        QRcode_encodeString(text.c_str(), 0, QR_ECLEVEL_L, QR_MODE_8, 1), QRcode_free};
    if (!code) {
        return {};
    }
    const Rect square{{}, {code->width, code->width}};
    const std::span modules{code->data, square.size.area()};
    const auto light = [&](int y, int x) {
        const int index = (y * code->width) + x;
        return square.contains({y, x}) && (modules[static_cast<std::size_t>(index)] & 1U) != 0 ? 0U : 1U;
    };
    std::vector<Line> lines;
    for (int y = -kQuietZone; y < code->width + kQuietZone; y += 2) {
        std::string row;
        for (int x = -kQuietZone; x < code->width + kQuietZone; ++x) {
            row += kBlocks.at(light(y, x) + (2 * light(y + 1, x)));
        }
        // White is drawn on black, so the code is the right way round on a light terminal too.
        lines.push_back(lineOf(std::move(row), Style::White | extra, Role::QrCode));
    }
    return lines;
}

}  // namespace warren::ui
