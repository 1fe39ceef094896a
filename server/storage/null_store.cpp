#include <map>

#include "server/match/run.hpp"
#include "server/runtime/secrets.hpp"
#include "server/storage/store.hpp"

namespace warren::storage {
namespace {

// NOLINTBEGIN(readability-named-parameter): nearly every argument is ignored.
class NullStore final : public Store,
                        RoomRepository,
                        RunRepository,
                        ScoreRepository,
                        PuzzleRepository,
                        PeopleRepository,
                        ProgressRepository,
                        DraftRepository,
                        PublishedRepository {
public:
    explicit NullStore(std::optional<match::RunRecord> onlyRun) : onlyRun_{std::move(onlyRun)} {}

    [[nodiscard]] RoomRepository& rooms() override { return *this; }
    [[nodiscard]] RunRepository& runs() override { return *this; }
    [[nodiscard]] ScoreRepository& scores() override { return *this; }
    [[nodiscard]] PuzzleRepository& puzzles() override { return *this; }
    [[nodiscard]] PeopleRepository& people() override { return *this; }
    [[nodiscard]] ProgressRepository& progress() override { return *this; }
    [[nodiscard]] DraftRepository& drafts() override { return *this; }
    [[nodiscard]] PublishedRepository& published() override { return *this; }
    [[nodiscard]] CommitGate& gate() override { return gate_; }
    void prune(Date, Callback<std::optional<Duration>> done) override { done(std::optional<Duration>{}); }
    [[nodiscard]] bool keepsData() const override { return false; }

private:
    static Refusal nothingSaved() { return Refusal{Reason::NothingSaved}; }

    void claimNewCode(Callback<Claim> done) override {
        done(std::make_shared<const std::string>(randomCode(kRoomCodeLength)));
    }
    void load(const std::string&, Date, Callback<ClaimedRoom> done) override { done(ClaimedRoom{}); }
    void save(const std::string&, const match::RoomRecord&, Date) override {}
    void remove(const std::string&) override {}
    void expire(Date, Date, Callback<std::size_t> done) override { done(std::size_t{0}); }
    void findToken(const std::string&, Callback<TokenHolder> done) override { done(TokenHolder{}); }
    void removeSoloGamesOf(const std::string&, Callback<std::size_t> done) override { done(std::size_t{0}); }
    void saveWatcher(const std::string&, const std::string&, const players::Person&,
                     std::optional<Date>) override {}
    void removeWatcher(const std::string&) override {}
    void removeDroppedWatchers(const std::string&, const std::string&) override {}
    void latest(int, Callback<Listings> done) override { done(Listings{}); }

    void save(const std::string& id, const SavedRun& run, std::string) override {
        if (rulesOf(run.record.mode).isForOne()) {
            remembered(id).run = run;
        }
    }
    // A run without end is too long to review, so the rest of it is not kept.
    void append(const std::string& id, const match::Event& event, match::GameTime) override {
        if (id == latest_.id && latest_.events.size() <= match::Run::kMostKeys) {
            latest_.events.push_back(event);
        }
    }
    void beginWith(const std::string& id, std::vector<match::Event> events) override {
        remembered(id).events = std::move(events);
    }
    void expire(Date, Callback<std::size_t> done) override { done(std::size_t{0}); }
    void latest(Date, int, Callback<Listings> done) override { done(nothingSaved()); }
    void results(long long, Callback<std::vector<ResultRow>> done) override { done(nothingSaved()); }
    void find(const std::string& id, Callback<std::optional<SavedRun>> done) override {
        const RememberedRun& known = id == latest_.id ? latest_ : earlier_;
        if (id == known.id && known.events.size() <= match::Run::kMostKeys) {
            SavedRun run = known.run;
            run.record.events = known.events;
            done(std::optional{std::move(run)});
        } else {
            onlyRun_ ? done(std::optional{SavedRun{*onlyRun_, Date{}, Date{}}}) : done(nothingSaved());
        }
    }

    void add(const GamePointer&, const Score&) override {}
    void transfer(const std::string&, const std::string&, const std::string&) override {}
    void rank(const GamePointer&, const Score&, Callback<match::Rank> done) override { done(nothingSaved()); }
    void top(const GamePointer&, int, Callback<std::vector<Score>> done) override { done(nothingSaved()); }

    void add(const std::string& day, const GamePointer& game) override { puzzles_.emplace(day, game); }
    void find(const std::string& day, Callback<GamePointer> done) override {
        done(puzzles_.contains(day) ? puzzles_.at(day) : nullptr);
    }
    [[nodiscard]] std::uint64_t seedFor(const std::string&) const override { return 0; }

    [[nodiscard]] SavedPeople takeSaved() override { return {}; }
    [[nodiscard]] std::uint64_t nextGuestNumber() override { return ++lastGuest_; }
    Ticket save(const players::Account&) override { return 0; }
    Ticket remove(const players::Account&) override { return 0; }
    Ticket save(const players::Ban&) override { return 0; }
    Ticket remove(const players::Ban&) override { return 0; }
    Ticket add(const HintRecord&) override { return 0; }
    void namesLike(const std::string&, Callback<std::vector<std::string>> done) override {
        done(nothingSaved());
    }
    void forget(const std::string&, Callback<Forgotten> done) override { done(nothingSaved()); }

    void add(const std::string&, players::Progress) override {}
    void read(const std::string&, Callback<players::Progress> done) override { done(players::Progress{}); }

    using Author = players::AccountId;
    void save(Author, const SavedDraft&, Date, Callback<bool> done) override { done(nothingSaved()); }
    void remove(Author, const std::string&, Callback<bool> done) override { done(nothingSaved()); }
    void find(Author, const std::string&, Callback<SavedDraft> done) override { done(nothingSaved()); }
    void list(Author, Callback<DraftList> done) override { done(nothingSaved()); }

    void publish(const PublishedGame&, IfPublished, Callback<Publication> done) override {
        done(nothingSaved());
    }
    void withdraw(const std::string&, Author, Callback<std::string> done) override { done(nothingSaved()); }
    void find(const std::string&, Callback<std::optional<PublishedGame>> done) override {
        done(std::optional<PublishedGame>{});
    }
    void list(PublishedPage, Author, Callback<PublishedPage> done) override { done(nothingSaved()); }
    void notePlayer(const std::string&, const std::string&) override {}

    struct RememberedRun {
        std::string id;
        SavedRun run;
        std::vector<match::Event> events;
    };

    RememberedRun& remembered(const std::string& id) {
        if (id != latest_.id) {
            if (latest_.run.finished) {
                earlier_ = std::move(latest_);
            }
            latest_ = {id, {}, {}};
        }
        return latest_;
    }

    RememberedRun latest_;
    /// The last before that one to be finished.
    RememberedRun earlier_;
    std::map<std::string, GamePointer> puzzles_;
    std::uint64_t lastGuest_ = 0;
    std::optional<match::RunRecord> onlyRun_;
    CommitGate gate_{[] {}};
};
// NOLINTEND(readability-named-parameter)

}  // namespace

std::unique_ptr<Store> makeNullStore(std::optional<match::RunRecord> onlyRun) {
    return std::make_unique<NullStore>(std::move(onlyRun));
}

}  // namespace warren::storage
