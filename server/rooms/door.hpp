#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "server/match/records.hpp"
#include "server/players/person.hpp"

namespace warren::rooms {

using players::Person;

[[nodiscard]] match::Identity identityOf(const Person& person);
[[nodiscard]] Person personOf(const std::string& name, const match::Identity& identity);

/// Who may come into a room. A guest can come back under any name, so after a kick, anyone new from that
/// address needs the host's word.
class Door {
public:
    enum class Verdict : std::uint8_t { Open, Kicked, Locked, KickedAddress };

    Door() = default;
    explicit Door(const match::DoorRecord& record);
    [[nodiscard]] match::DoorRecord record() const;

    [[nodiscard]] Verdict verdictOn(const Person& newcomer) const;
    [[nodiscard]] bool isLocked() const { return isLocked_; }
    /// Those who have been turned away and not admitted, the latest first.
    [[nodiscard]] const std::vector<Person>& waiting() const { return waiting_; }
    /// Those who have lately left, or had another name, the latest first.
    [[nodiscard]] const std::vector<Person>& leavers() const { return leavers_; }
    /// The last one from that address; with no name, once pardoned. Null if there is none.
    [[nodiscard]] const Person* kickedFrom(std::string_view address) const;

    /// Locking takes back every earlier admission.
    void setLocked(bool locked);
    void kick(const Person& person);
    /// True if that pardons someone who was kicked.
    bool admit(const Person& person);
    /// For someone who is in already, and so need not be known by their name.
    void letBackIn(const Person& person);
    /// False if they were waiting already.
    bool noteWaiting(const Person& person);
    void noteEntry(const Person& person);
    void noteLeaving(const Person& person);

private:
    void noteAdmitted(const Person& person);

    bool isLocked_ = false;
    // Each is bounded, and has the latest first.
    std::vector<Person> kicked_;
    /// A name is kept only until it has been used, since anyone at that address could take it later.
    std::vector<Person> admitted_;
    std::vector<Person> waiting_;
    std::vector<Person> leavers_;
};

}  // namespace warren::rooms
