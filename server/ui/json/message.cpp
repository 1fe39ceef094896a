#include "server/ui/json/message.hpp"

#include <array>
#include <boost/json/serializer.hpp>
#include <utility>

namespace warren::ui::json {
namespace {

constexpr std::size_t kUsualFields = 12;

template <typename Json>
void append(std::string& out, const Json& json) {
    thread_local boost::json::serializer serializer;
    thread_local std::array<char, 4096> buffer;
    serializer.reset(&json);
    while (!serializer.done()) {
        out += serializer.read(buffer.data(), buffer.size());
    }
}

void assign(Value& value, const game::Fact& fact) {
    std::visit([&value](auto held) { value = held; }, fact.value);
}

Message::Rows rowsOf(game::FactList list) {
    return [next = std::move(list.next), facts = game::Facts{}](Value& row) mutable {
        if (!next(facts)) {
            return false;
        }
        // All rows have the same names, so the object is made once.
        if (row.is_null()) {
            Object& first = row.emplace_object();
            first.reserve(facts.size());
            for (const game::Fact& fact : facts) {
                first.emplace(fact.name, nullptr);
            }
        }
        auto fact = facts.begin();
        for (auto& field : row.get_object()) {
            assign(field.value(), *fact++);
        }
        return true;
    };
}

}  // namespace

Message::Message(std::string_view type) : fields_(kUsualFields, arena_->storage()) {
    fields_["type"] = type;
}

void Message::add(game::Snapshot snapshot, std::shared_ptr<const game::Game> game) {
    game_ = std::move(game);
    for (const game::Fact& fact : snapshot.facts) {
        assign(fields_[fact.name], fact);
    }
    lists_.reserve(lists_.size() + snapshot.lists.size());
    for (game::FactList& list : snapshot.lists) {
        const std::string_view name = list.name;
        addList(name, rowsOf(std::move(list)));
    }
}

bool Message::writeTo(std::string& out, std::size_t enough) {
    if (!std::exchange(hasBegun_, true)) {
        append(out, fields_);
        out.pop_back();  // The lists go inside its braces.
    }
    Arena arena;
    for (; list_ < lists_.size(); ++list_, rows_ = 0) {
        if (rows_ == 0) {
            out.append(",\"").append(lists_[list_].name).append("\":[");
        }
        for (Value row(arena.storage()); lists_[list_].next(row);) {
            out.append(rows_++ == 0 ? "" : ",");
            append(out, row);
            if (out.size() >= enough) {
                return false;
            }
        }
        out += ']';
    }
    out += "}\n";
    return true;
}

}  // namespace warren::ui::json
