#include "server/game/file/source_file.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/game/file/encoding.hpp"

namespace warren::game {

SourceFile::SourceFile(std::string path, std::string_view bytes)
    : path_{std::move(path)}, text_{std::make_shared<const std::string>(normalisedText(bytes))} {
    std::string_view rest = *text_;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (const std::string_view text = trim(line); !text.empty()) {
            lines_.push_back({number, text});
        }
    }
}

std::string_view SourceFile::textOfLine(int number) const {
    const auto found = std::ranges::lower_bound(lines_, number, {}, &SourceLine::number);
    return found != lines_.end() && found->number == number ? found->text : std::string_view{};
}

std::vector<std::string_view> SourceFile::sample() const {
    constexpr std::size_t kSampleSize = 40;
    std::vector<std::string_view> texts;
    for (auto line = lines_.begin(); line != lines_.end() && texts.size() < kSampleSize; ++line) {
        if (!line->isComment()) {
            texts.push_back(line->text);
        }
    }
    return texts;
}

std::string shapeOf(std::string_view line) {
    constexpr std::size_t kMostFields = 8;
    std::string shape;
    while (!line.empty() && shape.size() < kMostFields) {
        const std::string_view field = takeWord(line);
        if (parseNumber<long long>(field)) {
            shape += 'n';
        } else {
            shape += field.size() == 1 ? 'c' : 'w';
        }
    }
    return shape;
}

}  // namespace warren::game
