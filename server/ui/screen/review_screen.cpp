#include <fmt/core.h>

#include <algorithm>

#include "common/layout.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

constexpr Cell kBestStep{'+', Style::Green | Style::Bold};
constexpr Cell kOwnStep{':', Style::Magenta | Style::Bold};
constexpr Cell kSharedStep{'#', Style::Blue | Style::Bold};

const std::array<game::LegendEntry, 3>& pathMarks() {
    static const std::array<game::LegendEntry, 3> kMarks{{{kBestStep, "best step", "best"},
                                                          {kOwnStep, "own step", "yours"},
                                                          {kSharedStep, "shared step", "both"}}};
    return kMarks;
}

struct Path {
    /// As far as it stays on one map.
    std::vector<Point> cells;
    /// How many of them lead to the first thing that it takes after a few steps. A whole route would cover
    /// the board.
    std::size_t worthShowing = 0;
};

// `nextKey` gives `Unknown` at the end.
Path pathOf(game::Playthrough play, const std::function<game::Action()>& nextKey) {
    constexpr std::size_t kFewestSteps = 6;
    constexpr std::size_t kMostSteps = 30;
    constexpr int kMostKeys = 200;
    const game::PlayerState start = play.state().player;
    std::vector<Point> cells;
    std::size_t toThing = kMostSteps;
    for (int keys = 0;
         keys < kMostKeys && play.outcome() == game::Outcome::Playing && cells.size() < kMostSteps; ++keys) {
        const game::PlayerState before = play.state().player;
        play.act(nextKey());
        const game::PlayerState after = play.state().player;
        if (!after.sharesMapWith(start)) {
            break;
        }
        if (after.cell != before.cell) {
            cells.push_back(after.cell);
        }
        if (after.score > before.score && cells.size() >= kFewestSteps) {
            toThing = std::min(toThing, cells.size());
        }
    }
    return {cells, std::min(toThing, cells.size())};
}

// Only on empty cells, so that it hides nothing.
void drawPath(Grid& grid, const Path& path, std::size_t steps, Cell mark) {
    for (const Point cell : std::span{path.cells}.first(std::min(steps, path.cells.size()))) {
        if (!grid.window().contains(cell)) {
            continue;
        }
        if (const Cell there = grid.at(grid.indexOf(cell)); there == Cell{}) {
            grid.put(cell, mark);
        } else if (there == kOwnStep && mark == kBestStep) {
            grid.put(cell, kSharedStep);
        }
    }
}

/// For a visitor whose replay has a review. The replay stands just before the move of one finding.
class ReviewScreen final : public Screen {
public:
    explicit ReviewScreen(Navigator& navigator)
        : navigator_{&navigator}, review_{navigator.visitor().replayedRun().review} {
        const std::vector<game::Finding>& findings = review_->findings;
        const auto here = std::ranges::find(findings, replay().position(), &game::Finding::keysBefore);
        index_ = here != findings.end() ? static_cast<std::size_t>(here - findings.begin()) : 0;
    }

    PendingRedraw press(Key key) override {
        if (const std::optional<std::size_t> index = findingFor(key)) {
            show(*index);
        } else if (key == Key::Enter) {
            navigator_->run(app::TakeOver{});
        } else if (leaves(key)) {
            navigator_->run(app::Leave{});
        } else {
            navigator_->explain(
                whyKeyDoesNothing(key, [this](Key other) { return leaves(other) || findingFor(other); }));
        }
        return PendingRedraw::Everything;
    }

    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw /*pending*/) override {
        const std::vector<game::Finding>& findings = review_->findings;
        drawMatch(frame, viewOf(replay()), 0, kUsualWidth, navigator_->camera());
        drawPaths(frame.grid);
        if (!navigator_->isGraphical() && findings.size() > 1) {
            addAside(frame.body, list());
        }
        Line keys;
        if (findings.size() > 1) {
            addKeyHint(keys, "Left/Right", "moves");
        }
        addKeyHint(keys, "Enter", "play on from here");
        addKeyHint(keys, "Esc or q", "back");
        const Line caption = findings.empty()
                                 ? lineOf(std::string{kNoFindings}, Style::Green | Style::Bold)
                                 : Line{{fmt::format("{} of {}: ", index_ + 1, findings.size()), Style::Cyan},
                                        {ui::describe(findings[index_], *review_), Style::Bold}};
        footer.draw(frame, caption, keys);
        frame.footer.insert(frame.footer.begin() + 1, summary());
        return Footer::Drawn;
    }

    void describe(Scene& scene) const override { scene.marks = pathMarks(); }

private:
    [[nodiscard]] match::Replay& replay() const { return *navigator_->visitor().replay(); }
    [[nodiscard]] static bool leaves(Key key) { return key == Key::Escape || key == keyOf('q'); }

    [[nodiscard]] std::optional<std::size_t> findingFor(Key key) const {
        const std::size_t count = review_->findings.size();
        if (count == 0) {
            return std::nullopt;
        }
        if (key == Key::Right || key == Key::Down || key == Key::Space || key == keyOf('d') ||
            key == keyOf('s')) {
            return (index_ + 1) % count;
        }
        if (key == Key::Left || key == Key::Up || key == keyOf('a') || key == keyOf('w')) {
            return (index_ + count - 1) % count;
        }
        return key == Key::Home || key == Key::End ? std::optional{key == Key::Home ? 0 : count - 1}
                                                   : std::nullopt;
    }

    void show(std::size_t index) {
        const auto steps = static_cast<long long>(review_->findings[index].keysBefore) -
                           static_cast<long long>(replay().position());
        navigator_->request(app::Seek{steps}, [this, index](const app::Reply& /*reply*/) { index_ = index; });
    }

    void drawPaths(Grid& grid) const {
        const game::Playthrough& play = replay().solo()->play();
        const std::vector<match::Event>& keys = replay().record().events;
        const Path own = pathOf(play.clone(), [&keys, next = replay().position()]() mutable {
            return next < keys.size() ? keys[next++].action : game::Action::Unknown;
        });
        game::Route route =
            review_->findings.empty() ? game::Route{} : review_->findings[index_].better.route;
        const Path best = pathOf(
            play.clone(), [&route] { return route.empty() ? game::Action::Unknown : takeFirst(route); });
        // As many steps of each, so that they can be compared.
        const std::size_t steps = std::max(own.worthShowing, best.worthShowing);
        drawPath(grid, own, steps, kOwnStep);
        drawPath(grid, best, steps, kBestStep);
    }

    // A page at a time, so that a step changes few rows.
    [[nodiscard]] std::vector<Line> list() const {
        constexpr std::size_t kRows = 10;
        const std::vector<game::Finding>& findings = review_->findings;
        std::vector<Line> rows;
        for (std::size_t i = index_ / kRows * kRows; i < findings.size() && rows.size() < kRows; ++i) {
            rows.push_back(lineOf((i == index_ ? "> " : "  ") + lossOf(findings[i]),
                                  i == index_ ? Style::Reverse : Style::Plain));
        }
        return rows;
    }

    [[nodiscard]] Line summary() const {
        Line line = lineOf(resultOf(*review_, *replay().record().game.game), Style::Yellow);
        for (const game::LegendEntry& mark : pathMarks()) {
            line.insert(
                line.end(),
                {{"  "}, {{mark.symbol.glyph}, mark.symbol.style, Role::Symbol}, {' ' + mark.meaning}});
        }
        return line;
    }

    Navigator* navigator_;
    std::shared_ptr<const game::Review> review_;
    std::size_t index_ = 0;
};

}  // namespace

std::shared_ptr<Screen> Pages::reviewScreen() {
    return std::make_shared<ReviewScreen>(*navigator_);
}

}  // namespace warren::ui
