#include <fmt/core.h>

#include <utility>

#include "server/game/kind.hpp"
#include "server/ui/screen/editor/editor_actions.hpp"
#include "server/ui/screen/editor/editor_view.hpp"
#include "server/ui/wording/editor.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

std::optional<Point> cursorStepOf(Key key) {
    constexpr int kFar = 10'000;
    constexpr int kPage = 10;
    const std::size_t letter = std::u32string_view{U"wsad"}.find(codePoint(key));
    switch (letter < 4 ? std::array{Key::Up, Key::Down, Key::Left, Key::Right}.at(letter) : key) {
        case Key::Up: return Point{-1, 0};
        case Key::Down: return Point{1, 0};
        case Key::Left: return Point{0, -1};
        case Key::Right: return Point{0, 1};
        case Key::Home: return Point{0, -kFar};
        case Key::End: return Point{0, kFar};
        case Key::PageUp: return Point{-kPage, 0};
        case Key::PageDown: return Point{kPage, 0};
        default: return std::nullopt;
    }
}

/// For a visitor who is in the editor.
class EditorScreen final : public Screen {
public:
    EditorScreen(Navigator& navigator, Pages& pages)
        : navigator_{&navigator}, pages_{&pages}, actions_{navigator, pages} {}

    PendingRedraw press(Key key) override {
        if (const std::optional<Point> step = cursorStepOf(key)) {
            editor().moveTo(editor().cursor().at(editor().cursor().cell + *step));
        } else if (!pressForBrush(key) && !pressForEntry(key)) {
            navigator_->explain(whyKeyDoesNothing(key, [this](Key other) {
                return cursorStepOf(other) || std::u32string_view{U"xmlu"}.find(codePoint(other)) < 4 ||
                       std::ranges::count(entries(), other, &Entry::key) > 0;
            }));
        }
        return PendingRedraw::Everything;
    }

    void point(const Pointer& pointer) override {
        actions_.attempt([&] {
            switch (pointer.phase) {
                case Pointer::Phase::Down: return brush_.press(pointer.cell);
                case Pointer::Phase::Moved: return brush_.drag(pointer.cell);
                case Pointer::Phase::Up: break;
            }
            return brush_.release();
        });
    }

    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw /*pending*/) override {
        // Here, since a page's Back closes a test's screen without a key.
        editor().endTest();
        // A level with no item says that Space places one.
        if (const std::size_t level = editor().cursor().level;
            std::exchange(shownLevel_, level) != level && !editor().draft().hasItem(level)) {
            brush_.choose(Brush::Mode::Place, 0);
        }
        drawEditor(frame, footer, {&navigator_->visitor(), &brush_, overlay_, navigator_->isGraphical()});
        return Footer::Drawn;
    }

    void describe(Scene& scene) const override {
        legend_ = editorLegendOf(editor().draft());
        scene.marks = legend_;
        scene.isEditing = true;
    }

private:
    /// Something that a key or the menu does.
    struct Entry {
        /// `Unknown` for none.
        Key key = Key::Unknown;
        /// Empty to leave it out of the menu.
        std::string label;
        std::function<void()> act;
    };

    [[nodiscard]] app::Editor& editor() const { return actions_.editor(); }

    // A page chooses a tool and then points. At a keyboard the cursor is in place already.
    bool pressForBrush(Key key) {
        const bool chooses = navigator_->isGraphical();
        const bool isPending = brush_.pending() != Brush::Pending::Nothing;
        if (const std::size_t tool = codePoint(key) - '1'; tool < editor().draft().tools().size()) {
            brush_.choose(Brush::Mode::Place, tool);
        } else if (chooses && (key == keyOf('x') || key == keyOf('m'))) {
            brush_.choose(key == keyOf('x') ? Brush::Mode::Erase : Brush::Mode::Move);
        } else if (key == Key::Escape && isPending) {
            brush_.cancel();
        } else if (key == Key::Space || key == Key::Enter ||
                   (isPending && (key == keyOf('l') || key == keyOf('m')))) {
            actions_.attempt([this] { return brush_.use(); });
        } else if (key == keyOf('x') || key == Key::Backspace) {
            actions_.attempt([this] { return brush_.erase(); });
        } else if (key == keyOf('l') || key == keyOf('m')) {
            actions_.attempt([this, key] {
                key == keyOf('l') ? brush_.beginRow() : brush_.beginMove();
                return "";
            });
        } else {
            return false;
        }
        return true;
    }

    bool pressForEntry(Key key) {
        constexpr auto kCtrlS = static_cast<Key>(0x13);
        key = key == Key::Tab ? keyOf(']') : key;
        key = key == kCtrlS ? keyOf('S') : key;
        const std::vector<Entry> all = entries();
        const auto found = std::ranges::find(all, key, &Entry::key);
        if (found == all.end() || key == Key::Unknown) {
            return false;
        }
        act(*found);
        return true;
    }

    // What is pending may lead into another segment, even a new one. Anything else could take its start away.
    void act(const Entry& entry) {
        const bool changesMap = entry.key == keyOf(']') || entry.key == keyOf('[') || entry.key == keyOf('g');
        if (!changesMap || brush_.pending() == Brush::Pending::Row) {
            brush_.cancel();
        }
        entry.act();
    }

    [[nodiscard]] std::vector<Entry> entries() {
        std::vector<Entry> all;
        addKeeping(all);
        addSolving(all);
        for (const game::Operation& each : operationsOf(editor().draft(), editor().cursor())) {
            all.push_back({each.key != 0 ? keyOf(each.key) : Key::Unknown,
                           each.value.empty() ? each.label : each.label + ": " + shortened(each.value, 40),
                           [this, each] { actions_.run(each); }});
        }
        addGoing(all);
        const auto add = [&all](char key, std::string label, std::function<void()> act) {
            all.push_back({keyOf(key), std::move(label), std::move(act)});
        };
        const auto travel = [this](void (app::Editor::*way)()) {
            return [this, way] {
                actions_.attempt([this, way] {
                    (editor().*way)();
                    return "";
                });
            };
        };
        add('o', "Mirror what I draw", [this] { brush_.cycleMirror(); });
        add('u', "", travel(&app::Editor::undo));
        add('y', "Redo", travel(&app::Editor::redo));
        add('?', "Help", [this] { pages_->open([this] { return help(); }); });
        if (navigator_->visitor().offers(app::Say::kAvailable)) {
            add('t', "", [this] { navigator_->askWhatToSay(); });
        }
        add('q', editor().file() != nullptr ? "Quit" : "Leave the editor", [this] { actions_.leave(); });
        all.push_back({Key::Escape, "", [this] { pages_->open([this] { return menu(); }); }});
        return all;
    }

    void addKeeping(std::vector<Entry>& all) {
        const app::Visitor& visitor = navigator_->visitor();
        if (editor().file() != nullptr) {
            all.push_back({keyOf('S'), "Save", [this] { actions_.save(); }});
            return;
        }
        all.push_back(
            {keyOf('S'), "", [this] { navigator_->explain(howDraftIsKept(navigator_->visitor())); }});
        if (!visitor.offers(app::Publish::kAvailable)) {
            return;
        }
        if (visitor.player().hasShownKey) {
            all.push_back({keyOf('P'), "Publish", [this] { actions_.publish(false); }});
            all.push_back({Key::Unknown, "Publish unlisted, for those who have the link",
                           [this] { actions_.publish(true); }});
        } else {
            all.push_back({keyOf('P'), "Claim a name or log in, to keep and publish this...",
                           [this] { pages_->openOwnName(); }});
        }
    }

    void addSolving(std::vector<Entry>& all) {
        const auto toggle = [this](Overlay overlay) {
            return [this, overlay] { overlay_ = overlay_ == overlay ? Overlay::None : overlay; };
        };
        const auto verb = [this](Overlay overlay) {
            return std::string{overlay_ == overlay ? "Hide" : "Show"};
        };
        all.push_back({keyOf('p'), "Play it", [this] { actions_.test(0); }});
        all.push_back({keyOf('v'), "Play it against 3 computer players", [this] { actions_.test(3); }});
        all.push_back({Key::Unknown, "Play it against more, or fewer", [this] { actions_.askForRivals(); }});
        all.push_back({keyOf('r'), verb(Overlay::Route) + " the best route", toggle(Overlay::Route)});
        if (editor().draft().kind().versus != nullptr) {
            all.push_back({keyOf('f'), verb(Overlay::Starts) + " how fair the seats' starts are",
                           toggle(Overlay::Starts)});
        }
        if (editor().draft().budget(editor().cursor().level)) {
            all.push_back({keyOf('b'), "Set the budget to par", [this] { actions_.setBudgetFromPar(); }});
            all.push_back({keyOf('+'), "", [this] { actions_.changeBudget(1); }});
            all.push_back({keyOf('-'), "", [this] { actions_.changeBudget(-1); }});
        }
    }

    void addGoing(std::vector<Entry>& all) {
        const game::Place here = editor().cursor();
        const auto add = [&](char key, const char* label, game::Place place) {
            all.push_back({keyOf(key), label, [this, place] { editor().moveTo(place); }});
        };
        if (const int areas = editor().draft().areas(here.level); areas > 1) {
            add(']', "Next segment", {here.level, (here.area + 1) % areas, here.cell});
            add('[', "", {here.level, (here.area + areas - 1) % areas, here.cell});
        }
        if (const std::size_t levels = editor().draft().levels(); levels > 1) {
            add('>', "Next level", editor().draft().start((here.level + 1) % levels));
            add('<', "Previous level", editor().draft().start((here.level + levels - 1) % levels));
        }
    }

    [[nodiscard]] Menu menu() {
        constexpr int kColumnOfKeys = 54;
        Menu page{nameOfDraft(editor())};
        if (editor().file() == nullptr) {
            page.pin({lineOf(howDraftIsKept(navigator_->visitor()))});
        }
        page.addChoice("Back to drawing", [this] { navigator_->pop(); });
        for (const Entry& entry : entries()) {
            if (entry.label.empty()) {
                continue;
            }
            const auto choose = [this, entry] {
                navigator_->pop();
                act(entry);
            };
            // In a menu, q goes back.
            if (entry.key == Key::Unknown || entry.key == keyOf('q') || navigator_->isGraphical()) {
                page.addChoice(entry.label, choose);
            } else {
                page.addChoice(padded(entry.label, kColumnOfKeys) + static_cast<char>(codePoint(entry.key)),
                               choose);
                page.addShortcut(entry.key, choose);
            }
        }
        return page;
    }

    [[nodiscard]] Menu help() const {
        Menu page{"The editor"};
        page.addText(editorHelpOf(editor(), navigator_->isGraphical()));
        return page;
    }

    Navigator* navigator_;
    Pages* pages_;
    EditorActions actions_;
    Brush brush_{editor()};
    Overlay overlay_ = Overlay::None;
    std::size_t shownLevel_ = 0;
    /// A scene refers to it.
    mutable std::vector<game::LegendEntry> legend_;
};

}  // namespace

std::shared_ptr<Screen> Pages::editorScreen() {
    return std::make_shared<EditorScreen>(*navigator_, *this);
}

}  // namespace warren::ui
