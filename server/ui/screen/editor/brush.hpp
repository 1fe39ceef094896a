#pragma once

#include <optional>
#include <string>

#include "server/app/editor.hpp"

namespace warren::ui {

/// The tool in an author's hand, and what they have begun with it. What cannot be done throws `Refusal`.
class Brush {
public:
    enum class Mode : std::uint8_t { Place, Erase, Move };
    enum class Mirror : std::uint8_t { Off, Across, BothWays };
    /// What waits for its second place.
    enum class Pending : std::uint8_t { Nothing, Row, Move, Join };

    explicit Brush(app::Editor& editor) : editor_{&editor} {}

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const game::Tool& tool() const {
        // A file that is loaded again may be of another kind, with fewer tools.
        const std::span<const game::Tool> tools = editor_->draft().tools();
        return tools[tool_ < tools.size() ? tool_ : 0];
    }
    [[nodiscard]] Mirror mirror() const { return mirror_; }
    [[nodiscard]] Pending pending() const { return pending_; }
    /// Its first place.
    [[nodiscard]] const game::Place& anchor() const { return anchor_; }
    /// The draft as it would be if that were finished at the cursor. Null if it could not be.
    [[nodiscard]] std::unique_ptr<game::Draft> preview() const;

    void choose(Mode mode, std::optional<std::size_t> tool = std::nullopt);
    void cycleMirror();
    void cancel() { pending_ = Pending::Nothing; }

    // These act at the cursor. Those that return a sentence may have none.
    /// Finishes what is pending, or else uses the tool.
    std::string use() { return useAs(mode_); }
    std::string erase() { return useAs(Mode::Erase); }
    void beginRow();
    void beginMove();

    // For a mouse or a finger. A stroke is undone as one.
    std::string press(Point cell);
    std::string drag(Point cell);
    std::string release();

private:
    struct Painted {
        bool hasChanged = false;
        std::optional<Refusal> refusal;
    };

    std::string useAs(Mode mode);
    /// Paints what it can of the straight line between two cells of one map.
    [[nodiscard]] Painted paint(game::Draft& draft, Mode mode, const game::Place& from, Point to) const;
    std::string paintToCursor(Mode mode, const game::Place& from, app::Editor::Step step);
    void finishIn(game::Draft& draft) const;

    app::Editor* editor_;
    Mode mode_ = Mode::Place;
    std::size_t tool_ = 0;
    Mirror mirror_ = Mirror::Off;
    Pending pending_ = Pending::Nothing;
    game::Place anchor_;
    bool isDown_ = false;
    bool hasStrokeChanged_ = false;
};

}  // namespace warren::ui
