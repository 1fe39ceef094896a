#include "server/ui/screen/preview.hpp"

#include <algorithm>

#include "common/layout.hpp"
#include "common/unicode.hpp"
#include "server/game/kind.hpp"

namespace warren::ui {
namespace {

// What the home menu leaves of a terminal of 80 by 24, without and with some chat; and the most that a large
// one is given.
constexpr Size kBesideMenu{15, 37};
constexpr Size kBesideMenuAndChat{9, 37};
constexpr Size kLargestPreview{24, 52};

std::vector<Line> previewRows(const Preview& preview, const Frame& start, Size cells, int cellWidth,
                              int width) {
    std::vector<Line> rows{lineOf(std::string{clipped(preview.title, width)}, Style::Bold)};
    rows.insert(rows.end(), preview.text.begin(), preview.text.end());
    if (!start.grid.empty()) {
        for (Line& row : gridRows(start, cells, cellWidth)) {
            row.front().role = Role::Board;
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

}  // namespace

std::vector<Line> asideOf(const Preview& preview, bool isGraphical) {
    // A larger frame would cost more to draw than the menu does.
    constexpr std::size_t kMostCells = 20'000;
    Frame start;
    if (preview.game != nullptr && preview.game->description().cells <= kMostCells) {
        preview.game->start()->draw(start, game::Camera::Fitted);
    }
    std::vector<Line> aside;
    if (isGraphical) {
        addAside(aside, previewRows(preview, start, kLargestPreview, 1, kUsualWidth));
        return aside;
    }
    if (preview.game != nullptr) {
        std::vector<Line> large = previewRows(preview, start, kLargestPreview, 2, kUsualWidth);
        large.emplace_back();
        for (const std::string_view rule : preview.game->kind().rules) {
            large.push_back(lineOf(std::string{rule}, Style::Dim));
        }
        addAside(aside, std::move(large));
    }
    addAside(aside, previewRows(preview, start, kBesideMenu, 1, kBesideMenu.width));
    if (start.grid.window().size.height + 2 > kBesideMenuAndChat.height) {
        addAside(aside, previewRows(preview, start, kBesideMenuAndChat, 1, kBesideMenu.width));
    }
    return aside;
}

void addAside(std::vector<Line>& body, std::vector<Line> rows) {
    int width = 1;
    for (Line& row : rows) {
        width = std::max(width, displayWidth(plainText(row)));
        if (row.empty() || row.front().text.empty()) {
            row = lineOf(" ");
        }
        row.front().style = row.front().style | Style::Aside;
    }
    // The first row says how wide they all are.
    rows.front().back().text += padded("", width - displayWidth(plainText(rows.front())));
    if (!body.empty()) {
        body.push_back(lineOf("", Style::Aside));
    }
    std::ranges::move(rows, std::back_inserter(body));
}

}  // namespace warren::ui
