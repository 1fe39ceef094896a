#include "server/ui/screen/scene.hpp"

#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

// A level that is practised has no link of its own, since it must be reached first.
std::string playCommandFor(const game::NamedGame& game) {
    const std::optional<app::SingleLevel> practice = app::SingleLevel::named(game.name);
    return "play " + (practice ? practice->game : game.name);
}

void describeRoom(Scene& scene, const app::Visitor& visitor) {
    const Room& room = *visitor.room();
    const std::string play = playCommandFor(room.setup().game);
    const std::string join = "join " + room.code();
    const std::string watch = "watch " + room.code();
    const std::string& ifSeated = room.rules().isForOne() ? play : join;
    scene.opening = visitor.seat() ? ifSeated : watch;
    scene.game = room.run() != nullptr ? &room.game() : room.setup().game.game.get();
    scene.isPlaying = visitor.isPlaying();
    if (!room.rules().isForOne()) {
        scene.links.push_back({"Join this room", join});
    }
    if (hasReplay(visitor)) {
        if (room.rules().isForOne()) {
            scene.links.push_back({"Race this run's ghost", "ghost " + room.run()->id()});
        }
        scene.links.push_back({"Watch the replay", "replay " + room.run()->id()});
    }
    scene.links.push_back({"Play this game alone", play});
    scene.links.push_back({"Watch live", watch});
}

}  // namespace

Scene sceneOf(const app::Visitor& visitor) {
    Scene scene;
    scene.depth = visitor.isInLobby() ? 0 : 1;
    scene.url = pageUrlOf(visitor.origin());
    if (const match::Replay* replay = visitor.replay()) {
        const app::ReplayedRun& run = visitor.replayedRun();
        const game::NamedGame& game = replay->record().game;
        scene.opening = (run.review ? "review " : "replay ") + run.code;
        scene.depth += visitor.room() != nullptr ? 1U : 0U;
        scene.game = game.game.get();
        scene.links = {{run.review ? "See this review" : "Watch this replay", scene.opening},
                       {"Play this game alone", playCommandFor(game)}};
    } else if (const app::Editor* editor = visitor.editor()) {
        scene.opening = "edit " + editor->address();
        if (const std::string& name = editor->saving().publishedAs; !name.empty()) {
            scene.links.push_back({"Play this game, as last published",
                                   "play " + app::PublishedName{visitor.player().name, name}.whole()});
        }
        scene.links.push_back({"Come to this server", ""});
    } else if (visitor.room() != nullptr) {
        describeRoom(scene, visitor);
    } else {
        scene.links.push_back({"Come to this server", ""});
    }
    return scene;
}

}  // namespace warren::ui
