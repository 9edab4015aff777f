#include "render/plots/plotter.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <sstream>

#include "render/tables/embedded.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

namespace fs = std::filesystem;

constexpr const char* script_name = "plots.py";
constexpr const char* log_name = "log.txt";
// These are exit statuses of the script.
constexpr int no_matplotlib = 3;
constexpr int too_old = 4;

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::error_code unusable;
    const fs::path parent = fs::temp_directory_path(unusable);
    std::string name = fs::absolute((unusable ? "/tmp" : parent) / "esidh-plots-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) {
      support::fail_input("cannot make a temporary folder ({}); set TMPDIR to a writable one",
                          std::generic_category().message(errno));
    }
    path_ = name;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// A path, or a name on PATH. Relative entries of PATH are skipped: they would run the current directory's.
std::optional<fs::path> find_program(const std::string& name) {
  const auto is_program = [](const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) {
    return is_program(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  std::istringstream folders(environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (folder.starts_with('/') && is_program(fs::path(folder) / name)) return fs::path(folder) / name;
  }
  return std::nullopt;
}

/// The script's exit status, or -1. It runs in `folder`, so no module and no matplotlibrc of the current
/// directory reaches it. `keep_waiting` is called while it runs.
int run_script(const fs::path& python, const fs::path& folder, const std::function<bool()>& keep_waiting) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  std::string program = python.string();
  std::string script = script_name;
  const std::array<char*, 3> words = {program.data(), script.data(), nullptr};
  pid_t child = 0;
  const int error = ::posix_spawn(&child, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return -1;

  constexpr useconds_t pause = 20'000;
  int status = 0;
  pid_t ended = 0;
  while ((ended = ::waitpid(child, &status, WNOHANG)) == 0) {
    if (!keep_waiting()) ::kill(child, SIGKILL);
    ::usleep(pause);
  }
  return ended == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string last_words(const fs::path& folder) {
  const std::string log = fs::exists(folder / log_name) ? support::read_file(folder / log_name, "log") : "";
  const std::string_view text = support::trimmed(log);
  return text.empty() ? "no message" : support::in_quotes(text.substr(text.rfind('\n') + 1));
}

/// Tries each Python until one draws. Throws Error if none does, or once `keep_waiting` has given false.
void run_any_python(const fs::path& folder, const std::function<bool()>& keep_waiting,
                    const bench::Observer& observer) {
  const std::string chosen = environment_variable("ESIDH_PYTHON");
  std::string complaint;
  for (const std::string& name : {chosen, std::string("python3"), std::string("/usr/bin/python3")}) {
    if (name.empty()) continue;
    const auto python = find_program(name);
    const int status = python ? run_script(*python, folder, keep_waiting) : -1;
    if (!keep_waiting())
      support::fail_input("the drawing was interrupted; run `esidh report` again for them");
    if (status == 0) {
      if (!chosen.empty() && name != chosen) {
        observer.notice(fmt::format("ESIDH_PYTHON, {}, could not draw the figures, so {} did",
                                    support::in_quotes(chosen), name));
      }
      return;
    }
    if (python && status != no_matplotlib && complaint.empty()) {
      const std::string words = last_words(folder);
      complaint = status == too_old ? fmt::format(", and {} has {}, which is too old", name, words)
                                    : fmt::format(", and {} failed with {}", name, words);
    }
  }
  support::fail_input(
      "plots need Python 3 with matplotlib{}; install matplotlib 3.6 or later (on Debian, "
      "python3-matplotlib) for Python 3.10 or later, or set ESIDH_PYTHON to a Python that has it",
      complaint);
}

void write_work(const fs::path& folder, const std::vector<Figure>& figures) {
  for (const auto& [name, script] : {std::pair(script_name, embedded::plots_py),
                                     {"canvas.py", embedded::canvas_py},
                                     {"charts.py", embedded::charts_py},
                                     {"schedules.py", embedded::schedules_py}})
    support::write_file(folder / name, script, {});
  for (const Figure& figure : figures)
    support::write_file(folder / (figure.name + ".json"), figure.drawing, {});
}

}  // namespace

std::map<std::string, std::string> draw_figures(const std::vector<Figure>& figures,
                                                const bench::Observer& observer) {
  if (figures.empty()) return {};
  std::optional<TemporaryFolder> folder;
  // The script has a log once it has begun, and removes a drawing's JSON once its files are whole.
  const auto is_drawn = [&](const Figure& figure) {
    return folder && fs::exists(folder->path() / log_name) &&
           !fs::exists(folder->path() / (figure.name + ".json"));
  };
  // A report of what an interrupted run has finished is still drawn.
  const auto keep_waiting = [&, interrupted_before = observer.interrupted()] {
    observer.progress("drawing", static_cast<double>(std::ranges::count_if(figures, is_drawn)) /
                                     static_cast<double>(figures.size()));
    return interrupted_before || !observer.interrupted();
  };
  try {
    write_work(folder.emplace().path(), figures);
    run_any_python(folder->path(), keep_waiting, observer);
  } catch (const Error& error) {
    observer.notice(fmt::format("figures are left out: {}", error.what()));
  }
  std::map<std::string, std::string> files;
  for (const Figure& figure : figures) {
    if (!is_drawn(figure)) continue;
    for (const char* extension : figure_extensions)
      files[figure.name + extension] =
          support::read_file(folder->path() / (figure.name + extension), "figure");
  }
  return files;
}

}  // namespace esidh::render
