#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/session/line_editor.hpp"
#include "server/session/screen/chat_log.hpp"
#include "server/session/screen/pages.hpp"
#include "server/session/session.hpp"
#include "server/session/ui.hpp"

namespace warren::session {

/// Full-screen play: menus, the game and chat, each drawn as a frame. Only the latest state is drawn, and
/// only when the last frame has gone, so a slow reader costs nothing.
class ScreenUi final : public Ui, private Observer, private Navigator {
public:
    ScreenUi(Session& session, Terminal& terminal);
    ScreenUi(const ScreenUi&) = delete;
    ScreenUi(ScreenUi&&) = delete;
    ScreenUi& operator=(const ScreenUi&) = delete;
    ScreenUi& operator=(ScreenUi&&) = delete;
    ~ScreenUi() override { session_->detach(*this); }

    void start(std::string_view opening, bool staysAfterwards) override;
    [[nodiscard]] bool isBusy() const override { return false; }
    void press(Key key) override;
    void endInput() override;
    void refresh() override;

    /// Has the next `refresh` draw, even though nothing has happened.
    void invalidate() { owe(Owed::Everything); }

private:
    struct OpenPage {
        Page page;
        Menu::Cursor cursor;
    };

    struct Question {
        std::string label;
        std::string commandStart;
        LineEditor answer;
    };

    /// What the next `refresh` must draw.
    enum class Owed : std::uint8_t { Nothing, World, Everything };

    /// All that a move can change and a game's footer depends on.
    struct FooterBasis {
        std::size_t level = 0;
        std::string note;
        Seat viewpoint = 0;
        std::size_t chatRows = 0;

        friend bool operator==(const FooterBasis&, const FooterBasis&) = default;
    };

    void owe(Owed owed);
    void entered() override;
    void gameStarted() override;
    void answered(const game::Response& response) override;
    void worldChanged() override { owe(Owed::World); }
    void gameEnded() override;
    void replayMoved(const game::Response& /*response*/) override { invalidate(); }
    void detailsChanged() override { invalidate(); }
    void told(const Remark& remark) override;
    void ousted(std::string_view reason) override;
    void replaced() override { close(CloseReason::Dropped, kReplacedNotice); }

    void run(const std::string& command) override;
    void open(Page page) override { overlays_.push_back({std::move(page), {}}); }
    void back() override { overlays_.pop_back(); }
    void ask(std::string question, std::string commandStart) override;
    [[nodiscard]] std::function<void()> wayToText() override;

    /// Null while a game is showing.
    [[nodiscard]] OpenPage* topPage();
    void pressInQuestion(Question& question, Key key);
    void pressInMenu(OpenPage& page, Key key);
    void pressInReplay(Key key);
    /// True if it was a move, which can change only the world.
    bool pressInGame(Key key);
    void pressAsWatcher(Key key);
    void pressAtEnding(Key key);
    bool tryCommand(const std::string& command);
    void drawMenu(Frame& frame, const OpenPage& page);
    [[nodiscard]] Footer drawGame(Frame& frame, Owed owed);
    void drawFooter(Frame& frame, const Line& caption, const Line& keys, std::size_t chatRows) const;
    void close(CloseReason parting, std::string_view reason);

    Session* session_;
    Terminal* terminal_;
    Pages pages_{*session_, *this};
    OpenPage home_{[this] { return pages_.home(); }, {}};
    OpenPage waitingRoom_{[this] { return pages_.waitingRoom(); }, {}};
    /// Open over those or over a game, the topmost last.
    std::vector<OpenPage> overlays_;
    std::optional<Question> question_;
    ChatLog chat_;
    /// Stands in for the caption until the next key.
    Line message_;
    /// The token that the terminal was last told.
    std::string token_;
    FooterBasis footerBasis_;
    Alarm redraw_;
    /// While this is set, the last frame of a game with others stays up before its results.
    Alarm ending_;
    Time lastKeyTime_;
    bool singleRoom_ = false;
    Owed owed_ = Owed::Everything;
    bool closed_ = false;
};

}  // namespace warren::session
