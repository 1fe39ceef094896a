#include "server/app/editor.hpp"

#include <algorithm>
#include <numeric>

#include "server/match/solo_match.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

// In things. A change copies its level's maps, and an empty one takes the memory of several things.
std::size_t weightOf(const game::Draft& draft, std::size_t level) {
    constexpr std::size_t kThingsInMap = 5;
    return draft.extent().things + draft.levels() +
           (kThingsInMap * static_cast<std::size_t>(draft.areas(level)));
}

}  // namespace

void checkSizeForServer(const game::Draft& draft) {
    constexpr game::Extent kLargest{.levels = 100, .things = 4000, .longestSide = 128, .longestTitle = 400};
    const game::Extent extent = draft.extent();
    const auto check = [](auto actual, auto limit, const char* what) {
        if (actual > limit) {
            throw Refusal{Reason::TooLarge, {what}, static_cast<long long>(limit)};
        }
    };
    check(extent.levels, kLargest.levels, "levels");
    check(extent.things, kLargest.things, "things");
    check(extent.longestSide, kLargest.longestSide, "cells a side");
    check(extent.longestTitle, kLargest.longestTitle, "bytes in a title");
}

std::size_t storedSizeOf(const game::Draft& draft) {
    constexpr std::size_t kBytesOfThing = 16;
    constexpr std::size_t kBytesOfLevel = 64;
    const game::Extent extent = draft.extent();
    return (kBytesOfThing * extent.things) + ((kBytesOfLevel + extent.longestTitle) * extent.levels);
}

std::string versionOfLevel(const game::Draft& draft, std::size_t level) {
    return hashOf(game::encode(draft.levelFiles(level)));
}

Editor::Editor(Context context, storage::SavedDraft draft, std::string source)
    : context_{std::move(context)},
      current_{std::move(draft)},
      source_{std::move(source)},
      solver_{*context_.runs->worker, *context_.runs->alarms, *context_.solver, context_.payer,
              context_.onChange} {
    if (const game::SharedDraft recovered = file() != nullptr ? file()->recovered() : nullptr) {
        remember(cursor_);
        become(recovered, recovered->start(0));
    }
    moveTo(cursor_);
}

void Editor::moveTo(game::Place place) {
    place.level = std::min(place.level, draft().levels() - 1);
    place.area = std::clamp(place.area, 0, draft().areas(place.level) - 1);
    const Size size = draft().area(place).size();
    cursor_ =
        place.at({std::clamp(place.cell.y, 0, size.height - 1), std::clamp(place.cell.x, 0, size.width - 1)});
    solver_.solve(current_.draft, cursor_.level);
}

bool Editor::change(const Change& change, Step step) {
    std::unique_ptr<game::Draft> changed = draft().clone();
    if (file() != nullptr) {
        changed->avoidPaths(file()->takenPaths());
    }
    game::Place cursor = cursor_;
    if (!change(*changed, cursor)) {
        return false;
    }
    if (file() == nullptr) {
        checkSizeForServer(*changed);
    }
    if (step == Step::New || past_.empty()) {
        remember(cursor_);
    }
    future_.clear();
    become(std::move(changed), cursor);
    return true;
}

void Editor::undo() {
    if (past_.empty()) {
        throw Refusal{Reason::NothingToUndo};
    }
    travel(past_, future_);
}

void Editor::redo() {
    if (future_.empty()) {
        game::refuseEdit("There is nothing to redo.");
    }
    travel(future_, past_);
}

void Editor::startTest(std::shared_ptr<const game::Game> level, std::string version, std::size_t bots) {
    constexpr std::size_t kMostRemembered = 500;
    const auto noteChange = [this, version = std::move(version)] {
        if (const match::SoloMatch* solo = testPlay_->run().solo(); solo != nullptr && solo->isWon()) {
            if (levelsWon_.size() == kMostRemembered) {
                levelsWon_.clear();
            }
            levelsWon_.insert(version);
        }
        context_.onChange();
    };
    testPlay_ = std::make_unique<TestPlay>(*context_.runs, game::NamedGame{"", std::move(level)}, bots,
                                           context_.payer, noteChange);
}

void Editor::saveFile() {
    file()->save(current_.draft);
    saved_ = current_.draft;
    trouble_.reset();
}

void Editor::reloadFile() {
    file()->reload();
    remember(cursor_);
    future_.clear();
    saved_ = file()->saved();
    become(saved_, cursor_);
}

Callback<bool> Editor::whenKept() {
    constexpr std::chrono::seconds kBeforeNextTry{10};
    return {keeping_.begin(), [this, kept = current_.draft, kBeforeNextTry](const Result<bool>& result) {
                trouble_ = result.refusal() != nullptr ? std::optional{*result.refusal()} : std::nullopt;
                if (trouble_) {
                    keepAlarm_.setFor(context_.runs->alarms->now() + kBeforeNextTry);
                } else {
                    saved_ = kept;
                    wasKept_ = true;
                    keepSoon();
                }
                context_.onChange();
            }};
}

void Editor::noteUnsaved() {
    saved_ = nullptr;
    isChanged_ = true;
    keepSoon();
}

void Editor::notePublished(std::string name) {
    current_.publishedAs = std::move(name);
    noteUnsaved();
}

void Editor::keepSoon() {
    if (file() == nullptr && isUnsaved() && !keepAlarm_.isSet()) {
        keepAlarm_.setFor(context_.runs->alarms->now() + std::chrono::seconds{1});
    }
}

// Each version holds a whole map, so a full one has fewer steps.
void Editor::remember(const game::Place& cursor) {
    constexpr std::size_t kMostSteps = 1000;
    const std::size_t mostThings = file() != nullptr ? 10'000'000 : 100'000;
    past_.push_back({current_.draft, cursor, weightOf(draft(), cursor_.level)});
    std::size_t things = std::transform_reduce(past_.begin(), past_.end(), std::size_t{0}, std::plus{},
                                               [](const Version& each) { return each.things; });
    for (; past_.size() > 1 && (things > mostThings || past_.size() > kMostSteps); past_.pop_front()) {
        things -= past_.front().things;
    }
}

void Editor::travel(std::deque<Version>& from, std::deque<Version>& to) {
    const Version wanted = std::move(from.back());
    from.pop_back();
    to.push_back({current_.draft, wanted.cursor, weightOf(draft(), cursor_.level)});
    become(wanted.draft, wanted.cursor);
}

void Editor::become(game::SharedDraft draft, const game::Place& cursor) {
    current_.draft = std::move(draft);
    isChanged_ = true;
    moveTo(cursor);
    if (file() == nullptr) {
        // A save that is under way would leave the store with a later version than this one.
        saved_ = nullptr;
        keepSoon();
        return;
    }
    try {
        file()->keepUnsaved(current_.draft);
        trouble_.reset();
    } catch (const Refusal& refusal) {
        trouble_ = refusal;
    }
}

}  // namespace warren::app
