#include "server/dialect/native_dialect.hpp"
#include "server/ui/screen/screen_ui.hpp"

namespace warren::dialect {
namespace {

// The messages that the page has beyond the native ones. docs/protocol.md gives their fields.
enum class FromPage : std::uint8_t { Tap = 32, Answer, Back, Ping, Visit, Pointer };
enum class ToPage : std::uint8_t { Scene = 32, Pong };

void writeGame(WireWriter& wire, const game::Game* game, std::span<const game::LegendEntry> marks) {
    const auto legend = game != nullptr ? std::span{game->description().legend} : decltype(marks){};
    wire.number(legend.size() + marks.size());
    for (const auto entries : {legend, marks}) {
        for (const game::LegendEntry& entry : entries) {
            wire.byte(static_cast<std::uint8_t>(entry.symbol.glyph));
            wire.byte(static_cast<std::uint8_t>(entry.symbol.style));
            wire.text(entry.shape);
        }
    }
    if (game == nullptr) {
        return;
    }
    for (const game::Binding& binding : game->controls().bindings()) {
        if (isMovement(binding.action)) {
            wire.byte(static_cast<std::uint8_t>(binding.action));
            wire.byte(static_cast<std::uint8_t>(binding.key));
            wire.text(binding.label);
        }
    }
}

/// The native full screen, with what a browser needs to draw it as a game and to point at it.
class PageDialect final : public NativeDialect {
public:
    PageDialect(app::Visitor& visitor, Stream& stream) : NativeDialect{visitor, stream, Roles::Sent} {}

    [[nodiscard]] bool isGraphical() const override { return true; }

    void showScene(const ui::Scene& scene) override {
        std::string message;
        WireWriter wire{message};
        wire.byte(static_cast<std::uint8_t>(ToPage::Scene));
        wire.number(scene.depth);
        wire.text(scene.opening);
        wire.text(scene.url);
        wire.number(scene.links.size());
        for (const auto& [label, opening] : scene.links) {
            wire.text(label);
            wire.text(opening);
        }
        wire.number((scene.isPlaying ? 1U : 0U) + (scene.isEditing ? 2U : 0U));
        writeGame(wire, scene.game, scene.marks);
        if (const std::size_t hash = std::hash<std::string>{}(message);
            std::exchange(knownScene_, hash) != hash) {
            WireWriter{stream().out}.text(message);
        }
    }

private:
    void takeMessage(std::string_view bytes) override {
        constexpr std::size_t kLastRow = 65'535;
        WireReader wire{bytes};
        switch (static_cast<FromPage>(wire.byte())) {
            case FromPage::Tap:
                screen().tap({static_cast<int>(wire.number(kLastRow)), std::string{wire.text()}});
                break;
            case FromPage::Pointer:
                screen().point(
                    {static_cast<ui::Pointer::Phase>(
                         wire.number(static_cast<std::size_t>(ui::Pointer::Phase::Up))),
                     {static_cast<int>(wire.number(kLastRow)), static_cast<int>(wire.number(kLastRow))}});
                break;
            case FromPage::Answer: screen().answer(wire.text()); break;
            case FromPage::Back: screen().goBack(); break;
            case FromPage::Visit: visitor().player().visit = seedFrom(wire.text()); break;
            case FromPage::Ping:
                WireWriter{stream().out}.text(std::string(1, static_cast<char>(ToPage::Pong)));
                break;
            default: NativeDialect::takeMessage(bytes); return;
        }
        wire.expectEnd();
    }

    [[nodiscard]] ui::ScreenUi& screen() const {
        auto* screen = dynamic_cast<ui::ScreenUi*>(&greetedUi());
        if (screen == nullptr) {
            throw ProtocolError{"a full screen's message in print mode"};
        }
        return *screen;
    }

    /// A hash, to save memory.
    std::size_t knownScene_ = 0;
};

}  // namespace

std::unique_ptr<Dialect> makePageDialect(app::Visitor& visitor, Stream& stream) {
    return std::make_unique<PageDialect>(visitor, stream);
}

}  // namespace warren::dialect
