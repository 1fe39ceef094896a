#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/players/person.hpp"

namespace warren::players {

/// Whom one person does not hear. A guest can come back under any name, so a mute also covers those who come
/// from the same address later. Those who were here before, or had claimed their names, are still heard.
class Mutes {
public:
    [[nodiscard]] bool isEmpty() const { return mutes_.empty(); }
    [[nodiscard]] bool covers(const Person& speaker) const;
    /// Someone who was muted under that name. Null if there is none.
    [[nodiscard]] const Person* named(std::string_view name) const;

    /// `latest` is the last id that had been given out when they were last seen. Throws `Refusal`.
    void add(const Person& other, PlayerId latest);
    /// Lifts their own mute. If they only share a muted address, the others there stay muted.
    void remove(const Person& other);
    /// They are heard although they share a muted address.
    void except(const Person& other);

private:
    struct Mute {
        Person person;
        PlayerId latest = PlayerId::None;
    };

    std::vector<Mute> mutes_;
    std::vector<Person> excepted_;
};

}  // namespace warren::players
