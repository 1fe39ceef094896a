#include "server/game/portals/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "server/game/file/parser.hpp"
#include "server/game/portals/level_reader.hpp"

namespace warren::game::portals {
namespace {

constexpr Size kLoneLevelViewport{20, 30};

class CampaignReader {
public:
    CampaignReader(const SourceFile& file, Reading& reading)
        : file_{&file}, reading_{&reading}, parser_{file, reading.problems()} {}

    std::optional<CampaignFile> read() {
        parser_.skipComments();
        parser_.readNext("the viewport's height and width", [this](Fields& fields) {
            campaign_.viewport = fields.size("the viewport", 1, kLongestGridSide);
        });
        parser_.skipComments();
        int count = 0;
        parser_.readNext("the number of levels", [&](Fields& fields) {
            count = fields.number("the number of levels", 1, kMostLevels);
        });
        if (count > 0) {
            readPaths(count);
        }
        return parser_.failed()
                   ? std::nullopt
                   : std::optional{CampaignFile{std::move(campaign_), parser_.heading(), std::move(paths_)}};
    }

private:
    void readPaths(int count) {
        int listed = 0;
        parser_.readRest([&](Fields& fields) {
            const std::string_view path = fields.takeRest();
            if (++listed > count) {
                parser_.stop(fields.line(), {"the surplus line " + quote(path),
                                             "the end of the file after " + counted(count, "level")});
            }
            campaign_.levels.push_back(levelAt(path));
        });
        if (listed < count) {
            parser_.errorAtEnd(fmt::format("the path of level {} of {}", listed + 1, count));
        }
    }

    std::shared_ptr<const Level> levelAt(std::string_view written) {
        std::string relative{written};
        std::ranges::replace(relative, '\\', '/');
        const std::string path = pathBeside(file_->path(), paths_.emplace_back(std::move(relative)));
        const std::string identity = reading_->files().identity(path);
        if (!levels_.contains(identity)) {
            try {
                levels_[identity] = readLevel(reading_->open(path), reading_->problems());
            } catch (const FileError& error) {
                throw LineError{fmt::format("{}, which cannot be read ({})", quote(written), error.what()),
                                "a level file's path from this file's folder"};
            }
        }
        return levels_[identity];
    }

    const SourceFile* file_;
    Reading* reading_;
    Parser parser_;
    Campaign campaign_;
    std::vector<std::string> paths_;
    std::map<std::string, std::shared_ptr<const Level>> levels_;
};

}  // namespace

int campaignResemblance(const SourceFile& file) {
    const std::vector<std::string_view> lines = file.sample();
    int score = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string shape = shapeOf(lines[i]);
        const bool sizeLine = i == 0 && shape == "nn";
        const bool countLine = i == 1 && shape == "n";
        const bool pathLine = i > 0 && lowered(lines[i]).ends_with(".txt");
        score += (sizeLine ? 1 : 0) + (countLine || pathLine ? 2 : 0);
    }
    return score;
}

int levelResemblance(const SourceFile& file) {
    const std::vector<std::string_view> lines = file.sample();
    int score = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string shape = shapeOf(lines[i]);
        const bool headerLine =
            (i == 0 && shape == "n") || (i == 1 && shape == "nn") || directionNamed(lines[i]);
        const std::string tagged = tagOf(lines[i]) + shape;
        const bool taggedLine = tagged == "Mcnn" || tagged == "Ncn" || tagged == "Bcnnn" ||
                                tagged == "Icnnn" || tagged == "Pcnwnw";
        score += headerLine || taggedLine ? 1 : 0;
    }
    return score;
}

std::optional<CampaignFile> readCampaign(const SourceFile& file, Reading& reading) {
    return CampaignReader{file, reading}.read();
}

std::optional<CampaignFile> readLoneLevel(const SourceFile& file, Reading& reading) {
    const std::shared_ptr<const Level> level = readLevel(file, reading.problems());
    return level ? std::optional{CampaignFile{{kLoneLevelViewport, {level}}, level->heading}} : std::nullopt;
}

}  // namespace warren::game::portals
