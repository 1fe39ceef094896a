#include <algorithm>

#include "common/layout.hpp"
#include "server/game/status.hpp"
#include "server/ui/screen/pages.hpp"
#include "server/ui/wording/typing.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

/// The game in the visitor's room, played or watched, and then its last frame.
class GameScreen final : public Screen {
public:
    /// Made for a game with others that is over, it closes by itself, to show the results under it.
    GameScreen(Navigator& navigator, Pages& pages)
        : visitor_{&navigator.visitor()}, navigator_{&navigator}, pages_{&pages} {
        constexpr std::chrono::seconds kEndingShownFor{3};
        if (const std::optional<app::SingleLevel> practice =
                app::SingleLevel::named(visitor_->room()->namedGame().name)) {
            practice_ = static_cast<int>(practice->level);
        }
        if (const Room& room = *visitor_->room(); !room.isUnderWay() && !room.rules().isForOne()) {
            ending_.setFor(visitor_->alarms().now() + kEndingShownFor);
        }
    }

    PendingRedraw press(Key key) override {
        const Room& room = *visitor_->room();
        const game::Action action = room.game().controls().fullScreenActionOf(key);
        const bool isSolo = visitor_->solo() != nullptr;
        triedToMove_ = false;
        ignoredAtEnding_ = false;
        if (!room.isUnderWay() && (isSolo || !room.rules().isForOne())) {
            pressAtEnding(key);
        } else if (key == Key::Escape) {
            pages_->openPause();
        } else if (const std::optional<Shortcut> shortcut = shortcutFor(key, *visitor_)) {
            use(*shortcut);
        } else if (!visitor_->seat() || (action == game::Action::Unknown && !isSolo && followFor(key))) {
            pressAsWatcher(key);
        } else if (action == game::Action::Quit) {
            navigator_->confirm(questionBefore(app::Leave{}, *visitor_), [visitor = visitor_] {
                visitor->act(game::Action::Quit, match::Keyboard::FullScreen);
            });
        } else if (action == game::Action::Unknown || (key >= Key::Up && !hasKeyFor(action))) {
            explain(key);
        } else if (!isSolo && !whyCannotMove(*visitor_).empty()) {
            triedToMove_ = true;
        } else {
            visitor_->act(action, match::Keyboard::FullScreen);
            return PendingRedraw::World;
        }
        return PendingRedraw::Everything;
    }

    Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw pending) override {
        const Room& room = *visitor_->room();
        const match::SoloMatch* solo = room.run()->solo();
        FooterBasis basis;
        if (solo != nullptr) {
            const game::PlayerState player = solo->play().state().player;
            basis = {player.level, player.powered ? std::optional{player.safeSteps} : std::nullopt};
        } else {
            basis.viewpoint = visitor_->viewpoint();
            basis.obstacle = triedToMove_ && visitor_->isPlaying() ? whyCannotMove(*visitor_) : "";
            triedToMove_ = !basis.obstacle.empty();
        }
        drawMatch(frame, viewOf(room), basis.viewpoint, kUsualWidth, navigator_->camera());
        if (practice_) {
            game::setStatus(frame, {"Level", *practice_ + 1});
        }
        basis.chatRows = solo != nullptr && footer.chat.empty() ? 0 : FooterArea::chatRowsUnder(frame);
        if (pending == PendingRedraw::World && room.isUnderWay() && basis == drawn_) {
            return Footer::AsBefore;
        }

        drawn_ = room.isUnderWay() ? std::optional{basis} : std::nullopt;
        Line keys = gameKeys(*visitor_, navigator_->isGraphical());
        if (ignoredAtEnding_ && !room.isUnderWay() && solo == nullptr && !navigator_->isGraphical()) {
            keys.front().text = "Press Enter to go on.";
        }
        footer.draw(frame,
                    basis.obstacle.empty() ? gameCaption(*visitor_)
                                           : lineOf(std::string{basis.obstacle}, Style::Bold),
                    keys, basis.chatRows);
        if (!footer.confirmation) {
            const std::vector<Line> afterword = soloAfterword(*visitor_, navigator_->isGraphical());
            frame.footer.insert(frame.footer.begin() + 1, afterword.begin(), afterword.end());
        }
        return Footer::Drawn;
    }

private:
    /// All that a move can change and the footer depends on.
    struct FooterBasis {
        std::size_t level = 0;
        /// Nothing without power.
        std::optional<int> safeSteps = std::nullopt;
        Seat viewpoint = 0;
        std::size_t chatRows = 0;
        /// Why the last key could not move the player, for as long as that holds.
        std::string_view obstacle{};  // NOLINT(readability-redundant-member-init): may be left out.

        friend bool operator==(const FooterBasis&, const FooterBasis&) = default;
    };

    [[nodiscard]] bool hasKeyFor(game::Action action) const {
        const std::vector<game::Binding>& bindings = visitor_->room()->game().controls().bindings();
        return std::ranges::find(bindings, action, &game::Binding::action) != bindings.end();
    }

    void explain(Key key) {
        const game::Controls& controls = visitor_->room()->game().controls();
        const auto works = [&](Key other) {
            return shortcutFor(other, *visitor_) ||
                   (visitor_->seat() ? controls.binds(other) : other == keyOf('q'));
        };
        if (const std::string_view why = whyNoShortcut(key, *visitor_); !why.empty()) {
            navigator_->explain(why);
        } else if (!visitor_->seat() && isMovement(controls.fullScreenActionOf(key))) {
            navigator_->explain(kOnlyWatching);
        } else {
            navigator_->explain(whyKeyDoesNothing(key, works));
        }
    }

    void use(Shortcut shortcut) {
        switch (shortcut) {
            case Shortcut::Hint: navigator_->run(app::AskHint{}); break;
            case Shortcut::Undo: navigator_->run(app::Undo{}); break;
            case Shortcut::Retry: navigator_->run(app::Restart{.onlyLevel = true}); break;
            case Shortcut::Talk: navigator_->askWhatToSay(); break;
            case Shortcut::Help: pages_->openHelp(); break;
            case Shortcut::Claim: pages_->claim(); break;
            case Shortcut::Next: navigator_->run(nextGameFor(*visitor_).value_or(app::Leave{})); break;
            case Shortcut::Review: navigator_->run(app::ReviewRun{"", true}); break;
            case Shortcut::Replay: navigator_->run(app::WatchRun{visitor_->room()->run()->id()}); break;
            case Shortcut::Practise: pages_->openLevels(); break;
        }
    }

    void pressAsWatcher(Key key) {
        const std::vector<Seat> seats = visitor_->room()->seating().takenSeats();
        const auto here =
            static_cast<std::size_t>(std::ranges::find(seats, visitor_->viewpoint()) - seats.begin());
        if (key == keyOf('q')) {
            navigator_->run(app::Leave{});
        } else if (key == Key::Left || key == Key::Right) {
            visitor_->follow(seats[(here + (key == Key::Right ? 1 : seats.size() - 1)) % seats.size()]);
        } else if (const std::optional<app::Follow> follow = followFor(key)) {
            navigator_->run(*follow);
        } else {
            explain(key);
        }
    }

    void pressAtEnding(Key key) {
        // Someone who was moving fast, or holding a key down, must not sweep the ending away. Keyboards wait
        // about half a second before they repeat a held key.
        constexpr std::chrono::milliseconds kRepeatGap{700};
        const bool stillMoving = isMovement(visitor_->room()->game().controls().fullScreenActionOf(key)) &&
                                 navigator_->sinceLastKey() < kRepeatGap;
        const std::optional<Shortcut> shortcut = shortcutFor(key, *visitor_);
        // Talking goes on, or the words after the `t` would be keys in the menu that comes next.
        if (shortcut && !stillMoving && *shortcut != Shortcut::Hint && *shortcut != Shortcut::Help) {
            use(*shortcut);
        } else if (stillMoving || key == Key::Unknown) {
            ignoredAtEnding_ = true;
        } else if (visitor_->solo() != nullptr) {
            pressAtSoloEnding(key);
        } else {
            showResults();
        }
    }

    // Its offers must outlast a stray key.
    void pressAtSoloEnding(Key key) {
        const game::Action action = visitor_->room()->game().controls().fullScreenActionOf(key);
        if (key == Key::Escape || key == Key::Enter || key == Key::Space || key == keyOf('q') ||
            action == game::Action::Quit) {
            navigator_->run(app::Leave{});
        } else if (!isMovement(action)) {
            navigator_->explain(whyKeyDoesNothing(
                key, [this](Key other) { return shortcutFor(other, *visitor_).has_value(); }));
        }
    }

    // The host's first choice there is a rematch for everyone, which a second Enter must not start.
    void showResults() {
        navigator_->setJustChanged(true);
        navigator_->pop();
    }

    app::Visitor* visitor_;
    /// Nothing at an ending, whose footer must not stay if an undo brings the game back.
    std::optional<FooterBasis> drawn_;
    Navigator* navigator_;
    Pages* pages_;
    /// The level that is being practised, which as a game of its own would call itself the first.
    std::optional<int> practice_;
    bool triedToMove_ = false;
    bool ignoredAtEnding_ = false;
    Alarm ending_{visitor_->alarms(), [this] { showResults(); }};
};

}  // namespace

std::shared_ptr<Screen> Pages::gameScreen() {
    return std::make_shared<GameScreen>(*navigator_, *this);
}

}  // namespace warren::ui
