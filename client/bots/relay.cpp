#include "client/bots/relay.hpp"

#include <fmt/core.h>

#include <deque>
#include <iostream>

#include "client/bots/bot_process.hpp"
#include "client/curses/curses_controller.hpp"
#include "client/curses/signal_trap.hpp"
#include "client/programs/process.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/json/request.hpp"

namespace warren::client {
namespace {

constexpr std::chrono::seconds kSilenceWorthATip{5};
constexpr TimeLimit kTimeToFinish{1};

void report(std::string_view line) {
    writeStandardOutput(printable(line) + '\n');
}

void warn(std::string_view line) {
    std::cerr << "warren: " << printable(line) << '\n';
}

class Relay {
public:
    Relay(JsonConversation& server, const RelayPlan& plan)
        : server_{&server}, plan_{&plan}, commands_{plan.opening.begin(), plan.opening.end()} {}

    void run() {
        SignalTrap signals;
        sendNextCommand();
        while (true) {
            while (const std::optional<JsonLine> line = isDone_ ? std::nullopt : server_->next()) {
                take(*line);
            }
            if (isDone_) {
                return;
            }
            takeRequests();
            wait(signals);
        }
    }

private:
    /// Whose request a reply answers. Replies come in order.
    enum class Asker : std::uint8_t { Relay, Move, Program, EarlierProgram };
    /// Past this, the program's output is left in its pipe.
    static constexpr std::size_t kMostUnanswered = 16;
    /// Past this, a program that does not read is sent no more news.
    static constexpr std::size_t kMostUnread = std::size_t{1} << 20U;

    void wait(SignalTrap& signals) {
        Poller poller;
        server_->prepare(poller);
        poller.watch(signals.descriptor(), POLLIN);
        const bool hearsProgram = program_ && askers_.size() < kMostUnanswered;
        if (hearsProgram) {
            program_->prepare(poller);
        }
        if (tipDue_) {
            poller.wakeAfter(std::chrono::ceil<std::chrono::milliseconds>(*tipDue_ - Deadline::clock::now()));
        }
        poller.wait();
        if (hearsProgram) {
            program_->exchange(poller);
        }
        if (tipDue_ && Deadline::clock::now() >= *tipDue_) {
            tipDue_.reset();
            warn("the bot has sent no move yet. Does it end its line, and flush its stdout?");
        }
        if (const std::optional<int> signal = signals.take(); signal == SIGTSTP) {
            signals.stopProcess();
        } else if (signal && signal != SIGWINCH) {
            throw Interrupted{*signal};
        }
    }

    void sendNextCommand() {
        if (!commands_.empty() && std::ranges::count(askers_, Asker::Relay) == 0) {
            server_->sendCommand(commands_.front());
            commands_.pop_front();
            askers_.push_back(Asker::Relay);
        }
    }

    void take(const JsonLine& line) {
        const std::string_view type = line.stringAt("/type");
        if (type == "reply" && !askers_.empty()) {
            takeReply(line);
        } else if (type == "state") {
            takeState(line);
        } else if (type == "level") {
            if (!program_) {
                program_.emplace(plan_->program, ".", Process::Stderr::Shown);
                owesMove_ = hasHadEnding_ = false;
            }
            program_->send(line.text);
        } else if (type == "event") {
            tellProgram(line);
            takeEvent(line);
        }
    }

    void takeReply(const JsonLine& reply) {
        const Asker asker = askers_.front();
        askers_.pop_front();
        const std::string_view error = reply.stringAt("/error/message");
        if (asker == Asker::Relay) {
            if (!error.empty()) {
                throw std::invalid_argument{std::string{error}};
            }
            sendNextCommand();
        } else if (asker != Asker::EarlierProgram) {
            if (asker == Asker::Program && !error.empty()) {
                warn(fmt::format("the bot's request was refused: {}", error));
            }
            offerState();
            tellProgram(reply);
        }
    }

    void takeState(const JsonLine& state) {
        const std::string_view status = state.stringAt("/you/status");
        if (state.stringAt("/outcome") != "playing") {
            if (program_ && !std::exchange(hasHadEnding_, true)) {
                program_->send(state.text);
            }
            latestState_.clear();
            tipDue_.reset();
            return;
        }
        // With no rival, it comes from the program's own command, such as `undo`, which was then its answer.
        if (state.arrayAt("/rivals").empty() && !askers_.empty() && askers_.front() == Asker::Program) {
            owesMove_ = false;
        }
        latestState_ = status == "playing" ? state.text : "";
        offerState();
    }

    void offerState() {
        if (program_ && !latestState_.empty() && !owesMove_ &&
            std::ranges::count(askers_, Asker::Move) == 0) {
            program_->send(std::exchange(latestState_, {}));
            owesMove_ = true;
            if (!std::exchange(hasBeenAsked_, true)) {
                tipDue_ = deadlineIn(kSilenceWorthATip);
            }
        }
    }

    void takeEvent(const JsonLine& event) {
        const std::string_view name = event.stringAt("/event");
        const std::string_view text = event.stringAt("/text");
        if (name == "entered") {
            seat_ = event.numberAt("/room/seat");
            report(fmt::format("{}. To watch: warren connect {} --watch {}", text, plan_->server,
                               event.stringAt("/room/code")));
        } else if (name == "results") {
            takeResults(event);
        } else if (name == "goodbye") {
            throw LinkError{std::string{text}};
        } else if (name == "left") {
            takeLeaving(event);
        } else if (event.stringAt("/change") == "made_host") {
            // A bot is made the host only when no person is connected.
            isAlone_ = event.numberAt("/seat") == seat_ && plan_->rematch.empty();
            leaveIfAlone();
        } else if (name != "hello" && seat_ != 0) {
            report(text);
        }
    }

    void takeResults(const JsonLine& results) {
        endProgram();
        report(results.stringAt("/text"));
        for (const ui::json::Value& each : results.arrayAt("/players")) {
            const JsonLine player{"", each};
            const long long moves = player.numberAt("/moves");
            report(fmt::format("  {}: score {}{}", player.stringAt("/name"), player.numberAt("/score"),
                               moves > 0 ? ", in " + counted(moves, "move") : ""));
        }
        report(fmt::format("To keep it: warren save {} FILE --from {}", results.stringAt("/run"),
                           plan_->server));
        isDone_ = ++played_ == plan_->games;
        leaveIfAlone();
        if (!isDone_) {
            commands_.insert(commands_.end(), plan_->rematch.begin(), plan_->rematch.end());
            sendNextCommand();
        }
    }

    void takeLeaving(const JsonLine& event) {
        if (event.stringAt("/why") != "done") {
            throw LinkError{std::string{event.stringAt("/text")}};
        }
        // After a solo game's results it is only the way to the next.
        if (program_) {
            endProgram();
            report("The bot has given up its seat.");
            isDone_ = true;
        }
    }

    void leaveIfAlone() {
        if (isAlone_ && !program_ && !std::exchange(isDone_, true)) {
            report("Nobody is here to start another game.");
        }
    }

    void tellProgram(const JsonLine& line) {
        if (program_ && program_->unsent() < kMostUnread) {
            program_->send(line.text);
        }
    }

    void takeRequests() {
        while (program_ && askers_.size() < kMostUnanswered) {
            std::string& output = program_->output();
            const std::size_t end = std::min(output.find_first_of("\r\n"), ui::json::kLongestRequest + 1);
            if (end >= output.size()) {
                noticeEndOfProgram(*program_);
                return;
            }
            pass(std::string_view{output}.substr(0, end));
            output.erase(0, end + 1);
        }
    }

    void pass(std::string_view line) {
        // Its answer to the last state would be played in the next game.
        if (trim(line).empty() || hasHadEnding_) {
            return;
        }
        const ui::json::Request request = ui::json::readRequest(line);
        // The server would only refuse it, and the program would then wait for a state in vain.
        if (const auto* error = std::get_if<ui::json::Error>(&request.wish)) {
            throw std::runtime_error{"the bot " + describeBadLine(*error)};
        }
        const bool isMove = std::holds_alternative<game::Action>(request.wish);
        if (isMove && !owesMove_ && !std::exchange(hasMovedUnasked_, true)) {
            warn("the bot sent a move that no state had asked for, so its moves may lag behind the game.");
        }
        if (isMove) {
            owesMove_ = false;
            tipDue_.reset();
        }
        askers_.push_back(isMove ? Asker::Move : Asker::Program);
        server_->send(line);
    }

    void noticeEndOfProgram(Process& program) const {
        if (!program.outputEnded() || !owesMove_ || hasHadEnding_) {
            return;
        }
        const std::optional<Exit> exit = program.finish(deadlineIn(kTimeToFinish));
        throw std::runtime_error{
            fmt::format("the bot {} during the game", exit ? describe(*exit) : "closed its stdout")};
    }

    void endProgram() {
        if (program_) {
            program_->finish(deadlineIn(kTimeToFinish));
        }
        program_.reset();
        latestState_.clear();
        tipDue_.reset();
        std::ranges::replace_if(
            askers_, [](Asker asker) { return asker != Asker::Relay; }, Asker::EarlierProgram);
    }

    JsonConversation* server_;
    const RelayPlan* plan_;
    std::deque<std::string> commands_;
    std::deque<Asker> askers_;
    /// Only during a game.
    std::optional<Process> program_;
    /// One that wants a move, and has yet to be sent to the program.
    std::string latestState_;
    std::optional<Deadline> tipDue_;
    long long seat_ = 0;
    std::size_t played_ = 0;
    bool owesMove_ = false;
    bool hasHadEnding_ = false;
    bool hasBeenAsked_ = false;
    bool hasMovedUnasked_ = false;
    bool isAlone_ = false;
    bool isDone_ = false;
};

}  // namespace

void relay(JsonConversation& server, const RelayPlan& plan) {
    // Otherwise the seat would be kept, and its name with it.
    try {
        Relay{server, plan}.run();
    } catch (const LinkError&) {
        throw;
    } catch (...) {
        server.quit();
        throw;
    }
    server.quit();
}

}  // namespace warren::client
